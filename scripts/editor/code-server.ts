import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { requireCodeServer } from './programs.ts';

/** Disables network access, the welcome page and chat. */
const DEFAULT_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

export interface CodeServerOptions {
  vsix?: string;
  settings?: Record<string, unknown>;
  /** Opens workspaces in Restricted Mode. */
  untrusted?: boolean;
}

export interface CodeServer {
  /** Directory of the user data, logs and installed extensions. */
  profile: string;
  /** Returns the URL of a window on `target`, a directory or `.code-workspace` file. `payload` holds command-line flags. */
  createWindowUrl(target?: string, payload?: [name: string, value: string][]): string;
  /** Returns the `vscode-remote:` URI of `path`. */
  toRemoteUri(path: string): string;
  stop(): void;
}

/** Starts VS Code as a server on a free port of 127.0.0.1, with a temporary profile. */
export async function startCodeServer({ vsix, settings, untrusted }: CodeServerOptions = {}): Promise<CodeServer> {
  const [program, ...entry] = requireCodeServer();
  const profile = mkdtempSync(join(tmpdir(), 'xrep-editor-'));
  mkdirSync(join(profile, 'User'));
  writeFileSync(join(profile, 'User/settings.json'), JSON.stringify({ ...DEFAULT_SETTINGS, ...settings }));
  writeFileSync(join(profile, 'config.yaml'), 'auth: none\n');

  const args = [
    ...entry,
    '--config',
    join(profile, 'config.yaml'),
    '--user-data-dir',
    profile,
    '--extensions-dir',
    join(profile, 'extensions'),
  ];
  // VSCODE_IPC_HOOK_CLI would forward the command to a running editor, and PORT would override --bind-addr.
  const env = {
    ...process.env,
    VSCODE_IPC_HOOK_CLI: undefined,
    PORT: undefined,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: profile,
  };
  if (vsix) execFileSync(program, [...args, '--install-extension', vsix], { env });

  const flags = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'];
  if (!untrusted) flags.push('--disable-workspace-trust');
  const child = spawn(program, [...args, ...flags, '--bind-addr', '127.0.0.1:0'], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stop = registerShutdown(child, profile);
  const host = await waitForListeningHost(child);

  return {
    profile,
    stop,
    toRemoteUri: (path) => `vscode-remote://${host}${encodeURI(path)}`,
    createWindowUrl(target, payload = []) {
      const query = new URLSearchParams(
        target ? { [target.endsWith('.code-workspace') ? 'workspace' : 'folder']: target } : { ew: 'true' },
      );
      if (payload.length > 0) query.set('payload', JSON.stringify(payload));
      return `http://${host}/?${query}`;
    },
  };
}

function registerShutdown(child: ChildProcess, profile: string): () => void {
  const handleInterrupt = (): never => process.exit(130);
  const stop = (): void => {
    process.off('exit', stop).off('SIGINT', handleInterrupt).off('SIGTERM', handleInterrupt);
    // The negative id is the process group, which holds the extension hosts and language servers too.
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', stop).on('SIGINT', handleInterrupt).on('SIGTERM', handleInterrupt);
  return stop;
}

function waitForListeningHost(child: ChildProcess): Promise<string> {
  const output: string[] = [];
  return new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input: input! }).on('line', (line) => {
        output.push(line);
        const host = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
        if (host) resolve(host);
      });
    }
    child.on('error', reject).on('exit', () => reject(new Error(`code-server stopped:\n${output.join('\n')}`)));
  });
}
