import {
  type CancellationToken,
  commands,
  Disposable,
  EventEmitter,
  type LogOutputChannel,
  Uri,
  window,
  workspace,
} from 'vscode';
import type {
  ClientNotifications,
  IndexStatus,
  Notifications,
  Placement,
  Requests,
} from '../../server/src/protocol/index.ts';
import type { QuietLanguageClient } from './language-client.ts';

const STARTING_STATUS: IndexStatus = { state: 'indexing', done: 0, total: 0 };

/** The language server's lifecycle, its status, the placements of open documents, and typed requests. */
export class Server implements Disposable {
  private readonly modulePath: string;
  private readonly log: LogOutputChannel;
  private readonly statusEmitter = new EventEmitter<IndexStatus>();
  private readonly placementEmitter = new EventEmitter<Uri>();
  private readonly placements = new Map<string, Placement>();
  private readonly subscriptions: Disposable;
  private client: QuietLanguageClient | undefined;
  private pendingRestart: Promise<void> | undefined;

  readonly onDidChangeStatus = this.statusEmitter.event;
  /** Also fires when the document closes. */
  readonly onDidChangePlacement = this.placementEmitter.event;
  status = STARTING_STATUS;

  constructor(modulePath: string, log: LogOutputChannel) {
    this.modulePath = modulePath;
    this.log = log;
    let wasFocused = window.state.focused;
    this.subscriptions = Disposable.from(
      workspace.onDidCloseTextDocument(({ uri }) => {
        if (this.placements.delete(uri.toString())) this.placementEmitter.fire(uri);
      }),
      window.onDidChangeWindowState(({ focused }) => {
        if (focused && !wasFocused) this.sendNotification('xrep/refresh', {});
        wasFocused = focused;
      }),
    );
  }

  async start(): Promise<void> {
    this.setStatus(STARTING_STATUS);
    // The protocol library is most of the client's code, so activation returns before it is loaded.
    await new Promise(setImmediate);
    const { QuietLanguageClient } = await import('./language-client');
    const client: QuietLanguageClient = new QuietLanguageClient(this.modulePath, this.log, () => {
      if (this.client === client) void this.reportFailure();
    });
    this.client = client;
    client.onNotification('xrep/status', (status: Notifications['xrep/status']) => this.setStatus(status));
    client.onNotification('xrep/placement', ({ uri, placement }: Notifications['xrep/placement']) => {
      const documentUri = Uri.parse(uri);
      this.placements.set(documentUri.toString(), placement);
      this.placementEmitter.fire(documentUri);
    });
    client.onDidChangeState(() => {
      if (this.client === client && !client.isRunning() && this.status.state === 'ready')
        this.setStatus(STARTING_STATUS);
    });
    await client.start().catch(() => {
      // After a crash during initialization, the client is already restarting the server.
      if (this.client === client && !client.needsStop()) void this.reportFailure();
    });
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  restart(): Promise<void> {
    return (this.pendingRestart ??= this.stop()
      .then(() => this.start())
      .finally(() => (this.pendingRestart = undefined)));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  getPlacement(uri: Uri | undefined): Placement | undefined {
    return uri && this.placements.get(uri.toString());
  }

  /** Resolves once the status is `ready` or `failed`. */
  async waitForIndexing(): Promise<void> {
    while (this.status.state === 'indexing') {
      const { promise, resolve } = Promise.withResolvers<IndexStatus>();
      const subscription = this.onDidChangeStatus(resolve);
      await promise;
      subscription.dispose();
    }
  }

  /** Returns null if the server is not running, the request fails, or `token` is cancelled. */
  async sendRequest<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token?: CancellationToken,
  ): Promise<Requests[Method]['result'] | null> {
    const { client } = this;
    if (!client?.isRunning()) return null;
    try {
      return await (token ? client.sendRequest(method, params, token) : client.sendRequest(method, params));
    } catch (error) {
      if (!token?.isCancellationRequested) this.log.error(`The request ${method} failed.`, error);
      return null;
    }
  }

  private sendNotification<Method extends keyof ClientNotifications>(
    method: Method,
    params: ClientNotifications[Method],
  ): void {
    if (this.client?.isRunning()) this.client.sendNotification(method, params).catch(() => {});
  }

  private setStatus(status: IndexStatus): void {
    this.status = status;
    this.statusEmitter.fire(status);
  }

  private async reportFailure(): Promise<void> {
    if (this.status.state === 'failed') return;
    this.setStatus({ state: 'failed', message: 'The language server crashed repeatedly, or could not start.' });
    const choice = await window.showErrorMessage(
      'XRep is not checking your XML: its language server crashed repeatedly, or could not start.',
      { title: 'Restart', command: 'xrep.restart' },
      { title: 'Show Log', command: 'xrep.showLog' },
    );
    if (choice) await commands.executeCommand(choice.command);
  }
}

/** Returns the id of a document's cluster or, if it is unclustered, of the nearest one. */
export function getPlacedClusterId(placement: Placement | undefined): string | undefined {
  if (placement?.state === 'member') return placement.cluster.id;
  return placement?.state === 'unclustered' ? placement.nearest?.id : undefined;
}
