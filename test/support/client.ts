import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import {
  CancellationToken,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';

export const SERVER = resolve('dist/server.js');

/** The capabilities of VS Code that the server uses. */
const FULL_CAPABILITIES = {
  workspace: {
    applyEdit: true,
    configuration: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, changeAnnotationSupport: { groupsOnLabel: true } },
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'source.fixAll'] } } },
    completion: { completionItem: { snippetSupport: true } },
  },
  window: { workDoneProgress: true },
};

/** Starts `node` with `args`, and connects to its standard streams. */
export function spawnServer(args = [SERVER, '--stdio']) {
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const exitCode = once(child, 'exit').then(([code]) => code);
  const stop = async () => {
    child.kill();
    await exitCode;
  };
  return { connection, stop, exitCode, pid: child.pid };
}

/** An LSP client that records what the server sends. A `path` is relative to `root`, or is a URI. */
export class TestClient extends EventEmitter {
  readonly root: string;
  readonly server: ReturnType<typeof spawnServer>;
  /** The last `publishDiagnostics` parameters, by path. */
  readonly diagnostics = new Map();
  /** Every `xrep/placement`, by path. */
  readonly placements = new Map();
  readonly statuses = [];
  readonly messages = [];
  readonly errorLogs = [];
  readonly progressKinds = [];
  readonly registrations = [];
  /** The edits of `workspace/applyEdit` requests. They are acknowledged but not applied. */
  readonly workspaceEdits = [];
  serverCapabilities;
  private settings = {};
  private readonly versions = new Map();

  constructor(root, server = spawnServer()) {
    super();
    this.root = root;
    this.server = server;
    const { connection } = server;
    const recordNotification = (method, record) =>
      connection.onNotification(method, (params) => {
        record(params);
        this.emit('notification');
      });
    recordNotification('textDocument/publishDiagnostics', (params) =>
      this.diagnostics.set(this.toPath(params.uri), params),
    );
    recordNotification('xrep/placement', ({ uri, placement }) =>
      this.placements.getOrInsert(this.toPath(uri), []).push(placement),
    );
    recordNotification('xrep/status', (status) => this.statuses.push(status));
    recordNotification('window/showMessage', ({ message }) => this.messages.push(message));
    recordNotification('window/logMessage', ({ type, message }) => type === 1 && this.errorLogs.push(message));
    connection.onUnhandledProgress(({ value }) => this.progressKinds.push(value.kind));
    connection.onRequest('workspace/configuration', ({ items }) =>
      items.map(({ section }) => this.settings[section] ?? null),
    );
    connection.onRequest(
      'client/registerCapability',
      ({ registrations }) => void this.registrations.push(...registrations),
    );
    connection.onRequest('window/workDoneProgress/create', () => null);
    connection.onRequest('workspace/applyEdit', ({ edit }) => {
      this.workspaceEdits.push(edit);
      return { applied: true };
    });
    connection.listen();
  }

  /**
   * Without `capabilities`, it acts as the extension does and waits for the first snapshot. With them, it acts as a
   * generic client: it asks for no custom message, and returns after `initialized`.
   */
  async initialize({ workspaceFolders = [''], settings = {}, capabilities = undefined } = {}) {
    this.settings = settings;
    const result = await this.sendRequest('initialize', {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: workspaceFolders.map((path) => ({ uri: this.toUri(path), name: path })),
      capabilities: capabilities ?? FULL_CAPABILITIES,
      initializationOptions: capabilities ? undefined : { views: true },
    });
    this.serverCapabilities = result.capabilities;
    await this.sendNotification('initialized', {});
    if (!capabilities) await this.waitUntil(() => this.revision > 0);
    return this;
  }

  /** The number of snapshots that the server has announced. */
  get revision() {
    return this.statuses.findLast(({ state }) => state === 'ready')?.revision ?? 0;
  }

  toUri(path) {
    return /^\w{2,}:/.test(path) ? path : URI.file(join(this.root, path)).toString();
  }

  toPath(uri) {
    return uri.startsWith('file:') ? relative(this.root, URI.parse(uri).fsPath).replaceAll(sep, '/') : uri;
  }

  sendRequest(method, params = {}, token = CancellationToken.None) {
    return this.server.connection.sendRequest(method, params, token);
  }

  sendNotification(method, params = {}) {
    return this.server.connection.sendNotification(method, params);
  }

