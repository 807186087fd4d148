import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { resolve } from 'node:path';

export const CLI_PATH = resolve('dist/cli.js');

/** Runs the built command line without colours. */
export function runCli(cliArguments: string[], options: Omit<SpawnSyncOptions, 'encoding'> = {}) {
  const env = { ...process.env, FORCE_COLOR: undefined, GITHUB_WORKSPACE: undefined };
  return spawnSync(process.execPath, [CLI_PATH, ...cliArguments], {
    env,
    maxBuffer: 2 ** 28,
    ...options,
    encoding: 'utf8',
  });
}

/** Returns the parsed output of `xrep check DIRECTORY --format json`. */
export function runCheck(directory: string, ...flags: string[]) {
  return runJsonCommand(['check', directory, ...flags]);
}

/** Returns the parsed output of `xrep cluster DIRECTORY --format json`. */
export function runCluster(directory: string, ...flags: string[]) {
  return runJsonCommand(['cluster', directory, ...flags]);
}

/** Throws if the command could not run. */
export function runJsonCommand(cliArguments: string[], cwd?: string) {
  const { stdout, stderr, status } = runCli([...cliArguments, '--format', 'json'], { cwd });
  if (status !== 0 && status !== 1) throw new Error(`xrep ${cliArguments[0]} exited with status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
