import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { findCodeServer, findOnPath } from './editor/programs.ts';
import { createScratchDirectory, copySample } from './editor/scratch.ts';
import { ROOT, runScript } from './script.ts';

runScript(async () => {
  const outdir = join(ROOT, 'out/editor');
  const entryPoints = ['test/editor/index.ts', 'test/editor/*.test.ts'];
  await build({ entryPoints, outdir, bundle: true, platform: 'node', external: ['vscode', 'mocha'] });

  const inCodeServer = !findOnPath('code') && findCodeServer();
  const passedMarker = join(createScratchDirectory(), 'passed');
  await runTests({
    // Without a path, the library downloads desktop VS Code.
    vscodeExecutablePath: inCodeServer ? join(import.meta.dirname, 'editor/launcher.ts') : undefined,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: join(outdir, 'index.js'),
    extensionTestsEnv: { XREP_PASSED_MARKER: passedMarker },
    launchArgs: [copySample()],
  });
  // VS Code exits with 0 even when the extension host crashes during the suite.
  if (!existsSync(passedMarker)) throw new Error('The editor suite exited without writing XREP_PASSED_MARKER.');
});
