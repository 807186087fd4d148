import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runCheck } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { formatProblems, startClient } from '../support/session.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

/** Returns what the views and Problems show, without cluster ids, which depend on the session's history. */
async function getDisplayedState(client) {
  const { kinds, fileCount } = await client.sendRequest('xrep/overview');
  const groups = [...kinds.map(({ id }) => ({ of: 'cluster', id })), { of: 'unclustered' }, { of: 'skipped' }];
  return {
    fileCount,
    kindNames: kinds.map(({ name }) => name),
    files: await Promise.all(groups.map((group) => client.listFiles(group))),
    problems: client.listProblems(),
  };
}

async function expectStateOfColdStart(client) {
  const coldClient = await startClient(client.root);
  await expect.poll(() => getDisplayedState(client)).toEqual(await getDisplayedState(coldClient));
  await coldClient.server.stop();
}

test('registers a watcher for all paths, and reports progress', async () => {
  const client = await startClient(createTempDirectory(BASE));
  expect(client.registrations).toMatchObject([{ registerOptions: { watchers: [{ globPattern: '**/*' }] } }]);
  await expect.poll(() => [client.progressKinds[0], client.progressKinds.at(-1)]).toEqual(['begin', 'end']);
});

test('deleting a directory clears only its findings, and moving one moves them', async () => {
  const files = { ...createIdenticalFiles(60, BOOK), 'a/odd.xml': TYPO, 'ab/odd.xml': BOOK.replace('author', 'autor') };
  const client = await startClient(createTempDirectory(files));
  expect(client.getFilesWithDiagnostics()).toEqual(['a/odd.xml', 'ab/odd.xml']);
  rmSync(join(client.root, 'a'), { recursive: true });
  await client.waitForModelUpdate(() => client.notifyChanged('a'));
  expect(client.getFilesWithDiagnostics()).toEqual(['ab/odd.xml']);
  renameSync(join(client.root, 'ab'), join(client.root, 'c'));
  await client.waitForModelUpdate(() => client.notifyChanged('ab', 'c'));
  expect(client.getFilesWithDiagnostics()).toEqual(['c/odd.xml']);
});

test("an open document's findings follow changes to other files", async () => {
  const client = await startClient(createTempDirectory({ ...BASE, 'odd.xml': TYPO }));
  expect(await client.openDocument('odd.xml')).toHaveLength(1);
  writeFiles(client.root, createIdenticalFiles(10, TYPO));
  await client.notifyChanged(...Object.keys(BASE));
  await expect.poll(() => client.getFilesWithDiagnostics()).toEqual([]);
});

describe('a change that the watcher missed', () => {
  const PATH = 'copied/nested/odd.xml';
  const fixFile = (client) => writeFiles(client.root, { [PATH]: `${BOOK}\n` });
  const deleteFile = (client) => rmSync(join(client.root, PATH));

  test.each([
    ['a fix', 'xrep/refresh', fixFile],
    ['a deletion', 'xrep/refresh', deleteFile],
    [
      'a new .xrep.json',
      'xrep/refresh',
      (client) => writeFiles(client.root, { '.xrep.json': '{ "exclude": ["copied"] }' }),
    ],
    ['a fix', 'textDocument/didSave', fixFile],
    ['a fix', 'textDocument/didClose', fixFile],
    ['a deletion', 'textDocument/didClose', deleteFile],
  ])('%s is found on %s', async (_, method, changeFile) => {
    const client = await startClient(createTempDirectory({ ...BASE, [PATH]: TYPO }));
    await client.openDocument(PATH);
    // The response shows that the worker has finished the comparison that didOpen starts.
    await client.sendRequest('xrep/overview');
    changeFile(client);
    await client.waitForModelUpdate(() =>
      client.sendNotification(method, { textDocument: { uri: client.toUri(PATH) } }),
    );
    await client.closeDocument(PATH);
    await expect.poll(() => client.getFilesWithDiagnostics()).toEqual([]);
  });

  test('a new file is found on didOpen, and any other by a rescan', async () => {
    const client = await startClient(createTempDirectory(BASE));
    const getFileCount = async () => (await client.sendRequest('xrep/overview')).fileCount;
    writeFiles(client.root, { [PATH]: BOOK, 'other/odd.xml': TYPO });
    await client.waitForModelUpdate(() => client.openDocument(PATH));
    expect(await getFileCount()).toBe(11);
    await client.waitForModelUpdate(() => client.sendRequest('xrep/rescan'));
    expect(client.getFilesWithDiagnostics()).toEqual(['other/odd.xml']);
  });

  test('without a change, opening, closing and window focus cause no snapshot', async () => {
    const client = await startClient(createTempDirectory(BASE));
    await client.sendNotification('xrep/refresh');
    await client.openDocument('books/0.xml');
    await client.closeDocument('books/0.xml');
    writeFiles(client.root, { 'odd.xml': TYPO });
    await client.waitForModelUpdate(() => client.notifyChanged('odd.xml'));
    expect([client.revision, client.getFilesWithDiagnostics()]).toEqual([2, ['odd.xml']]);
  });
});

