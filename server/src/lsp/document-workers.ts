import type { Worker } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import type { Config } from '../config/options.ts';
import { findMinBy, sumValues } from '../util/collections.ts';
import type { DocumentService } from '../worker/document-service.ts';
import type { ReplicaUpdate } from '../worker/replica-state.ts';
import { connectToWorker, type WorkerFactory } from '../worker/rpc.ts';

/** A `DocumentService` on this thread or in a worker. */
export type DocumentEndpoint = {
  [Method in Exclude<keyof DocumentService, 'replica'>]: (
    ...args: Parameters<DocumentService[Method]>
  ) => ReturnType<DocumentService[Method]> | Promise<ReturnType<DocumentService[Method]>>;
};

export interface DocumentWorkerOptions {
  spawnWorker: WorkerFactory;
  maxWorkerCount: number;
  /** Returns the replica's state as of the last update that precedes the answer. */
  serializeFullUpdate(): Promise<Uint8Array | undefined>;
  /** A new worker has received its replica, so the documents `keys` can be analysed. */
  onReady(keys: string[]): void;
  /** A worker stopped unexpectedly, and lost the text of the documents `keys`. */
  onCrash(keys: string[], cause: string): void;
}

interface DocumentWorker {
  thread: Worker;
  service: BirpcReturn<DocumentService, object>;
  /** Text length by document key. */
  documentLengths: Map<string, number>;
  hasReplica: boolean;
}

/** Worker threads for large documents. A thread starts with its first document and ends with its last. */
export class DocumentWorkerPool {
  private readonly options: DocumentWorkerOptions;
  private readonly workers = new Set<DocumentWorker>();
  private externalConfig: Config = {};

  constructor(options: DocumentWorkerOptions) {
    this.options = options;
  }

  /** Returns a new worker for the document `key` or, at `maxWorkerCount`, the worker that holds the least text. */
  acquireWorker(key: string, textLength: number): DocumentEndpoint {
    const worker =
      this.workers.size < this.options.maxWorkerCount
        ? this.startWorker()
        : findMinBy(this.workers, ({ documentLengths }) => sumValues(documentLengths.values(), (length) => length))!;
    worker.documentLengths.set(key, textLength);
    return worker.service;
  }

  releaseWorker(key: string): void {
    for (const worker of this.workers) {
      if (!worker.documentLengths.delete(key) || worker.documentLengths.size > 0) continue;
      this.workers.delete(worker);
      void worker.thread.terminate();
    }
  }

  /** A worker that awaits its full update ignores a delta, which that update includes. */
  applyUpdate(update: ReplicaUpdate): void {
    for (const worker of this.workers) {
      worker.hasReplica ||= update.isFull;
      if (worker.hasReplica) void worker.service.applyUpdate.asEvent(update);
    }
  }

  setExternalConfig(config: Config): void {
    this.externalConfig = config;
    for (const { service } of this.workers) void service.setExternalConfig.asEvent(config);
  }

  private startWorker(): DocumentWorker {
    const thread = this.options.spawnWorker('documents');
    const service = connectToWorker<DocumentService, object>(thread, {}, (cause) => {
      if (this.workers.delete(worker)) this.options.onCrash([...worker.documentLengths.keys()], cause);
    });
    const worker: DocumentWorker = { thread, service, documentLengths: new Map(), hasReplica: false };
    this.workers.add(worker);
    void service.setExternalConfig.asEvent(this.externalConfig);
    void this.options.serializeFullUpdate().then((update) => {
      if (!update || worker.hasReplica || !this.workers.has(worker)) return;
      worker.hasReplica = true;
      void service.applyUpdate.asEvent(update);
      this.options.onReady([...worker.documentLengths.keys()]);
    });
    return worker;
  }
}
