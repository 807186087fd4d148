import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCheck, runCli } from '../support/cli.ts';
import { BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const BOOKS = createIdenticalFiles(300, BOOK);
const formatBook = (name: string, lineEnd = '\n') =>
  `<book>\n\t<${name}>größe</${name}>\n\t<author/>\n</book>`.replaceAll('\n', lineEnd);

test.each<[string, (name: string) => Buffer]>([
  ['UTF-8, a byte order mark and CRLF', (name) => Buffer.from(`\uFEFF${formatBook(name, '\r\n')}`)],
  ['mixed line ends', (name) => Buffer.from(`${formatBook(name, '\r')}\r\n\n`)],
  ['UTF-16BE', (name) => Buffer.from(`\uFEFF${formatBook(name)}`, 'utf16le').swap16()],
  ['ISO-8859-1', (name) => Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${formatBook(name)}`, 'latin1')],
])('--fix changes only the name in a file with %s', (_, encodeBook) => {
  const cwd = createTempDirectory({ ...createIdenticalFiles(100, formatBook('title')), 'a.xml': encodeBook('titel') });
  expect(runCli(['check', '--fix'], { cwd })).toMatchObject({
    status: 0,
    stdout: 'Fixed 1 finding in 1 file.\nNo findings in 101 files.\n',
  });
  expect(readFileSync(join(cwd, 'a.xml'))).toEqual(encodeBook('title'));
});

test('--fix leaves a file that it cannot encode, and says why', () => {
  const bytes = Buffer.from(`<!-- größe -->${TYPO}`, 'latin1');
  const cwd = createTempDirectory({ ...BOOKS, 'a.xml': bytes });
  expect(runCli(['check', '--fix'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\na\.xml: not fixed: .* UTF-8\n/),
  });
  expect(readFileSync(join(cwd, 'a.xml'))).toEqual(bytes);
});

test('--fix changes only listed findings with a safe fix, in the selected paths, and lists the rest', () => {
  const unchangedFiles = {
    'other/typo.xml': BOOK.replace('title', 'tilte'),
    'new/accepted.xml': BOOK.replace('author', 'auhtor'),
    'new/missing.xml': '<book><title/></book>',
  };
  const root = createTempDirectory({
    ...createIdenticalFiles(600, BOOK),
    ...unchangedFiles,
    'new/typo.xml': TYPO,
    '.xrep.json': '{ "accepted": [{ "rule": "misspelt-element", "key": "book/auhtor" }] }',
  });
  expect(runCheck(join(root, 'new'), '--fix', '--min-severity', 'error').fixed).toEqual([]);
  expect(runCheck(join(root, 'new'), '--fix')).toMatchObject({
    fixed: [{ path: 'typo.xml', count: 1 }],
    notFixed: [],
    findings: [{ path: 'missing.xml', rule: 'missing-element' }],
  });
  for (const [path, text] of Object.entries({ ...unchangedFiles, 'new/typo.xml': BOOK }))
    expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});
