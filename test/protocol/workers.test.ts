import { resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  CancellationTokenSource,
  createConnection,
  createMessageConnection,
  LSPErrorCodes,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { nodeFileSystem } from '../../server/src/indexing/node-file-system.ts';
import { startServer } from '../../server/src/lsp/server.ts';
import { TestClient } from '../support/client.ts';
import { writeFiles } from '../support/files.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const LARGE_LENGTH = 100;
const PADDING = ' '.repeat(LARGE_LENGTH);

/** Starts the server in this process, so that the test has its workers, by role, in the order of their creation. */
function createInProcessClient(files) {
  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  const workers = { index: [], documents: [] };
  startServer({
    createConnection: (options) =>
      createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(toClient), options),
    spawnWorker: (role) => {
      workers[role].push(new Worker(resolve('dist/worker.js'), { workerData: role }));
      return workers[role].at(-1);
    },
    fileSystem: nodeFileSystem,
    parameters: { minLargeDocumentLength: LARGE_LENGTH },
  });
  onTestFinished(async () => {
    for (const worker of [...workers.index, ...workers.documents]) await worker.removeAllListeners('exit').terminate();
  });
  const connection = createMessageConnection(new StreamMessageReader(toClient), new StreamMessageWriter(toServer));
  return { workers, client: new TestClient(createTempDirectory(files), { connection }) };
}

/** Withholds the messages to `worker`, as if it were busy. `resume` delivers them. */
function suspendWorker(worker) {
  const spy = vi.spyOn(worker, 'postMessage').mockImplementation(() => {});
  const listMessages = () => spy.mock.calls.map(([message]) => message);
  return {
    listMethods: () => listMessages().map((message) => message.m),
    resume() {
      const messages = listMessages();
      spy.mockRestore();
      for (const message of messages) worker.postMessage(message);
    },
  };
}

describe('the index worker', () => {
  test('is restarted after a crash; the third crash is reported, and a rescan recovers', async () => {
    const { client, workers } = createInProcessClient({ ...createIdenticalFiles(3000, BOOK), 'odd.xml': TYPO });
    const terminateWorker = () => workers.index.at(-1).terminate();
    const initialization = client.initialize();
    await client.waitUntil(() => client.statuses.length > 0);
    await terminateWorker();
    await initialization;
    expect([client.getFilesWithDiagnostics(), client.messages, workers.index.length]).toEqual([['odd.xml'], [], 2]);

    await client.openDocument('books/0.xml');
    await client.openDocument('books/1.xml', BOOK + PADDING);
    await client.waitForModelUpdate(terminateWorker);
    expect(await client.editDocument('books/0.xml', BOOK.replace('author', 'autor'))).toHaveLength(1);
    expect(await client.editDocument('books/1.xml', BOOK.replace('author', 'autor'))).toHaveLength(1);
    expect(client.statuses.map(({ state }) => state)).not.toContain('failed');

    await terminateWorker();
    await client.waitUntil(() => client.statuses.at(-1).state === 'failed');
    await client.notifyChanged('odd.xml');
    await client.waitForModelUpdate(() => client.sendRequest('xrep/rescan'));
    expect(await client.sendRequest('xrep/overview')).toMatchObject({ fileCount: 3001 });
  });

  test('does not delay diagnostics, whose links follow, and a query to it can be cancelled', async () => {
    const { client, workers } = createInProcessClient(BASE);
    await client.initialize();
    await client.openDocument('books/0.xml');
    const suspension = suspendWorker(workers.index[0]);
    expect(await client.editDocument('books/0.xml', TYPO)).toMatchObject([{ code: 'misspelt-element' }]);

    const cancellation = new CancellationTokenSource();
    const selector = {
      uri: client.toUri('books/0.xml'),
      rule: 'misspelt-element',
      keys: ['book/titel'],
      scope: 'workspace',
    };
    const query = client.sendRequest(
      'workspace/executeCommand',
      { command: 'xrep.fixAll', arguments: [selector] },
      cancellation.token,
    );
    await expect.poll(() => suspension.listMethods().filter((method) => method === 'runQuery')).toHaveLength(2);
    cancellation.cancel();
    await expect(query).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
    expect(suspension.listMethods()).toContain('cancelQuery');

    suspension.resume();
    await expect.poll(() => client.getDiagnostics('books/0.xml')[0].relatedInformation).toHaveLength(1);
  });
});

