import type { MessagePort, Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn, type ChannelOptions } from 'birpc';

export type WorkerRole = 'index' | 'documents';
export type WorkerFactory = (role: WorkerRole) => Worker;

export function createChannel(port: MessagePort | Worker): ChannelOptions {
  return {
    post: (message) => (port as MessagePort).postMessage(message),
    on: (listener) => (port as MessagePort).on('message', listener),
    bind: 'functions',
  };
}

/**
 * Returns a proxy for the service in `worker`, which may call `handlers`. When the worker exits, pending calls are
 * rejected and `onExit` receives the cause.
 */
export function connectToWorker<Service extends object, Handlers extends object>(
  worker: Worker,
  handlers: Handlers,
  onExit: (cause: string) => void,
): BirpcReturn<Service, Handlers> {
  const service = createBirpc<Service, Handlers>(handlers, { ...createChannel(worker), timeout: -1 });
  let cause = 'the thread was terminated';
  worker.on('error', (error: Error) => (cause = error.message));
  worker.on('exit', () => {
    service.$close(new Error(`The worker thread stopped: ${cause}`));
    onExit(cause);
  });
  worker.unref();
  return service;
}
