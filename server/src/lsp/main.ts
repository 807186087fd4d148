import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { createConnection } from 'vscode-languageserver/node';
import { nodeFileSystem } from '../indexing/node-file-system.ts';
import { startServer } from './server.ts';

startServer({
  createConnection: (options) => createConnection(options),
  spawnWorker: (role) => new Worker(join(import.meta.dirname, 'worker.js'), { workerData: role }),
  fileSystem: nodeFileSystem,
});