describe('a large document', () => {
  test('has every feature, follows the model, and releases its worker when it is closed', async () => {
    const { client, workers } = createInProcessClient({ ...BASE, 'large.xml': TYPO + PADDING });
    await client.initialize();
    expect(await client.openDocument('large.xml')).toMatchObject([{ code: 'misspelt-element' }]);
    expect((await client.requestAt('hover', 'large.xml', 0, 16)).contents.value).toContain('10 of 10 similar files');
    expect(await client.requestAt('codeAction', 'large.xml', 0, 8)).toContainEqual(
      expect.objectContaining({ isPreferred: true }),
    );

    writeFiles(client.root, createIdenticalFiles(10, TYPO));
    await client.notifyChanged(...Object.keys(BASE));
    await expect.poll(() => client.getFilesWithDiagnostics()).toEqual([]);

    await client.closeDocument('large.xml');
    await expect.poll(() => workers.documents.map(({ threadId }) => threadId)).toEqual([-1]);
    expect(client.errorLogs).toEqual([]);
  });

  test('moves to a worker when an edit makes it large', async () => {
    const { client, workers } = createInProcessClient(BASE);
    await client.initialize();
    await client.openDocument('books/0.xml');
    expect(workers.documents).toHaveLength(0);
    const range = { start: { line: 0, character: 7 }, end: { line: 0, character: 12 } };
    expect(await client.editDocument('books/0.xml', { range, text: `titel${PADDING}` })).toMatchObject([{ range }]);
    expect(workers.documents).toHaveLength(1);
  });

  test('delays no other document, and never receives a request that was cancelled while it was busy', async () => {
    const { client, workers } = createInProcessClient(BASE);
    await client.initialize();
    await client.openDocument('books/0.xml', BOOK + PADDING);
    await client.openDocument('books/1.xml', BOOK + PADDING);
    await client.openDocument('books/2.xml');
    const suspension = suspendWorker(workers.documents[0]);
    await client.sendChange('books/0.xml', TYPO + PADDING);
    await expect.poll(suspension.listMethods).toContain('createReport');

    const cancellation = new CancellationTokenSource();
    const requests = ['hover', 'completion', 'codeAction'].map((method) =>
      client.requestAt(method, 'books/0.xml', 0, 8, { token: cancellation.token }).catch(({ code }) => code),
    );
    for (const path of ['books/1.xml', 'books/2.xml'])
      expect(await client.requestAt('hover', path, 0, 8)).not.toBeNull();
    cancellation.cancel();
    expect(await Promise.all(requests)).toEqual(Array(3).fill(LSPErrorCodes.RequestCancelled));

    suspension.resume();
    const spy = vi.spyOn(workers.documents[0], 'postMessage');
    expect(await client.waitForDiagnostics('books/0.xml', 2)).toHaveLength(1);
    expect(spy.mock.calls.map(([message]) => message.m)).toEqual([]);
  });

  test('is skipped if its worker crashes, and is analysed again when it is reopened', async () => {
    const { client, workers } = createInProcessClient(BASE);
    await client.initialize();
    await client.openDocument('books/0.xml', TYPO + PADDING);
    await workers.documents[0].terminate();
    expect(await client.getPlacement('books/0.xml')).toMatchObject({ state: 'skipped' });
    expect(await client.requestAt('hover', 'books/0.xml', 0, 8)).toBeNull();

    await client.closeDocument('books/0.xml');
    expect(await client.openDocument('books/0.xml', TYPO + PADDING)).toHaveLength(1);
  });
});