test('workspace folders share one model, keep their own options, and count no file twice', async () => {
  const files = {
    ...createIdenticalFiles(10, BOOK, 'a'),
    'a/inner/x.xml': BOOK,
    'b/odd.xml': TYPO,
    'b/old.xml': BOOK,
    'b/.xrep.json': '{ "exclude": ["old.xml"] }',
  };
  const client = await startClient(createTempDirectory(files), { workspaceFolders: ['a', 'a/inner', 'b'] });
  const overview = await client.sendRequest('xrep/overview');
  expect([overview.workspaceFolderCount, overview.fileCount, overview.kinds.length]).toEqual([3, 12, 1]);
  expect(client.getFilesWithDiagnostics()).toEqual(['b/odd.xml']);
  writeFiles(client.root, { 'a/inner/y.xml': BOOK });
  await client.waitForModelUpdate(() => client.notifyChanged('a'));
  expect(await client.sendRequest('xrep/overview')).toMatchObject({ fileCount: 13 });

  const removed = ['b', 'a/inner'].map((name) => ({ uri: client.toUri(name), name }));
  await client.waitForModelUpdate(() =>
    client.sendNotification('workspace/didChangeWorkspaceFolders', { event: { added: [], removed } }),
  );
  expect(await client.sendRequest('xrep/overview')).toMatchObject({ workspaceFolderCount: 1, fileCount: 12 });
  expect(client.getFilesWithDiagnostics()).toEqual([]);
});

test('a burst of 2,000 file events during an edit causes at most three snapshots', async () => {
  const client = await startClient(createTempDirectory(createIdenticalFiles(2000, BOOK)));
  await client.openDocument('books/0.xml');
  const changedFiles = {
    ...createIdenticalFiles(2000, '<book><title/><author/><year/></book>'),
    'books/7.xml': '<book><title/><author/><yaer/></book>',
  };
  writeFiles(client.root, changedFiles);
  await Promise.all([
    ...Object.keys(changedFiles).map((path) => client.notifyChanged(path)),
    client.editDocument('books/0.xml', changedFiles['books/0.xml']),
  ]);
  await expect.poll(() => client.listProblems()).toEqual(formatProblems(runCheck(client.root)));
  await expectStateOfColdStart(client);
  expect(client.revision).toBeLessThanOrEqual(4);
});

test('any sequence of edits, writes, moves and deletions ends in the state of a cold start', async () => {
  const directory = fc.constantFrom('a', 'ab', 'a/b', 'c/d', 'books');
  const file = fc.tuple(directory, fc.nat(3)).map(([name, index]) => `${name}/${index}.xml`);
  const text = fc.constantFrom(
    BOOK,
    TYPO,
    `\n${TYPO}`,
    '<book><title/></book>',
    '<shelf><row n="1"/></shelf>',
    '<shelf><row/><box/></shelf>',
    '<book><ti',
    '',
  );
  const ignoreFile = directory.map((name) => `${name}/.gitignore`);
  const configText = fc.constantFrom('{}', '{"exclude":["ab"]}', '{"distance":"tags"}', '{"granularity":"variant"}');
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ writtenPath: file, text }) },
    {
      weight: 1,
      arbitrary: fc.record({ writtenPath: ignoreFile, text: fc.constantFrom('', '1.xml', 'b/', '*\n!2.xml') }),
    },
    { weight: 1, arbitrary: fc.record({ writtenPath: fc.constant('.xrep.json'), text: configText }) },
    {
      weight: 1,
      arbitrary: fc.record({
        deletedPath: fc.oneof(
          file,
          directory.filter((name) => name !== 'books'),
        ),
      }),
    },
    { weight: 1, arbitrary: fc.record({ oldPath: file, newPath: file }) },
    { weight: 1, arbitrary: fc.record({ oldPath: directory, newPath: directory }) },
    { weight: 2, arbitrary: fc.record({ editedPath: file, text }) },
  );
  const client = await startClient(createTempDirectory(createIdenticalFiles(20, BOOK)));
  const toAbsolutePath = (path) => join(client.root, path);
  const runStep = async ({ writtenPath, deletedPath, oldPath, newPath, editedPath, text }) => {
    if (editedPath) return client.openDocument(editedPath, text).then(() => client.closeDocument(editedPath));
    if (writtenPath) writeFiles(client.root, { [writtenPath]: text });
    if (deletedPath) rmSync(toAbsolutePath(deletedPath), { recursive: true, force: true });
    if (
      oldPath &&
      existsSync(toAbsolutePath(oldPath)) &&
      !existsSync(toAbsolutePath(newPath)) &&
      !newPath.startsWith(`${oldPath}/`)
    ) {
      mkdirSync(dirname(toAbsolutePath(newPath)), { recursive: true });
      renameSync(toAbsolutePath(oldPath), toAbsolutePath(newPath));
    }
    return client.notifyChanged(...[writtenPath, deletedPath, oldPath, newPath].filter(Boolean));
  };

  for (const steps of await fc.sample(fc.array(step, { minLength: 8, maxLength: 16 }), { seed: 6, numRuns: 10 })) {
    for (const nextStep of steps) await runStep(nextStep);
    await expectStateOfColdStart(client);
  }
});
