import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { startClient } from '../support/session.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const FILES_WITH_TYPO = { ...BASE, 'odd.xml': TYPO };
const TITLE_RANGE = { start: { line: 0, character: 7 }, end: { line: 0, character: 12 } };

test('findings, placement and the CodeLens follow unsaved text, and closing reverts to the saved file', async () => {
  const client = await startClient(
    createTempDirectory({ ...BASE, ...createIdenticalFiles(3, '<shelf><row/></shelf>', 'shelves') }),
  );
  const getLensTitle = async () => (await client.requestAt('codeLens', 'books/0.xml', 0, 0))[0].command.title;
  expect(await client.openDocument('books/0.xml')).toEqual([]);
  expect(await getLensTitle()).toMatch(/10 files.*0\.00/);

  expect(await client.editDocument('books/0.xml', { range: TITLE_RANGE, text: 'titel' })).toMatchObject([
    { range: TITLE_RANGE },
  ]);
  expect(await getLensTitle()).toContain('0.33');
  await client.editDocument('books/0.xml', '<shelf><row/></shelf>');
  expect(await client.getPlacement('books/0.xml')).toMatchObject({
    state: 'member',
    distance: 0,
    cluster: { name: expect.stringContaining('shel') },
  });

  await client.editDocument('books/0.xml', TYPO);
  await client.closeDocument('books/0.xml');
  await expect.poll(() => client.getFilesWithDiagnostics()).toEqual([]);
});

test('a finding links to its example, whether the file is closed or open', async () => {
  const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
  const expectedLinks = [{ location: { uri: expect.stringMatching(/books\/\d.xml$/), range: TITLE_RANGE } }];
  expect(client.getDiagnostics('odd.xml')[0].relatedInformation).toMatchObject(expectedLinks);
  await client.openDocument('odd.xml');
  await expect.poll(() => client.getDiagnostics('odd.xml')[0].relatedInformation).toMatchObject(expectedLinks);
});

test('broken text keeps its placement until it is saved, and then has a syntax error', async () => {
  const client = await startClient(createTempDirectory(BASE));
  const brokenText = '<book><title><author/></book>';
  await client.openDocument('books/0.xml');
  expect(await client.editDocument('books/0.xml', brokenText)).toEqual([]);
  expect(await client.getPlacement('books/0.xml')).toMatchObject({ state: 'member', distance: 0 });

  writeFiles(client.root, { 'books/0.xml': brokenText });
  await client.waitForModelUpdate(() => client.notifySaved('books/0.xml'));
  expect(await client.getPlacement('books/0.xml')).toMatchObject({ state: 'skipped' });
  await expect.poll(() => client.getDiagnostics('books/0.xml')).toMatchObject([{ code: 'syntax-error', severity: 2 }]);
});

test('serves untitled documents, but neither copies in other schemes nor other formats', async () => {
  const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
  const gitUri = `git:${new URL(client.toUri('odd.xml')).pathname}?ref=HEAD`;
  await client.sendOpen(gitUri, TYPO);
  await client.sendOpen('go.mod', 'module x');
  expect([await client.getPlacement(gitUri), await client.getPlacement('go.mod')]).toEqual([undefined, undefined]);

  expect(await client.openDocument('untitled:Untitled-1', TYPO)).toHaveLength(1);
  expect(await client.getPlacement('untitled:Untitled-1')).toMatchObject({ state: 'member' });
  expect(client.getFilesWithDiagnostics()).toEqual(['odd.xml', 'untitled:Untitled-1']);
});

test('two encodings of a URI are one file', async () => {
  const client = await startClient(createTempDirectory({ ...BASE, 'a+b.xml': TYPO }));
  expect(await client.openDocument(client.toUri('a+b.xml').replace('%2B', '+'), BOOK)).toEqual([]);
  expect(client.getFilesWithDiagnostics()).toEqual([]);
});

test("hover uses the statistics of the document's kind, also for an untitled document", async () => {
  const client = await startClient(
    createTempDirectory({
      ...createIdenticalFiles(9, '<book><title lang="en"/><author/></book>'),
      'short.xml': '<book><title lang="en"/></book>',
    }),
  );
  await client.sendOpen('untitled:Untitled-1', '<book><title lang="en"/><author/></book>');
  const getHoverText = async (character) =>
    (await client.requestAt('hover', 'untitled:Untitled-1', 0, character)).contents.value;
  expect(await getHoverText(26)).toBe('9 of 10 similar files have `<author>` in `<book>`.');
  expect(await getHoverText(8)).toContain('Usual attributes: `lang`\u00a0100%');
});

describe('settings', () => {
  test('turn off completion, the CodeLens and the findings of closed files', async () => {
    const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
    await client.openDocument('books/0.xml', '<book><title/><</book>');
    expect((await client.requestAt('completion', 'books/0.xml', 0, 15)).items[0]).toMatchObject({
      label: 'author',
      insertTextFormat: 2,
    });

    await client.updateSettings({ xrep: { completion: false, codeLens: false, problems: 'openFiles' } });
    expect((await client.requestAt('completion', 'books/0.xml', 0, 15)).items).toEqual([]);
    expect(await client.requestAt('codeLens', 'books/0.xml', 0, 0)).toEqual([]);
    expect(client.getFilesWithDiagnostics()).toEqual([]);
    expect(await client.openDocument('odd.xml')).toHaveLength(1);
  });

  test('are overridden by .xrep.json, and an invalid one is reported', async () => {
    const settings = { xrep: { rules: { 'misspelt-element': 'error' }, distance: 'nearest' } };
    const config = '{ "rules": { "misspelt-element": "information" } }';
    const client = await startClient(createTempDirectory({ ...FILES_WITH_TYPO, '.xrep.json': config }), { settings });
    expect(client.getDiagnostics('odd.xml')).toMatchObject([{ severity: 3 }]);
    expect(client.messages).toEqual([expect.stringContaining('xrep.distance')]);
  });

  test('files.exclude and files.associations select the indexed files', async () => {
    const client = await startClient(
      createTempDirectory({ ...BASE, 'old/a.xml': BOOK, 'new/old/a.xml': BOOK, 'b.book': BOOK }),
    );
    const getFileCount = async () => (await client.sendRequest('xrep/overview')).fileCount;
    expect(await getFileCount()).toBe(12);
    await client.updateSettings({ files: { exclude: { old: true, books: false } } });
    expect(await getFileCount()).toBe(11);
    await client.updateSettings({ files: { associations: { '*.book': 'xml' } } });
    expect(await getFileCount()).toBe(13);
  });
});