  /** Sends the request `textDocument/${method}` for one position, which is also its range. */
  requestAt(method, path, line, character, { context = {}, token = CancellationToken.None } = {}) {
    const position = { line, character };
    const params = {
      textDocument: { uri: this.toUri(path) },
      position,
      range: { start: position, end: position },
      context: { diagnostics: [], ...context },
    };
    return this.sendRequest(`textDocument/${method}`, params, token);
  }

  executeCommand({ command, arguments: args }) {
    return this.sendRequest('workspace/executeCommand', { command, arguments: args });
  }

  /** Evaluates `condition` after each notification, until it is true. */
  async waitUntil(condition) {
    while (!condition()) await once(this, 'notification');
  }

  /** Sends `didOpen` and returns the document's version. */
  async sendOpen(path, text = readFileSync(join(this.root, path), 'utf8')) {
    const version = this.incrementVersion(path);
    await this.sendNotification('textDocument/didOpen', {
      textDocument: { uri: this.toUri(path), languageId: 'xml', version, text },
    });
    return version;
  }

  /** Sends `didChange` and returns the new version. `change` is the whole text, or a range with its replacement. */
  async sendChange(path, change) {
    const version = this.incrementVersion(path);
    await this.sendNotification('textDocument/didChange', {
      textDocument: { uri: this.toUri(path), version },
      contentChanges: [typeof change === 'string' ? { text: change } : change],
    });
    return version;
  }

  /** Returns the diagnostics of the opened text. */
  async openDocument(path, text = undefined) {
    return this.waitForDiagnostics(path, await this.sendOpen(path, text));
  }

  /** Returns the diagnostics of the edited text. */
  async editDocument(path, change) {
    return this.waitForDiagnostics(path, await this.sendChange(path, change));
  }

  notifySaved(path) {
    return this.sendNotification('textDocument/didSave', { textDocument: { uri: this.toUri(path) } });
  }

  closeDocument(path) {
    return this.sendNotification('textDocument/didClose', { textDocument: { uri: this.toUri(path) } });
  }

  /** Sends file events. The server reads the disk and ignores an event's type. */
  notifyChanged(...paths) {
    return this.sendNotification('workspace/didChangeWatchedFiles', {
      changes: paths.map((path) => ({ uri: this.toUri(path), type: 2 })),
    });
  }

  /** Calls `action` and waits for the next snapshot. */
  async waitForModelUpdate(action) {
    const { revision } = this;
    await action();
    await this.waitUntil(() => this.revision > revision);
  }

  async waitForDiagnostics(path, version) {
    const key = this.toPath(this.toUri(path));
    await this.waitUntil(() => this.diagnostics.get(key)?.version === version);
    return this.diagnostics.get(key).diagnostics;
  }

  updateSettings(settings) {
    this.settings = settings;
    return this.waitForModelUpdate(() => this.sendNotification('workspace/didChangeConfiguration', { settings: null }));
  }

  /** Returns the placement of the current text. The CodeLens response follows the notification for that text. */
  async getPlacement(path) {
    await this.requestAt('codeLens', path, 0, 0);
    return this.placements.get(this.toPath(this.toUri(path)))?.at(-1);
  }

  /** Returns the last diagnostics of `path`, hints included. */
  getDiagnostics(path) {
    return this.diagnostics.get(path)?.diagnostics ?? [];
  }

  /** Returns one sorted line for each diagnostic that the Problems panel shows, which excludes hints. */
  listProblems() {
    const lines = [...this.diagnostics].flatMap(([path, { diagnostics }]) =>
      diagnostics
        .filter(({ severity }) => severity < 4)
        .map(
          ({ range: { start }, code, message }) =>
            `${path}:${start.line + 1}:${start.character + 1} ${code} ${message}`,
        ),
    );
    return lines.sort();
  }

  getFilesWithDiagnostics() {
    return [...this.diagnostics].flatMap(([path, { diagnostics }]) => (diagnostics.length > 0 ? [path] : [])).sort();
  }

  async listFiles(group, limit = 100_000) {
    return (await this.sendRequest('xrep/files', { group, offset: 0, limit })).files;
  }

  private incrementVersion(path) {
    const version = (this.versions.get(path) ?? 0) + 1;
    this.versions.set(path, version);
    return version;
  }
}
