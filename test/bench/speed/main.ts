/** npm run bench -- [--peer "COMMAND"] [--only ROW,...] [--runs COUNT] [DIRECTORY...]. docs/performance.md has the method. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import {
  compareWithPeer,
  measureClusteringOptions,
  measureKeyGrowth,
  measureSizeGrowth,
  measureWorstCases,
} from './command-line.ts';
import {
  measureLargeDocument,
  measureSaving,
  measureSustainedLoad,
  measureTyping,
  measureViews,
} from './language-server.ts';
import { DEFAULT_KIND_COUNT, generateSmallFiles } from './workspaces.ts';

const { values: options, positionals: directories } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string' }, only: { type: 'string' }, runs: { type: 'string', default: '3' } },
});
const peerCommand = (options.peer ?? process.env.XREP_PEER)?.split(' ');
const runCount = Number(options.runs);
if (!Number.isInteger(runCount) || runCount < 1)
  throw new Error(`Expected --runs to be a positive integer, received "${options.runs}".`);

const ROWS = {
  directories() {
    if (directories.length === 0) console.log('  no DIRECTORY argument was given');
    for (const directory of directories) compareWithPeer(directory, resolve(directory), peerCommand, runCount);
  },
  'small-files'() {
    compareWithPeer('100 small files', generateSmallFiles(100, { kindCount: 5 }), peerCommand, runCount);
    compareWithPeer('10,000 small files', generateSmallFiles(10_000), peerCommand, runCount);
  },
  keys: () => measureKeyGrowth(runCount),
  typing: measureTyping,
  saving: measureSaving,
  views: measureViews,
  'large-document': measureLargeDocument,
  growth: () => measureSizeGrowth(runCount),
  'worst-cases': () => measureWorstCases(runCount),
  'sustained-load': measureSustainedLoad,
  async options() {
    measureClusteringOptions();
    for (const settings of [{ granularity: 'variant' }, { distance: 'leaf-paths' }, { distance: 'tags' }]) {
      await measureTyping(settings);
      await measureSaving([DEFAULT_KIND_COUNT], settings);
    }
  },
};

const rowNames = options.only?.split(',') ?? Object.keys(ROWS);
const unknownName = rowNames.find((name) => !Object.hasOwn(ROWS, name));
if (unknownName !== undefined) throw new Error(`Unknown row "${unknownName}". Rows: ${Object.keys(ROWS).join(', ')}.`);
for (const name of rowNames) {
  console.log(name);
  await ROWS[name]();
}
