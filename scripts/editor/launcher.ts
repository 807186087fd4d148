#!/usr/bin/env node
/** Replaces VS Code's executable for @vscode/test-electron, and runs the suite in code-server. */

import { parseArgs } from 'node:util';
import { runScript } from '../script.ts';
import { launchBrowser } from './browser.ts';
import { startCodeServer } from './code-server.ts';

const SUITE_TIMEOUT_MS = 600_000;
const PATH_FLAGS = ['extensionDevelopmentPath', 'extensionTestsPath'];
const IGNORED_LOG_PATTERN =
  /^(Resolv\w+ connection token|Creating a socket|\[reconnection-grace-time|\[Service Worker|\w+ (fetching )?additional)/;

runScript(async () => {
  const { values, positionals } = parseArgs({ strict: false });
  const server = await startCodeServer();
  const browser = await launchBrowser();
  const page = await browser.newPage();

  const exitCode = new Promise<number>((resolve, reject) => {
    setTimeout(
      () => reject(new Error(`The editor suite timed out after ${SUITE_TIMEOUT_MS} ms.`)),
      SUITE_TIMEOUT_MS,
    ).unref();
    page.on('crash', () => reject(new Error('The browser crashed.')));
    // In a browser, VS Code reports a test run through these two functions.
    Promise.all([
      page.exposeFunction('codeAutomationExit', resolve),
      page.exposeFunction('codeAutomationLog', (_level: string, parts: unknown[]) => {
        if (!IGNORED_LOG_PATTERN.test(String(parts[0]))) console.log(...parts);
      }),
    ])
      .then(() =>
        page.goto(
          server.createWindowUrl(
            positionals[0],
            PATH_FLAGS.map((flag) => [flag, server.toRemoteUri(String(values[flag]))]),
          ),
        ),
      )
      .catch(reject);
  });

  process.exitCode = (await exitCode) === 0 ? 0 : 1;
  await browser.close();
  server.stop();
});
