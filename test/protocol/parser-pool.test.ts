import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FileParser } from '../../server/src/indexing/file-parser.ts';
import { nodeFileSystem } from '../../server/src/indexing/node-file-system.ts';
import { ParserPool } from '../../server/src/indexing/parser-pool.ts';
import { BOOK, createTempDirectory } from '../support/temp-directory.ts';

const createLargeDocument = (name: string, endTag = '</shelf>') =>
  `<shelf>${BOOK}<${name} id="1">${'x'.repeat(5 * 2 ** 20)}</${name}>${endTag}`;
const FILES = {
  'small.xml': BOOK,
  'a.xml': createLargeDocument('a'),
  'b.xml': createLargeDocument('b', ''),
  'c.xml': createLargeDocument('c'),
  'd.xml': createLargeDocument('d'),
};

/** A worker script that runs `setup`, and runs `onJob` and creates the file `started` when a job arrives. */
const createWorkerScript = (setup: string, onJob = '') => `
  ${setup};
  require('node:worker_threads').workerData.port.on('message', (job) => {
    try { ${onJob} } finally { require('node:fs').writeFileSync(__dirname + '/started', ''); }
  });`;

test.each([
  ['a working thread', createWorkerScript(`require(${JSON.stringify(resolve('dist/reader.js'))})`)],
  [
    'a thread that fails after claiming a job',
    createWorkerScript('', 'Atomics.store(job.claimFlag, 0, 1); throw new Error();'),
  ],
])('with %s, the results equal those of one thread, in the same order', async (_, script) => {
  const root = createTempDirectory({ ...FILES, 'worker.cjs': script });
  const requests = Object.keys(FILES).map((name) => ({ file: join(root, name), maxFileSize: 48, isKnownXml: true }));
  const parser = new FileParser(nodeFileSystem, false);
  const pool = new ParserPool(parser, () => undefined, { maxWorkerCount: 1, scriptPath: join(root, 'worker.cjs') });
  onTestFinished(() => pool.terminateWorkers());

  const results = requests.flatMap((request) => pool.submitFile(request) ?? []);
  // Otherwise this thread could run every job before the worker has started.
  await vi.waitUntil(() => existsSync(join(root, 'started')), { timeout: 20_000 });
  for await (const [, result] of pool.drainQueue()) results.push(result);

  expect(results).toEqual(requests.map((request) => parser.parseFile(request)));
});
