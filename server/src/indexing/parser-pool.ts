import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { FileParser, ParseRequest, ParseResult } from './file-parser.ts';
import { BYTES_PER_WORKER, MAX_INLINE_BYTES, MAX_WORKER_COUNT } from './parameters.ts';

/** Workers read through `nodeFileSystem`, so these options must not be combined with another `FileSystem`. */
export interface ParserPoolOptions {
  maxWorkerCount: number;
  scriptPath: string;
}

export interface ParserWorkerData {
  keepElements: boolean;
  /** Receives each `ParseJob`, and sends a `ParseResponse` for each that the worker claims. */
  port: MessagePort;
}

/** Every thread receives every job. The first to set `claimFlag` runs it. */
export interface ParseJob {
  request: ParseRequest;
  claimFlag: Int32Array;
}

export type ParseResponse = [file: string, result: ParseResult];

/** Returns undefined if no core remains beside the calling thread's and `reservedCoreCount` others. */
export function createParserPoolOptions(reservedCoreCount: number): ParserPoolOptions | undefined {
  const maxWorkerCount = Math.min(availableParallelism() - 1 - reservedCoreCount, MAX_WORKER_COUNT);
  return maxWorkerCount > 0 ? { maxWorkerCount, scriptPath: join(import.meta.dirname, 'reader.js') } : undefined;
}

export function claimJob({ claimFlag }: ParseJob): boolean {
  return Atomics.exchange(claimFlag, 0, 1) === 0;
}

/** Parses one batch of files: small ones immediately, large ones afterwards and in parallel. */
export class ParserPool {
  private readonly parser: FileParser;
  private readonly getMaxNameCount: () => number | undefined;
  private readonly options: ParserPoolOptions | undefined;
  private readonly workers: { thread: Worker; port: MessagePort }[] = [];
  private readonly jobs: ParseJob[] = [];
  private readonly resultsByFile = new Map<string, ParseResult>();
  private queuedBytes = 0;
  private hasWorkerStopped = false;
  private notifyResponse = (): void => {};

  /** While `getMaxNameCount` returns a limit, memory is short: the pool applies it, and uses only this thread. */
  constructor(parser: FileParser, getMaxNameCount: () => number | undefined, options?: ParserPoolOptions) {
    this.parser = parser;
    this.getMaxNameCount = getMaxNameCount;
    this.options = options;
  }

  /** Returns undefined if the file is queued. `drainQueue` then yields its result. */
  submitFile(request: ParseRequest): ParseResult | undefined {
    const result = this.parser.parseSmallFile(request, MAX_INLINE_BYTES);
    if (typeof result !== 'number') return result;
    this.enqueueJob(request, result);
    return undefined;
  }

  /** Yields in the order of submission, so that the index does not depend on thread timing. */
  async *drainQueue(): AsyncGenerator<ParseResponse> {
    const unclaimedJobs = this.jobs.values().filter(claimJob);
    for (const { request } of this.jobs) {
      const maxNameCount = this.getMaxNameCount();
      if (maxNameCount !== undefined) {
        this.terminateWorkers();
        yield [request.file, this.parser.parseFile({ ...request, maxNameCount })];
        continue;
      }
      while (!this.receiveResult(request.file)) {
        // A stopped worker may have claimed `request`.
        const nextRequest = this.hasWorkerStopped ? request : unclaimedJobs.next().value?.request;
        if (nextRequest) this.resultsByFile.set(nextRequest.file, this.parser.parseFile(nextRequest));
        else await new Promise<void>((resolve) => (this.notifyResponse = resolve));
      }
      const result = this.resultsByFile.get(request.file)!;
      this.resultsByFile.delete(request.file);
      yield [request.file, result];
    }
  }

  terminateWorkers(): void {
    this.hasWorkerStopped = true;
    this.resultsByFile.clear();
    for (const { thread, port } of this.workers.splice(0)) {
      port.close();
      void thread.terminate();
    }
  }

  /** Takes queued responses, without a turn of the event loop, until there is a result for `file`. */
  private receiveResult(file: string): boolean {
    for (const { port } of this.workers) {
      for (let received; !this.resultsByFile.has(file) && (received = receiveMessageOnPort(port));)
        this.resultsByFile.set(...(received.message as ParseResponse));
    }
    return this.resultsByFile.has(file);
  }

  private enqueueJob(request: ParseRequest, size: number): void {
    const job = { request, claimFlag: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
    this.jobs.push(job);
    for (const { port } of this.workers) port.postMessage(job);
    this.queuedBytes += size;
    const { maxWorkerCount = 0, scriptPath } = this.options ?? {};
    const usefulWorkerCount = Math.min(this.queuedBytes / BYTES_PER_WORKER, this.jobs.length - 1, maxWorkerCount);
    if (this.workers.length + 1 <= usefulWorkerCount && this.getMaxNameCount() === undefined)
      this.startWorker(scriptPath!);
  }

  private startWorker(scriptPath: string): void {
    const { port1: port, port2: workerPort } = new MessageChannel();
    const workerData: ParserWorkerData = { keepElements: this.parser.keepElements, port: workerPort };
    const thread = new Worker(scriptPath, { workerData, transferList: [workerPort] });
    port.on('message', (response: ParseResponse) => {
      this.resultsByFile.set(...response);
      this.notifyResponse();
    });
    thread.on('error', () => {
      this.hasWorkerStopped = true;
      this.notifyResponse();
    });
    for (const job of this.jobs) port.postMessage(job);
    this.workers.push({ thread, port });
  }
}
