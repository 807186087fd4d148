import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base, type Browser, type TestInfo } from '@playwright/test';
import { launchBrowser } from '../../scripts/editor/browser.ts';
import { type CodeServer, startCodeServer } from '../../scripts/editor/code-server.ts';
import { copySample, createScratchDirectory } from '../../scripts/editor/scratch.ts';
import { openWindow, type Workbench } from '../../scripts/editor/workbench.ts';
import { VSIX } from '../../scripts/vsix.ts';

const SETTINGS = { 'editor.minimap.enabled': false };

interface WorkerFixtures {
  browser: Browser;
  server: CodeServer;
  sampleWindow: Workbench;
}

interface TestFixtures {
  /** A window on a copy of test/sample, with no editor open. Tests share it, because a window takes seconds to load. */
  sample: Workbench;
  /** Opens a window on `target` that is closed after the test. */
  openWorkspace(target?: string, options?: { server?: CodeServer; extensionDirectory?: string }): Promise<Workbench>;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  browser: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const browser = await launchBrowser();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  server: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const server = await startCodeServer({ vsix: VSIX, settings: SETTINGS });
      await use(server);
      server.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  sampleWindow: [
    async ({ browser, server }, use) => {
      await use(await openWindow(browser, server, copySample()));
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  sample: async ({ sampleWindow }, use, info) => {
    await use(sampleWindow);
    if (!(await saveFailureScreenshot(sampleWindow, info)))
      await sampleWindow.runCommand('View: Close All Editor Groups');
  },

  openWorkspace: async ({ browser, server: sharedServer }, use, info) => {
    const windows: Workbench[] = [];
    await use(async (target, { server = sharedServer, extensionDirectory } = {}) => {
      windows.push(await openWindow(browser, server, target, extensionDirectory));
      return windows.at(-1)!;
    });
    for (const window of windows) {
      await saveFailureScreenshot(window, info);
      await window.page.close();
    }
  },
});

/** Writes `files`, by relative path, to a new temporary directory, and returns its path. */
export function createWorkspace(files: Record<string, string>): string {
  const directory = createScratchDirectory();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  return directory;
}

/** Returns whether the test has failed. */
async function saveFailureScreenshot({ page }: Workbench, info: TestInfo): Promise<boolean> {
  const hasFailed = info.status !== info.expectedStatus;
  if (hasFailed) await page.screenshot({ path: info.outputPath('failure.png') });
  return hasFailed;
}
