import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { startCodeServer } from './editor/code-server.ts';
import { findCodeServer, findOnPath } from './editor/programs.ts';
import { ROOT, runScript, SAMPLE } from './script.ts';
import { buildVsix, VSIX } from './vsix.ts';

runScript(async () => {
  const [directoryArgument] = process.argv.slice(2);
  // npm runs scripts in the project root; INIT_CWD is the caller's working directory.
  const directory = directoryArgument ? resolve(process.env.INIT_CWD ?? '.', directoryArgument) : SAMPLE;
  if (!existsSync(directory)) throw new Error(`Directory ${directory} does not exist.`);
  const files = directoryArgument ? [] : [join(SAMPLE, 'weapons/rapier.xml')];

  const desktopExecutable = findOnPath('code');
  if (!desktopExecutable && findCodeServer()) await serveInBrowser(directory, files);
  else openDesktop(desktopExecutable ?? (await downloadAndUnzipVSCode()), directory, files);
});

function openDesktop(program: string, directory: string, files: string[]): void {
  const args = [`--extensionDevelopmentPath=${ROOT}`, directory, ...files];
  // On Windows, `code` is a batch file, which only a shell can run.
  const { status, error } =
    process.platform === 'win32'
      ? spawnSync([program, ...args].map((argument) => `"${argument}"`).join(' '), { stdio: 'inherit', shell: true })
      : spawnSync(program, args, { stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

async function serveInBrowser(directory: string, files: string[]): Promise<void> {
  await buildVsix();
  const server = await startCodeServer({ vsix: VSIX });
  const address = server.createWindowUrl(
    directory,
    files.map((file) => ['openFile', server.toRemoteUri(file)]),
  );
  console.log(`\nVS Code with XRep is at\n\n  ${address}\n\nPress Ctrl+C to stop it.`);
}
