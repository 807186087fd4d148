import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { LEGACY_WORKSPACE } from '../fixtures/legacy-config/workspace.ts';
import { CLI_PATH, runCheck, runCli } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const BOOKS = createIdenticalFiles(300, BOOK);
const createEntry = (path: string | undefined, key = 'book/titel') => ({ path, rule: 'misspelt-element', key });
const readConfigText = (root: string) => readFileSync(join(root, '.xrep.json'), 'utf8');
const readAccepted = (root: string) => parse(readConfigText(root)).accepted;
const listFindings = (root: string) =>
  runCheck(root).findings.map(({ path, severity, keys }) => `${path} ${severity} ${keys}`);

test('after accept, only new findings fail', () => {
  const cwd = createTempDirectory({ ...BOOKS, 'z.xml': TYPO, 'a.xml': BOOK.replace('author', 'auhtor') });
  expect(runCli(['accept'], { cwd })).toMatchObject({ status: 0, stdout: 'Accepted 2 findings in .xrep.json.\n' });
  expect(readAccepted(cwd)).toEqual([createEntry('a.xml', 'book/auhtor'), createEntry('z.xml')]);
  expect(runCli(['check'], { cwd }).status).toBe(0);

  writeFiles(cwd, { 'new.xml': TYPO, 'z.xml': `\n\n${TYPO}` });
  expect(listFindings(cwd)).toEqual(['new.xml warning book/titel']);
});

test('accept creates no file if there are no findings', () => {
  const cwd = createTempDirectory(BOOKS);
  expect(runCli(['accept', '--prune'], { cwd }).status).toBe(0);
  expect(existsSync(join(cwd, '.xrep.json'))).toBe(false);
});

test("accept in a subdirectory records that directory's findings in the root's file", () => {
  const root = createTempDirectory({ ...BOOKS, '.git/HEAD': '', 'new/a.xml': TYPO, 'old/a.xml': TYPO });
  runCli(['accept'], { cwd: join(root, 'old') });
  expect(readAccepted(root)).toEqual([createEntry('old/a.xml')]);
});

test('--everywhere covers a name in files that do not exist yet', () => {
  const cwd = createTempDirectory({ ...BOOKS, 'a.xml': TYPO });
  runCli(['accept', '--everywhere'], { cwd });
  expect(readAccepted(cwd)).toEqual([createEntry(undefined)]);
  writeFiles(cwd, { 'b.xml': TYPO });
  expect(listFindings(cwd)).toEqual([]);
});

test('adding one of two accepted missing children does not bring back the other', () => {
  const cwd = createTempDirectory({
    ...createIdenticalFiles(600, '<book><id/><title/><author/><year/></book>'),
    'a.xml': '<book><id/><title/></book>',
  });
  runCli(['accept'], { cwd });
  expect(readAccepted(cwd).map(({ key }) => key)).toEqual(['book/author', 'book/year']);
  writeFiles(cwd, { 'a.xml': '<book><id/><title/><author/></book>' });
  expect(listFindings(cwd)).toEqual([]);
  runCli(['accept', '--prune'], { cwd });
  expect(readAccepted(cwd).map(({ key }) => key)).toEqual(['book/year']);
});

test('--prune removes the entries that match nothing, and keeps those that it cannot test', () => {
  const keptEntries = [
    createEntry(undefined, 'book/auhtor'),
    createEntry('damaged.xml'),
    createEntry('hint/a.xml'),
    createEntry('ignored.xml'),
    createEntry('off/a.xml'),
  ];
  const unusedEntries = [
    createEntry(undefined, 'book/other'),
    createEntry('books/0.xml'),
    createEntry('deleted.xml'),
    { ...createEntry('hint/a.xml'), rule: 'removed-rule' },
  ];
  const overrides = ['hint', 'off'].map((severity) => ({ files: [severity], rules: { 'misspelt-element': severity } }));
  const cwd = createTempDirectory({
    ...BOOKS,
    '.xrep.json': JSON.stringify({
      rules: { 'syntax-error': 'off' },
      overrides,
      accepted: [...keptEntries, ...unusedEntries],
    }),
    '.gitignore': 'ignored.xml',
    'a.xml': BOOK.replace('author', 'auhtor'),
    'damaged.xml': '<book',
    'hint/a.xml': TYPO,
    'ignored.xml': TYPO,
    'off/a.xml': TYPO,
  });
  expect(runCli(['accept', '--prune', 'books/0.xml'], { cwd }).stdout).toContain('Removed 1 unused entry');
  expect(runCli(['accept', '--prune'], { cwd }).stdout).toContain('Removed 3 unused entries');
  expect(readAccepted(cwd)).toEqual(keptEntries);
});

test.skipIf(process.platform === 'win32')(
  'a write that fails part-way leaves .xrep.json unchanged (not on Windows)',
  () => {
    const configText = `// ${'comment '.repeat(1000)}\n{}`;
    const cwd = createTempDirectory({ ...BOOKS, 'a.xml': TYPO, '.xrep.json': configText });
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 2 && exec "$@"', 'sh', process.execPath, CLI_PATH, 'accept'],
      { cwd, encoding: 'utf8' },
    );
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: expect.stringContaining('cannot be written: file too large'),
    });
    expect(readConfigText(cwd)).toBe(configText);
    expect(readdirSync(cwd).sort()).toEqual(['.xrep.json', 'a.xml', 'books']);
  },
);

test('a .xrep.json that commit e87d133 wrote keeps its meaning', () => {
  const configText = readFileSync(join(import.meta.dirname, '../fixtures/legacy-config/xrep.jsonc'), 'utf8');
  const cwd = createTempDirectory({ ...LEGACY_WORKSPACE, '.xrep.json': configText });
  expect(runCheck(cwd).files).toBe(608);
  expect(listFindings(cwd)).toEqual(['new/typo.xml error book/tilte']);

  // Pruning keeps every entry, so each one matches a finding.
  rmSync(join(cwd, 'new'), { recursive: true });
  expect(runCli(['accept', '--prune'], { cwd }).status).toBe(0);
  expect(readConfigText(cwd)).toBe(configText);
});
