/** Compares the indexed files with the output of `git ls-files`. */
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeFileSystem } from '../../../server/src/indexing/node-file-system.ts';
import { writeFiles } from '../../support/files.ts';
import { runGit } from '../../support/git.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createBooks, createIndex } from './fixture.ts';

function createRepository(files: Record<string, string>): string {
  const root = createTempDirectory();
  runGit(root, 'init');
  writeFiles(root, files);
  return root;
}

/** `git ls-files` prints a nested repository as its directory, so that is listed recursively. */
function listGitFiles(directory: string): string[] {
  return runGit(directory, 'ls-files', '-z', '--others', '--exclude-standard')
    .split('\0')
    .flatMap((path) => (path.endsWith('/') ? listGitFiles(join(directory, path)).map((inner) => path + inner) : path))
    .filter((path) => path.endsWith('.xml'))
    .sort();
}

async function listIndexedFiles(root: string): Promise<string[]> {
  return (await createIndex(nodeFileSystem, { root })).listEntries();
}

async function expectFiles(root: string, expectedPaths: string[]): Promise<void> {
  expect(listGitFiles(root)).toEqual(expectedPaths);
  expect(await listIndexedFiles(root)).toEqual(expectedPaths);
}

test.each([
  ['false', ['Core/a.xml']],
  ['true', []],
])('letter case follows core.ignorecase = %s', async (ignoreCase, expectedPaths) => {
  const root = createRepository({ ...createBooks('Core/a.xml'), '.gitignore': 'core\n' });
  runGit(root, 'config', 'core.ignorecase', ignoreCase);
  await expectFiles(root, expectedPaths);
});

test('a root inherits the .gitignore of its parents, and info/exclude', async () => {
  const root = createRepository({
    ...createBooks('data/a.xml', 'data/b.gen.xml', 'data/out/c.xml', 'data/local.xml', 'data/shared.xml'),
    '.gitignore': '\uFEFF*.gen.xml\r\n/data/out\r\n!shared.xml',
    '.git/info/exclude': 'local.xml\nshared.xml',
  });
  await expectFiles(join(root, 'data'), ['a.xml', 'shared.xml']);
});

test('a nested file re-includes a directory, in which the other outer patterns still apply', async () => {
  const root = createRepository({
    ...createBooks('build/a.xml', 'x [1]/build/b.xml', 'x [1]/build/c.gen.xml', 'x [1]/build/y/d.xml'),
    '.gitignore': 'build/\n*.gen.xml',
    'x [1]/.gitignore': '!build/',
  });
  await expectFiles(root, ['x [1]/build/b.xml', 'x [1]/build/y/d.xml']);
});

test('outer patterns end at a nested repository', async () => {
  const root = createRepository({
    ...createBooks('a.gen.xml', 'lib/b.gen.xml', 'lib/c.xml'),
    '.gitignore': '*.gen.xml',
  });
  runGit(join(root, 'lib'), 'init');
  writeFiles(root, { 'lib/.git/info/exclude': 'c.xml' });
  await expectFiles(root, ['lib/b.gen.xml']);
  await expectFiles(join(root, 'lib'), ['b.gen.xml']);
});

test('a linked worktree uses the info/exclude of its repository', async () => {
  const repository = createRepository({ '.git/info/exclude': 'b.xml' });
  const worktree = join(createTempDirectory(), 'worktree');
  runGit(repository, 'commit', '--allow-empty', '-m', 'First');
  runGit(repository, 'worktree', 'add', worktree);
  writeFiles(worktree, createBooks('a.xml', 'b.xml'));
  await expectFiles(worktree, ['a.xml']);
});

test('a root that is itself ignored is read', async () => {
  const root = createRepository({ ...createBooks('work/data/a.xml'), '.gitignore': '*' });
  expect(await listIndexedFiles(join(root, 'work'))).toEqual(['data/a.xml']);
});

test('random patterns agree with git, after a search and after file events', async () => {
  const directories = ['', 'a/', 'b/', 'a/a/', 'a/b/', 'b/a/', 'a/b/a/'];
  const paths = directories.flatMap((directory) => [`${directory}x.xml`, `${directory}y.xml`]);
  const ignoreFiles = ['.git/info/exclude', '.gitignore', 'a/.gitignore', 'a/b/.gitignore'];
  const root = createRepository(createBooks(...paths));
  const patternArbitrary = fc
    .tuple(
      fc.constantFrom('', '', '!'),
      fc.constantFrom('', '/', '**/', 'a/', '*/'),
      fc.constantFrom('a', 'a/', 'b', 'b/', '*', '*/', 'b/*', 'b/**', 'x.xml', '[!x].xml', '?.xml'),
    )
    .map((parts) => parts.join(''));
  const { refreshPaths, listEntries } = await createIndex(nodeFileSystem, { root });
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(...ignoreFiles.map(() => fc.array(patternArbitrary, { maxLength: 3 }))),
      async (lists) => {
        writeFiles(root, Object.fromEntries(ignoreFiles.map((path, index) => [path, lists[index].join('\n')])));
        const expectedPaths = listGitFiles(root);
        await refreshPaths(...ignoreFiles);
        expect(listEntries()).toEqual(expectedPaths);
        await refreshPaths(...paths);
        expect(listEntries()).toEqual(expectedPaths);
      },
    ),
    { seed: 10, numRuns: 150 },
  );
});
