/** The entry point of a `ParserPool` worker thread. */
import { workerData } from 'node:worker_threads';
import { FileParser } from './file-parser.ts';
import { nodeFileSystem } from './node-file-system.ts';
import { claimJob, type ParseJob, type ParseResponse, type ParserWorkerData } from './parser-pool.ts';

const { keepElements, port } = workerData as ParserWorkerData;
const parser = new FileParser(nodeFileSystem, keepElements);

port.on('message', (job: ParseJob) => {
  if (claimJob(job)) port.postMessage([job.request.file, parser.parseFile(job.request)] satisfies ParseResponse);
});
