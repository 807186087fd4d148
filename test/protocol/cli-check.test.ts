import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI_PATH, runCheck, runCli, runJsonCommand } from '../support/cli.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const PROJECT = {
  ...createIdenticalFiles(100, BOOK),
  'new/typo.xml': TYPO,
  'old/typo.xml': BOOK.replace('author', 'auhtor'),
};

function listFindingPaths(cwd: string, ...cliArguments: string[]): string[] {
  return runJsonCommand(['check', ...cliArguments], cwd).findings.map(({ path }) => path);
}

describe('paths', () => {
  test.each(['.xrep.json', '.git/HEAD'])('select what is reported, and the project of %s is the evidence', (marker) => {
    const cwd = createTempDirectory({ ...PROJECT, [marker]: '' });
    expect(listFindingPaths(cwd)).toEqual(['new/typo.xml', 'old/typo.xml']);
    expect(listFindingPaths(cwd, 'new/typo.xml')).toEqual(['new/typo.xml']);
    expect(listFindingPaths(cwd, 'new', 'books/0.xml')).toEqual(['new/typo.xml']);
    expect(listFindingPaths(cwd, 'new')).toEqual(['typo.xml']);
    expect(listFindingPaths(join(cwd, 'new'))).toEqual(['typo.xml']);
    expect(listFindingPaths(join(cwd, 'new'), '../old/typo.xml')).toEqual(['../old/typo.xml']);
    expect(runCli(['check', 'books'], { cwd })).toMatchObject({
      status: 0,
      stdout: 'No findings in 100 files.\n',
      stderr: '',
    });
  });

  test('are their own root without a marker or --root', () => {
    const cwd = createTempDirectory(PROJECT);
    expect(listFindingPaths(cwd, 'new/typo.xml')).toEqual([]);
    expect(listFindingPaths(cwd, 'new/typo.xml', '--root', '.')).toEqual(['new/typo.xml']);
  });

  test("are checked under the root's configuration, with flag globs relative to a single directory", () => {
    const config = { overrides: [{ files: ['new/*.xml'], rules: { 'misspelt-element': 'error' } }] };
    const cwd = createTempDirectory({ ...PROJECT, '.xrep.json': JSON.stringify(config) });
    expect(runCheck(join(cwd, 'new')).findings).toMatchObject([
      { severity: 'error', example: { path: expect.stringMatching(/^\.\.\/books\//) } },
    ]);
    expect(listFindingPaths(cwd, 'new', '--exclude', './typo.xml')).toEqual([]);
    expect(listFindingPaths(cwd, 'new', 'old', '--exclude', 'new/typo.xml')).toEqual(['old/typo.xml']);
  });

  test('are read if they are ignored, and passed over if they are excluded or not XML', () => {
    const cwd = createTempDirectory({
      ...PROJECT,
      '.gitignore': 'new',
      '.xrep.json': '{ "exclude": ["old"] }',
      'a.md': '<b>',
    });
    expect(listFindingPaths(cwd)).toEqual([]);
    expect(listFindingPaths(cwd, 'new/typo.xml')).toEqual(['new/typo.xml']);
    expect(runCli(['check', 'old/typo.xml', 'a.md'], { cwd })).toMatchObject({
      status: 0,
      stderr: `xrep: ${join('old', 'typo.xml')} is not checked: the options include and exclude omit it\n`,
    });
  });

  test.skipIf(process.platform === 'win32')('select the target of a symbolic link (not on Windows)', () => {
    const cwd = createTempDirectory({ ...PROJECT, '.xrep.json': '' });
    symlinkSync('new', join(cwd, 'shortcut'));
    expect(listFindingPaths(cwd, 'shortcut/typo.xml')).toEqual(['new/typo.xml']);
  });
});

describe('severity', () => {
  const listSeverities = (config: object, ...flags: string[]) =>
    runCheck(createTempDirectory({ ...BASE, 'new/typo.xml': TYPO, '.xrep.json': JSON.stringify(config) }), ...flags)
      .findings.filter(({ rule }) => rule === 'misspelt-element')
      .map(({ severity }) => severity);

  test('a flag takes precedence over the file, and an override applies to its globs', () => {
    const rules = { 'misspelt-element': 'off' };
    const flags = ['--rules', 'misspelt-element=error'];
    expect(listSeverities({ rules })).toEqual([]);
    expect(listSeverities({ rules }, ...flags)).toEqual(['error']);
    expect(listSeverities({ overrides: [{ files: ['new/**'], rules }] })).toEqual([]);
    expect(listSeverities({ overrides: [{ files: ['new/**'], rules }] }, ...flags)).toEqual(['error']);
    expect(listSeverities({ overrides: [{ files: ['books'], rules }] })).toEqual(['warning']);
  });

  test('--min-severity selects the listed findings', () => {
    const rules = { 'misspelt-element': 'hint' };
    expect(listSeverities({ rules })).toEqual([]);
    expect(listSeverities({ rules }, '--min-severity', 'hint')).toEqual(['hint']);
    expect(listSeverities({}, '--min-severity', 'error')).toEqual([]);
  });
});

describe('exit status', () => {
  test.each([
    ['syntax-error', '<book><title></titel><author/></book>'],
    ['syntax-error', '<book>\n<<<<<<< HEAD\n<title/>\n=======\n<title/>\n>>>>>>> other\n<author/></book>'],
    ['unreadable-file', BOOK.padEnd(2000)],
  ])('is 1 for %s, unless that rule is off', (rule, text) => {
    const cwd = createTempDirectory({ ...BASE, 'bad.xml': text, '.xrep.json': '{ "maxFileSize": 0.001 }' });
    expect(runCheck(cwd).findings).toMatchObject([{ path: 'bad.xml', rule, severity: 'warning' }]);
    expect(runCli(['check'], { cwd }).status).toBe(1);
    expect(runCli(['check', '--rules', `${rule}=off`], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^bad\.xml: skipped: .*\n\nNo findings in 10 files; 1 skipped\.\n$/),
    });
  });

  test('is 1 when the reader closes the pipe early', async () => {
    const root = createTempDirectory({ ...BASE, 'typo.xml': TYPO });
    const child = spawn(process.execPath, [CLI_PATH, 'check', root], { stdio: ['ignore', 'pipe', 'inherit'] });
    child.stdout.destroy();
    expect(await once(child, 'exit')).toEqual([1, null]);
  });

  test.each([
    [['check', 'nowhere'], 'nowhere cannot be read: no such file or directory'],
    [['check', 'notes'], 'no XML files in'],
    [['cluster', 'notes'], 'no XML files in'],
    [['check', 'books', '--exclude', '*.xml'], 'match the options include and exclude'],
    [['check', '--include', 'books', '--include', 'bokos'], '--include bokos matches no XML file'],
    [['check', 'books', '--root', 'notes'], 'is outside the project root'],
    [['check', '--root', 'books/0.xml'], 'not a directory'],
    [['check', '--colour'], "unknown option '--colour'"],
    [['check', '--rules', 'typo=off'], 'unknown rule "typo"'],
    [['cluster', 'books/0.xml'], 'not a directory'],
    [['cluster', '--clusters', '1.5'], '"clusters"'],
    [['cluster', '--distance', 'near'], 'Allowed choices are paths, leaf-paths, tags'],
    [['cluster', 'broken'], '.xrep.json:1:2: not valid JSON'],
    [[], 'Usage: xrep'],
  ])('is 2 for %j, with the cause', (cliArguments, message) => {
    const cwd = createTempDirectory({ ...BASE, 'broken/.xrep.json': '{', 'notes/a.txt': '' });
    expect(runCli(cliArguments, { cwd })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('is 0 for --help', () => {
    expect(runCli(['check', '--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('--fix') });
  });
});
