import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nodeFileSystem } from '../../../server/src/indexing/node-file-system.ts';
import { writeFiles } from '../../support/files.ts';
import { MemoryFileSystem } from '../../support/memory-file-system.ts';
import { BOOK, createTempDirectory } from '../../support/temp-directory.ts';
import { createBooks, createIndex } from './fixture.ts';

const DECLARED_BOOK = `<?xml version="1.0"?>\n${BOOK}`;

test.each([
  [{}, ['.idea/d.xml', 'a.xml', 'app.config', 'old/b.xml', 'x/old/c.xml']],
  [{ exclude: ['old'] }, ['.idea/d.xml', 'a.xml', 'app.config']],
  [{ exclude: ['old', '.*', '!x/old/c.xml'] }, ['a.xml', 'app.config', 'x/old/c.xml']],
  [{ include: ['x'] }, ['x/e.book', 'x/old/c.xml']],
  [{ include: ['!old', '!.idea'] }, ['a.xml', 'app.config']],
  [{ include: ['**/*.{book,xml}'], exclude: ['**/old/**'] }, ['.idea/d.xml', 'a.xml', 'x/e.book']],
])('the options %j select %j', async (flags, expectedPaths) => {
  const fileSystem = new MemoryFileSystem({
    ...createBooks('a.xml', 'old/b.xml', 'x/old/c.xml', '.idea/d.xml', 'x/e.book', 'app.config'),
    'x/notes.txt': 'text',
    'ssh.config': 'Host *',
  });
  expect((await createIndex(fileSystem, { root: fileSystem.root, flags })).listEntries()).toEqual(expectedPaths);
});

test('an unreadable directory is listed only if the options can select a file in it', async () => {
  const fileSystem = new MemoryFileSystem(createBooks('data/a.xml', 'data/vault/b.xml', 'vault/c.xml'));
  for (const path of ['data/vault', 'vault']) fileSystem.denyAccess(path);
  const { listEntries } = await createIndex(fileSystem, { root: fileSystem.root, flags: { include: ['data/**'] } });
  expect(listEntries()).toEqual(['data/a.xml', 'data/vault: cannot be read: permission denied']);
});

test("the editor's globs hide and associate files", async () => {
  const fileSystem = new MemoryFileSystem(createBooks('a.BOOK', 'out/b.xml', 'x/out/c.xml'));
  const editorGlobs = { hidden: ['/out'], associated: ['*.book'] };
  expect((await createIndex(fileSystem, { root: fileSystem.root, editorGlobs })).listEntries()).toEqual([
    'a.BOOK',
    'x/out/c.xml',
  ]);
});

test('an explicit path is read even if it is ignored, but not if it is excluded', async () => {
  const fileSystem = new MemoryFileSystem({
    ...createBooks(
      'a.gen.xml',
      'b.gen.xml',
      'out/c.xml',
      'src/d.xml',
      'src/e.gen.xml',
      'node_modules/p/f.xml',
      'old/g.xml',
    ),
    '.gitignore': '*.gen.xml\nout/*',
  });
  const { root } = fileSystem;
  const explicitPaths = ['a.gen.xml', 'out', 'src', 'node_modules/p', 'old/g.xml'].map((path) => join(root, path));
  const { refreshPaths, listEntries } = await createIndex(fileSystem, {
    root,
    explicitPaths,
    flags: { exclude: ['old'] },
  });
  const expectedPaths = ['a.gen.xml', 'node_modules/p/f.xml', 'out/c.xml', 'src/d.xml'];
  expect(listEntries()).toEqual(expectedPaths);
  await refreshPaths('a.gen.xml', 'b.gen.xml', 'out/c.xml');
  expect(listEntries()).toEqual(expectedPaths);
});

describe('unlisted extensions', () => {
  test('a file is read if it starts with an XML declaration, unless it is a backup', async () => {
    const fileSystem = new MemoryFileSystem({
      'a.ptx': DECLARED_BOOK,
      'b.xml.in': `\uFEFF${DECLARED_BOOK}`,
      'c.data': Buffer.from(`\uFEFF${DECLARED_BOOK}`, 'utf16le'),
      manifest: DECLARED_BOOK,
      'page.html': BOOK,
      'Makefile.in': 'all:',
      'a.xml.orig': DECLARED_BOOK,
      'a.xml~': DECLARED_BOOK,
    });
    expect((await createIndex(fileSystem, { root: fileSystem.root })).listEntries()).toEqual([
      'a.ptx',
      'b.xml.in',
      'c.data',
      'manifest',
    ]);
  });

  test('a large repository is sampled', async () => {
    const sourcePaths = Array.from(
      { length: 3000 },
      (_, index) => `src/${index % 10}/${index}.${['ts', 'js', 'in'][index % 3]}`,
    );
    const xmlPaths = ['src/9/z.xml.in', ...Array.from({ length: 50 }, (_, index) => `translations/${index + 10}.ts`)];
    const fileSystem = new MemoryFileSystem({
      ...Object.fromEntries(sourcePaths.map((path) => [path, 'export {};'])),
      ...Object.fromEntries(xmlPaths.map((path) => [path, DECLARED_BOOK])),
    });
    expect((await createIndex(fileSystem, { root: fileSystem.root })).listEntries()).toEqual(xmlPaths);
    const openedSourcePaths = new Set(fileSystem.readPaths).intersection(
      new Set(sourcePaths.map((path) => join(fileSystem.root, path))),
    );
    expect(openedSourcePaths.size).toBeLessThan(100);
  });
});

describe.skipIf(process.platform === 'win32')('symbolic links and FIFOs (not on Windows)', () => {
  test('a file counts once, under its first path, whatever links lead to it', async () => {
    const external = createTempDirectory(createBooks('a.xml', 'sub/b.xml'));
    const root = createTempDirectory(createBooks('books/c.xml'));
    for (const name of ['link1', 'link2', 'link3', 'link4', 'link5']) symlinkSync(external, join(root, name));
    symlinkSync(join(external, 'sub'), join(root, 'sub'));
    symlinkSync(join(external, 'a.xml'), join(root, 'z.xml'));
    symlinkSync(root, join(external, 'back'));
    symlinkSync('books/c.xml', join(root, 'alias.xml'));
    symlinkSync('books', join(root, 'alias'));
    symlinkSync('../..', join(root, 'books/up'));
    const { refreshPaths, listEntries } = await createIndex(nodeFileSystem, { root });
    expect(listEntries()).toEqual(['books/c.xml', 'link1/a.xml', 'link1/sub/b.xml']);

    writeFiles(external, { 'a.xml': '' });
    await refreshPaths('link3/a.xml');
    expect(listEntries()).toEqual(['books/c.xml', 'link1/a.xml: empty', 'link1/sub/b.xml']);
    rmSync(join(root, 'link1'));
    await refreshPaths('link1');
    expect(listEntries()).toEqual(['books/c.xml', 'link2/a.xml: empty', 'link2/sub/b.xml']);
  });

  test('a FIFO does not block the search', async () => {
    const root = createTempDirectory(createBooks('a.xml'));
    execFileSync('mkfifo', ['.gitignore', '.git', 'pipe.xml', 'pipe.ptx'], { cwd: root });
    expect((await createIndex(nodeFileSystem, { root })).listEntries()).toEqual(['a.xml']);
  });
});
