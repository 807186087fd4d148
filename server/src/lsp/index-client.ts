import type { BirpcReturn } from 'birpc';
import { CancellationToken } from 'vscode-languageserver';
import type { IndexEvents, IndexService } from '../worker/index-service.ts';
import type { OperationName, OperationParams, OperationResult } from '../worker/operations.ts';
import { connectToWorker, type WorkerFactory } from '../worker/rpc.ts';
import { raceCancellation } from './cancellation.ts';
import type { ServerParameters } from './parameters.ts';

type NotificationName = 'configure' | 'notifyChanged' | 'revalidate' | 'rescan' | 'unsubscribe' | 'cancelQuery';

export interface IndexClientOptions {
  events: IndexEvents;
  spawnWorker: WorkerFactory;
  /** Sends the configuration and the subscriptions to a restarted worker. */
  replayState(): void;
  logWarning(message: string): void;
  parameters: Pick<ServerParameters, 'maxCrashCount' | 'crashWindowMs'>;
}

/** The request thread's proxy for the index worker. It restarts a worker that crashes. */
export class IndexClient {
  private readonly options: IndexClientOptions;
  private service: BirpcReturn<IndexService, IndexEvents>;
  private crashTimes: number[] = [];
  private lastQueryId = 0;

  constructor(options: IndexClientOptions) {
    this.options = options;
    this.service = this.startWorker();
  }

  /** Dropped while there is no worker. A restarted worker reads all files, and receives `replayState`. */
  sendNotification<Name extends NotificationName>(method: Name, ...args: Parameters<IndexService[Name]>): void {
    if (!this.service.$closed) void this.service.$callRaw({ method, args, event: true });
  }

  /** See `IndexService.subscribe`. Also resolves if the worker stops. */
  async subscribe(key: string, kindId?: string): Promise<void> {
    await this.service.subscribe(key, kindId).catch(() => {});
  }

  /** Undefined if there is no snapshot yet or no worker. In both cases the next update is a full one. */
  serializeFullUpdate(): Promise<Uint8Array | undefined> {
    return this.service.serializeFullUpdate().catch(() => undefined);
  }

  /** Runs an operation on the latest snapshot. Cancelling `token` rejects at once and stops the operation. */
  async runQuery<Name extends OperationName>(
    name: Name,
    params: OperationParams<Name>,
    token = CancellationToken.None,
  ): Promise<OperationResult<Name>> {
    const id = ++this.lastQueryId;
    try {
      return (await raceCancellation(this.service.runQuery(id, name, params), token)) as OperationResult<Name>;
    } finally {
      if (token.isCancellationRequested) this.sendNotification('cancelQuery', id);
    }
  }

  /** Reads all files again. Starts a worker if the last one crashed too often to be restarted. */
  rescan(): void {
    if (!this.service.$closed) return this.sendNotification('rescan');
    this.crashTimes = [];
    this.restartWorker();
  }

  private startWorker(): BirpcReturn<IndexService, IndexEvents> {
    return connectToWorker(this.options.spawnWorker('index'), this.options.events, (cause) => this.handleCrash(cause));
  }

  private restartWorker(): void {
    this.service = this.startWorker();
    this.options.replayState();
  }

  private handleCrash(cause: string): void {
    const { maxCrashCount, crashWindowMs } = this.options.parameters;
    this.crashTimes = [...this.crashTimes.filter((time) => time > Date.now() - crashWindowMs), Date.now()];
    if (this.crashTimes.length >= maxCrashCount)
      return this.options.events.onFailure(`Indexing stopped ${maxCrashCount} times: ${cause}`);
    this.options.logWarning(`Restarting the index worker, which stopped: ${cause}`);
    this.restartWorker();
  }
}
