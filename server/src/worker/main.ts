/** Entry point of the index worker and of the document workers. `workerData` is the `WorkerRole`. */
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { nodeFileSystem } from '../indexing/node-file-system.ts';
import { DocumentService } from './document-service.ts';
import { IndexService, type IndexEvents } from './index-service.ts';
import { createChannel, type WorkerRole } from './rpc.ts';

const channel = createChannel(parentPort!);

if ((workerData as WorkerRole) === 'documents') {
  createBirpc(new DocumentService(), channel);
} else {
  const events: IndexEvents = {
    onProgress: (progress) => void requestThread.onProgress.asEvent(progress),
    onUpdate: (update, findings) => void requestThread.onUpdate.asEvent(update, findings),
    onIdle: (hasNewSnapshot) => void requestThread.onIdle.asEvent(hasNewSnapshot),
    onFailure: (details) => void requestThread.onFailure.asEvent(details),
  };
  const requestThread = createBirpc<IndexEvents, IndexService>(new IndexService(events, nodeFileSystem), channel);
}
