import { expect, onTestFinished, test } from 'vitest';
import { ErrorCodes } from 'vscode-languageserver';
import { CLI_PATH } from '../support/cli.ts';
import { SERVER, spawnServer, TestClient } from '../support/client.ts';
import { writeFiles } from '../support/files.ts';
import { startClient } from '../support/session.ts';
import { BASE, BOOK, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const FILES_WITH_TYPO = { ...BASE, 'odd.xml': TYPO };
const TYPO_RANGE = { start: { line: 0, character: 7 }, end: { line: 0, character: 12 } };
const LITERAL_CAPABILITIES = {
  textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
};

test.each([
  ['server.js --stdio', [SERVER, '--stdio']],
  ['server.js --stdio --clientProcessId=PID', [SERVER, '--stdio', `--clientProcessId=${process.pid}`]],
  ['xrep lsp', [CLI_PATH, 'lsp']],
  ['xrep lsp --stdio --clientProcessId PID', [CLI_PATH, 'lsp', '--stdio', '--clientProcessId', String(process.pid)]],
])('%s serves a client without a watcher, settings or custom messages', async (_, args) => {
  const client = await startClient(
    createTempDirectory(FILES_WITH_TYPO),
    { capabilities: LITERAL_CAPABILITIES },
    spawnServer(args),
  );
  await client.waitUntil(() => client.getFilesWithDiagnostics().length > 0);
  expect(client.getDiagnostics('odd.xml')).toMatchObject([
    { range: TYPO_RANGE, severity: 2, source: 'XRep', code: 'misspelt-element' },
  ]);
  await client.openDocument('odd.xml');
  const [{ edit }] = await client.requestAt('codeAction', 'odd.xml', 0, 8);
  expect(edit).toEqual({ changes: { [client.toUri('odd.xml')]: [{ range: TYPO_RANGE, newText: 'title' }] } });

  writeFiles(client.root, { 'odd.xml': BOOK });
  await client.editDocument('odd.xml', BOOK);
  await client.notifySaved('odd.xml');
  await client.closeDocument('odd.xml');
  await expect.poll(async () => (await client.sendRequest('xrep/overview')).kinds).toMatchObject([{ meanDistance: 0 }]);
  expect([client.getFilesWithDiagnostics(), client.statuses, client.placements.size]).toEqual([[], [], 0]);
});

test('without codeActionLiteralSupport, every action is a command', async () => {
  const client = await startClient(createTempDirectory(FILES_WITH_TYPO), {
    capabilities: { workspace: { applyEdit: true } },
  });
  await client.openDocument('odd.xml');
  const actions = await client.requestAt('codeAction', 'odd.xml', 0, 8);
  expect(client.serverCapabilities.codeActionProvider).toBe(true);
  expect(new Set(actions.map((action) => Object.keys(action).join()))).toEqual(new Set(['title,command,arguments']));
  await client.executeCommand(actions[0]);
  expect(client.workspaceEdits).toEqual([
    { changes: { [client.toUri('odd.xml')]: [{ range: TYPO_RANGE, newText: 'title' }] } },
  ]);
});

test('an invalid .xrep.json gives one message', async () => {
  const client = await startClient(createTempDirectory({ ...BASE, '.xrep.json': '{' }), { capabilities: {} });
  await client.waitUntil(() => client.messages.length > 0);
  writeFiles(client.root, { 'odd.xml': TYPO });
  await client.notifyChanged('odd.xml');
  await client.waitUntil(() => client.getDiagnostics('odd.xml').length > 0);
  await client.sendRequest('xrep/overview');
  expect(client.messages).toEqual([expect.stringContaining('.xrep.json')]);
});

test('refuses requests before initialize and after shutdown, which clears the diagnostics', async () => {
  const client = new TestClient(createTempDirectory(FILES_WITH_TYPO));
  onTestFinished(client.server.stop);
  const requestHover = () => client.requestAt('hover', 'books/0.xml', 0, 1);
  await expect(requestHover()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  await client.initialize();
  expect(client.getFilesWithDiagnostics()).toEqual(['odd.xml']);
  await client.server.connection.sendRequest('shutdown');
  expect(client.getFilesWithDiagnostics()).toEqual([]);
  await expect(requestHover()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  await client.server.connection.sendNotification('exit');
  expect(await client.server.exitCode).toBe(0);
});
