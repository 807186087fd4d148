import { describe, expect, test } from 'vitest';
import { MemoryFileSystem } from '../../support/memory-file-system.ts';
import { BOOK } from '../../support/temp-directory.ts';
import { createBooks, createIndex } from './fixture.ts';

async function indexFiles(files: Record<string, string>, parameters = {}) {
  const fileSystem = new MemoryFileSystem(files);
  return { fileSystem, ...(await createIndex(fileSystem, { root: fileSystem.root }, parameters)) };
}

test('a refresh that finds no changed XML keeps every entry', async () => {
  const { fileSystem, refreshPaths, getEntry } = await indexFiles(createBooks('books/a.xml'));
  const entry = getEntry('books/a.xml');
  fileSystem.writeFiles({ 'books/notes.txt': '', ...createBooks('node_modules/a.xml') });
  expect(await refreshPaths('books/notes.txt', 'node_modules/a.xml', 'deleted', '../elsewhere.xml')).toBe(false);
  expect(await refreshPaths('books/a.xml')).toBe(false);
  expect(await refreshPaths('')).toBe(false);
  expect(getEntry('books/a.xml')).toBe(entry);
});

test('an edit to a value keeps the document that clustering compares', async () => {
  const { fileSystem, refreshPaths, getEntry } = await indexFiles({ 'a.xml': '<a size="1"/>' });
  const { document, content } = getEntry('a.xml');
  fileSystem.writeFiles({ 'a.xml': '<a size="2"/>' });
  expect(await refreshPaths('a.xml')).toBe(true);
  expect(getEntry('a.xml').document).toBe(document);
  expect(getEntry('a.xml').content.values).not.toEqual(content.values);
});

test('only a file that should have been checked has an unreadableReason', async () => {
  const fileSystem = new MemoryFileSystem({
    ...createBooks('secret.xml', 'vault/a.xml'),
    'big.xml': BOOK.padEnd(2000),
    'utf16.xml': Buffer.from(BOOK, 'utf16le'),
    'compiled.xml': Buffer.from([3, 0, 8, 0]),
    'empty.xml': '',
    'unclosed.xml': '<book>',
  });
  fileSystem.denyAccess('secret.xml');
  fileSystem.denyAccess('vault');
  const { listEntries, getEntry } = await createIndex(fileSystem, {
    root: fileSystem.root,
    flags: { maxFileSize: 0.001 },
  });
  const skippedPaths = listEntries().map((line) => line.slice(0, line.indexOf(':')));
  expect(
    Object.groupBy(skippedPaths, (path) => (getEntry(path).content.unreadableReason ? 'unreadable' : 'skipped')),
  ).toEqual({
    unreadable: ['big.xml', 'secret.xml', 'utf16.xml', 'vault'],
    skipped: ['compiled.xml', 'empty.xml', 'unclosed.xml'],
  });
});

test('past maxFileCount, the last files by path are skipped, whatever the order of events', async () => {
  const { fileSystem, refreshPaths, listEntries } = await indexFiles(createBooks('b.xml', 'c.xml'), {
    maxFileCount: 2,
  });
  fileSystem.writeFiles(createBooks('a.xml'));
  await refreshPaths('a.xml');
  expect(listEntries()).toEqual(['a.xml', 'b.xml', expect.stringContaining('c.xml: past the file count limit of 2')]);
  fileSystem.removePath('b.xml');
  await refreshPaths('b.xml');
  expect(listEntries()).toEqual(['a.xml', 'c.xml']);
});

describe('maxIndexBytes', () => {
  const PARAMETERS = { maxIndexBytes: 8 * 2 ** 20 };
  const REASON = 'past the index memory limit of 8 MB';
  const createFiles = (
    fileCount: number,
    elementCount: number,
    createElement: (file: number, index: number) => string,
  ) =>
    Object.fromEntries(
      Array.from({ length: fileCount }, (_, file) => [
        `${file}.xml`,
        `<table>${Array.from({ length: elementCount }, (_, index) => createElement(file, index)).join('')}</table>`,
      ]),
    );
  const listRejected = (entries: string[]) =>
    entries.filter((entry) => entry.includes(REASON)).map((entry) => entry.split(':')[0]);

  test('rejects files with distinct names, keeps small files, and retries when memory is released', async () => {
    const files = { ...createFiles(10, 2000, (file, index) => `<distinct-name-${file}-${index}/>`), 'small.xml': BOOK };
    const { fileSystem, refreshPaths, listEntries } = await indexFiles(files, PARAMETERS);
    const rejectedPaths = listRejected(listEntries());
    expect(rejectedPaths).toContain('9.xml');
    expect(listEntries()).toEqual(expect.arrayContaining(['0.xml', 'small.xml']));
    expect(await refreshPaths('')).toBe(false);

    fileSystem.removePath('0.xml');
    await refreshPaths('0.xml');
    expect(listRejected(listEntries())).toEqual(rejectedPaths.slice(1));
  });

  test('counts names that files share once', async () => {
    const { listEntries } = await indexFiles(
      createFiles(10, 2000, (_, index) => `<shared-name-${index}/>`),
      PARAMETERS,
    );
    expect(listRejected(listEntries())).toEqual([]);
  });

  test('counts values and keys', async () => {
    const files = createFiles(10, 10_000, (file, index) => `<row id="key-${file}-${index}"/>`);
    const { listEntries } = await indexFiles(files, { maxIndexBytes: 2 ** 20 });
    expect(listEntries()).toEqual(
      expect.arrayContaining(['0.xml', expect.stringContaining('9.xml: past the index memory limit')]),
    );
  });
});
