import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { validateTexts } from '../bench/export/xmllint.ts';
import { runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { createFiles } from '../unit/export/workspace.ts';

const BOOK = '<book xmlns:m="urn:meta" m:id="1"><title/><author/></book>';
const MISSPELT_BOOK = BOOK.replace('title', 'titel');
const FILES = {
  ...createFiles(40, (index) => (index === 1 ? MISSPELT_BOOK : BOOK), 'books'),
  'single.xml': '<unrelated><content/></unrelated>',
  'broken.xml': '<book><title></book>',
  'notes.txt': 'text',
  '.xrep.json': '{}',
};

function readFiles(root: string): Record<string, string> {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(root.length + 1), readFileSync(path, 'utf8')]));
}

test('writes the output and its companions, and a second run gives the same files', () => {
  const root = createTempDirectory(FILES);
  const { status, stdout } = runCli(['schema', 'books/1.xml', '--output', 'book.xsd'], { cwd: root });
  expect([status, stdout]).toEqual([
    0,
    'Schema of book, from 40 files:\n  book.xsd\n  book.m.xsd\nIt leaves out what xrep check lists in 1 file.\n',
  ]);
  const written = readFiles(root);
  expect(written).toEqual({ ...FILES, 'book.xsd': expect.any(String), 'book.m.xsd': expect.any(String) });
  const schemaFiles = ['book.xsd', 'book.m.xsd'].map((fileName) => ({ fileName, text: written[fileName] }));
  expect(validateTexts(schemaFiles, [BOOK, MISSPELT_BOOK])).toEqual([undefined, expect.stringContaining('titel')]);

  expect(runCli(['schema', 'books/0.xml', '-o', 'book.xsd'], { cwd: root }).status).toBe(0);
  expect(readFiles(root)).toEqual(written);
});

test.each([
  ['books/0.xml', 'books/2.xml', "one of the project's XML files"],
  ['books/0.xml', 'single.xml', "one of the project's XML files"],
  ['books/0.xml', 'books', 'not a regular file'],
  ['books/0.xml', 'absent/book.xsd', 'does not exist'],
  ['books', 'book.xsd', 'is a directory'],
  ['single.xml', 'book.xsd', 'is in no cluster'],
  ['broken.xml', 'book.xsd', 'is in no cluster'],
  ['notes.txt', 'book.xsd', 'notes.txt'],
  ['absent.xml', 'book.xsd', 'absent.xml'],
])('schema %s --output %s exits with 2 and writes nothing', (file, output, message) => {
  const root = createTempDirectory(FILES);
  const { status, stderr } = runCli(['schema', file, '--output', output], { cwd: root });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readFiles(root)).toEqual(FILES);
});

test.each([
  ['a file that XRep did not write', (path: string) => writeFileSync(path, '<schema/>')],
  ['a symbolic link', (path: string) => symlinkSync('notes.txt', path)],
])('a companion does not replace %s', (_, createObstacle) => {
  const root = createTempDirectory(FILES);
  createObstacle(join(root, 'book.m.xsd'));
  const expected = readFiles(root);
  const { status, stderr } = runCli(['schema', 'books/0.xml', '--output', 'book.xsd'], { cwd: root });
  expect([status, stderr]).toEqual([2, expect.stringContaining('book.m.xsd')]);
  expect(readFiles(root)).toEqual(expected);
});
