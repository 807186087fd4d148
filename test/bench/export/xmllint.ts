import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireXmllint } from '../../../scripts/editor/programs.ts';
import type { SchemaFile } from '../../../server/src/export/schema.ts';

/**
 * Validates each of `texts` against the schema `files[0]`. Returns, for each, undefined if it is valid and otherwise
 * its first error. Throws if the schema does not compile without a message.
 */
export function validateTexts(files: readonly SchemaFile[], texts: readonly string[]): (string | undefined)[] {
  if (texts.length === 0) return [];
  using directory = mkdtempDisposableSync(join(tmpdir(), 'xrep-'));
  mkdirSync(join(directory.path, 'schema'));
  for (const { fileName, text } of files) writeFileSync(join(directory.path, 'schema', fileName), text);
  const fileNames = texts.map((text, index) => {
    // The text is written as UTF-8, whatever its file had.
    writeFileSync(
      join(directory.path, `${index}.xml`),
      text.replace(/^(<\?xml[^>]*?encoding\s*=\s*.)[\w-]+/, '$1UTF-8'),
    );
    return `${index}.xml`;
  });
  const { stderr } = spawnSync(
    requireXmllint(),
    ['--noout', '--nonet', '--noent', '--schema', `schema/${files[0].fileName}`, ...fileNames],
    { cwd: directory.path, encoding: 'utf8', maxBuffer: 2 ** 28 },
  );
  if (/Schemas parser|failed to compile/.test(stderr))
    throw new Error(`xmllint rejects the schema:\n${stderr.slice(0, 2000)}`);
  const linesByFile = Map.groupBy(stderr.split('\n'), (line) => /^\d+\.xml/.exec(line)?.[0]);
  return fileNames.map((fileName) => {
    const lines = linesByFile.get(fileName) ?? [];
    if (lines.includes(`${fileName} validates`)) return undefined;
    return lines.find((line) => line.includes('error')) ?? lines[0] ?? 'xmllint gave no result';
  });
}
