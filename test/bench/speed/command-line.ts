/** Times whole runs of the command line, from process start to exit. */
import { spawnSync } from 'node:child_process';
import { CLI_PATH } from '../../support/cli.ts';
import { computePercentile } from './measurement.ts';
import {
  generateDistinctFindings,
  generateDistinctNames,
  generateLargeFiles,
  generateNamespacePrefixes,
  generateSmallFiles,
} from './workspaces.ts';

/** Makes the process print its resource usage as the last line of stderr. */
const USAGE_HOOK = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

function runProcess(command, args, expectedStatuses) {
  const startTime = performance.now();
  const { status, stderr } = spawnSync(command, args, { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
  if (!expectedStatuses.includes(status)) throw new Error(`${command} exited with status ${status}: ${stderr}`);
  return { seconds: (performance.now() - startTime) / 1000, stderr };
}

function runXrep(args, nodeArgs = []) {
  const { seconds, stderr } = runProcess(
    process.execPath,
    [...nodeArgs, '--import', USAGE_HOOK, CLI_PATH, ...args],
    [0, 1],
  );
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trimEnd().split('\n').at(-1));
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

function runCheck(directory, nodeArgs = []) {
  return runXrep(['check', directory, '--root', directory, '--format', 'json'], nodeArgs);
}

function selectMedianRun(runs) {
  const median = computePercentile(
    runs.map(({ seconds }) => seconds),
    0.5,
  );
  return runs.find(({ seconds }) => seconds === median);
}

function formatRun({ seconds, cpuSeconds, megabytes }) {
  return `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU), ${megabytes.toFixed(0)} MB`;
}

/** Alternates between `xrep check` and `peerCommand`, so that both run under the same machine load. */
export function compareWithPeer(label, directory, peerCommand, runCount) {
  const [ownRuns, peerRuns] = [[], []];
  for (let index = 0; index < runCount; index++) {
    if (peerCommand) peerRuns.push(runProcess(peerCommand[0], [...peerCommand.slice(1), 'cluster', directory], [0]));
    ownRuns.push(runCheck(directory));
  }
  const ownRun = selectMedianRun(ownRuns);
  const peerSeconds = peerCommand && selectMedianRun(peerRuns).seconds;
  const comparison = peerCommand
    ? `; peer ${peerSeconds.toFixed(2)} s, ratio ${(peerSeconds / ownRun.seconds).toFixed(1)}×`
    : '';
  console.log(`  ${label}: ${formatRun(ownRun)}${comparison}`);
}

/** Times `generate(1)` against `generate(0.1)`, which has a tenth of the size. */
function measureGrowth(label, generate, runCount) {
  const [tenthRun, fullRun] = [generate(0.1), generate(1)].map((directory) =>
    selectMedianRun(Array.from({ length: runCount }, () => runCheck(directory))),
  );
  const ratio = (fullRun.seconds / tenthRun.seconds).toFixed(1);
  console.log(`  ${label}: ${formatRun(fullRun)}; a tenth of it: ${formatRun(tenthRun)}; ratio ${ratio}×`);
}

export function measureKeyGrowth(runCount) {
  const generate = (scale) => generateSmallFiles(100_000 * scale, { hasKeys: true });
  measureGrowth('100,000 files with keys and references', generate, runCount);
}

export function measureSizeGrowth(runCount) {
  measureGrowth('20,000 files of one kind', (scale) => generateSmallFiles(20_000 * scale, { kindCount: 1 }), runCount);
  measureGrowth('100 files of 5 MB', (scale) => generateLargeFiles(100 * scale, 5), runCount);
  measureGrowth('one file of 30 MB', (scale) => generateLargeFiles(1, 30 * scale), runCount);
}

export function measureWorstCases(runCount) {
  measureGrowth('4,000 distinct findings', (scale) => generateDistinctFindings(4000 * scale), runCount);
  measureGrowth('30,000 namespace prefixes', (scale) => generateNamespacePrefixes(30_000 * scale), runCount);
  const run = runCheck(generateDistinctNames(10, 250_000), ['--max-old-space-size=2048']);
  console.log(`  ten files of 250,000 distinct names, in a 2 GB heap: ${formatRun(run)}`);
}

export function measureClusteringOptions() {
  const directory = generateSmallFiles(10_000);
  for (const distance of ['paths', 'leaf-paths', 'tags']) {
    for (const granularity of ['kind', 'variant']) {
      const run = runXrep([
        'cluster',
        directory,
        '--format',
        'json',
        '--distance',
        distance,
        '--granularity',
        granularity,
      ]);
      console.log(`  ${distance}, ${granularity}: ${formatRun(run)}`);
    }
  }
}
