/** Compares XRep's parser with xmldom on every file of a directory. Usage: npm run bench:reader -- DIRECTORY */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../../server/src/indexing/decoding.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';
import { parseNames, parseNamesWithXmldom } from '../../support/reader-oracle.ts';

const files = readdirSync(process.argv[2] ?? 'test/sample', { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => join(parentPath, name));
let equalCount = 0;
for (const file of files) {
  const difference = describeDifference(decodeText(readFileSync(file)));
  if (difference) console.log(`${file}: ${difference}`);
  else equalCount++;
}
console.log(`${equalCount} of ${files.length} files have the same elements and attributes.`);

/** Returns undefined if both parsers accept `text` and find the same names. */
function describeDifference(text: string): string | undefined {
  const { parseError } = parseDocument(text);
  const result = `XRep: ${parseError?.message ?? 'no error'}`;
  try {
    const areNamesEqual = isDeepStrictEqual(parseNames(text), parseNamesWithXmldom(text));
    return areNamesEqual && !parseError ? undefined : `the results differ; ${result}`;
  } catch (error) {
    return `xmldom: ${(error as Error).message.split('\n')[0]}; ${result}`;
  }
}
