/** Locates and installs the external programs that the scripts and tests run. */

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

const CODE_SERVER_VERSION = '4.114.0';
const CACHE_DIRECTORY = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'xrep');
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export type Command = [program: string, ...args: string[]];

export function findOnPath(program: string): string | undefined {
  return which.sync(program, { nothrow: true }) ?? undefined;
}

/** Returns the code-server command from the cache or the PATH, installing it from conda-forge if micromamba is available. */
export function findCodeServer(): Command | undefined {
  const prefix = join(CACHE_DIRECTORY, `code-server-${CODE_SERVER_VERSION}`);
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  if (!existsSync(entry)) {
    const installed = findOnPath('code-server');
    if (installed) return [installed];
    if (process.platform === 'win32' || !findOnPath('micromamba')) return undefined;
    console.log(`Installing code-server ${CODE_SERVER_VERSION} in ${prefix}`);
    runInstaller(
      'micromamba',
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      `code-server=${CODE_SERVER_VERSION}`,
    );
  }
  // The package's own wrapper splits arguments at spaces, and takes whichever Node.js is on the PATH.
  return [join(prefix, 'bin/node'), entry];
}

export function requireCodeServer(): Command {
  const command = findCodeServer();
  if (!command)
    throw new Error('This needs code-server. Put code-server, or micromamba to install it with, on the PATH.');
  return command;
}

export function requireChromium(): string {
  return process.env.CHROMIUM ?? requireProgram(CHROMIUM_NAMES, ['chromium', 'fonts-dejavu-core']);
}

export function requireXmllint(): string {
  return requireProgram(['xmllint'], ['libxml2-utils']);
}

/**
 * Returns the path of the first of `names` on the PATH. If there is none, installs `debianPackages` when running as
 * root with apt-get, and otherwise throws.
 */
export function requireProgram(names: string[], debianPackages: string[]): string {
  const findProgram = (): string | undefined => names.map(findOnPath).find(Boolean);
  if (!findProgram() && process.getuid?.() === 0 && findOnPath('apt-get')) {
    console.log(`Installing ${debianPackages.join(', ')}`);
    runInstaller('apt-get', 'update');
    runInstaller('apt-get', 'install', '--yes', '--no-install-recommends', ...debianPackages);
  }
  const program = findProgram();
  if (!program)
    throw new Error(`${names[0]} is not on the PATH. On Debian: sudo apt-get install ${debianPackages.join(' ')}`);
  return program;
}

function runInstaller(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
