/** Times the packaged extension in real VS Code: activation, a very large tree, and a very large cluster. */

import { statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { launchBrowser } from '../../../scripts/editor/browser.ts';
import { startCodeServer } from '../../../scripts/editor/code-server.ts';
import { copySample } from '../../../scripts/editor/scratch.ts';
import { openWindow, type Workbench } from '../../../scripts/editor/workbench.ts';
import { runScript } from '../../../scripts/script.ts';
import { buildVsix, VSIX } from '../../../scripts/vsix.ts';
import { printLatencies } from '../speed/measurement.ts';
import { measureClick, measureFrames } from './timing.ts';
import { createClusterWorkspace, createTreeWorkspace } from './workspaces.ts';

const RUN_COUNT = 5;
const FRAME_COUNT = 200;
const NODE_COUNT = 5000;
const FILE_COUNT = 50_000;
const INDEXING_TIMEOUT_MS = 120_000;

runScript(async () => {
  await buildVsix();
  const server = await startCodeServer({ vsix: VSIX });
  const browser = await launchBrowser();
  const withWindow = async <Result>(
    directory: string,
    measure: (workbench: Workbench) => Promise<Result>,
  ): Promise<Result> => {
    const workbench = await openWindow(browser, server, directory);
    const result = await measure(workbench);
    await workbench.page.close({ runBeforeUnload: true });
    return result;
  };

  console.log(`  size of the .vsix: ${Math.round(statSync(VSIX).size / 1024)} KB`);
  printLatencies(
    'Activation, from Show Running Extensions',
    await collectSamples(() => withWindow(copySample(), measureActivation)),
  );
  await withWindow(createTreeWorkspace(NODE_COUNT), measureLargeTree);
  await withWindow(createClusterWorkspace(FILE_COUNT), measureLargeCluster);
  await browser.close();
  server.stop();
});

async function collectSamples(measure: (runIndex: number) => Promise<number>): Promise<number[]> {
  const samples = [];
  for (let runIndex = 0; runIndex < RUN_COUNT; runIndex++) samples.push(await measure(runIndex));
  return samples;
}

async function measureActivation(workbench: Workbench): Promise<number> {
  await workbench.openFile('game.xml');
  await workbench.statusItem.waitFor();
  await workbench.runCommand('Developer: Show Running Extensions');
  const entry = workbench.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'XRep' });
  return Number(/(\d+)ms/.exec(await entry.locator('.activation-time').innerText())![1]);
}

async function measureLargeTree(workbench: Workbench): Promise<void> {
  const { panel } = workbench;
  const getRootNode = (name: string) => panel.locator(`.row[aria-label^="${name},"]`);
  await workbench.showClusters();
  for (const name of ['tiny', 'large']) {
    printLatencies(
      `New panel on ${name === 'tiny' ? 2 : NODE_COUNT} nodes`,
      await collectSamples(async () => {
        await workbench.runCommand('View: Close All Editors');
        return measureClick(workbench.getRow(name), getRootNode(name));
      }),
    );
  }
  printLatencies(
    `An open panel switches to ${NODE_COUNT} nodes`,
    await collectSamples(async () => {
      await measureClick(workbench.getRow('tiny'), getRootNode('tiny'));
      return measureClick(workbench.getRow('large'), getRootNode('large'));
    }),
  );
  printLatencies(
    'Expand All',
    await collectSamples(async () => {
      await measureClick(panel.getByLabel('Collapse All'), panel.locator('.toggle.collapsed'));
      return measureClick(panel.getByLabel('Expand All'), panel.locator('.row[aria-level="5"]'));
    }),
  );
  printLatencies(
    'A frame while scrolling, all expanded',
    await measureFrames(panel.getByRole('tree'), { deltaY: -30 }, FRAME_COUNT),
  );
  printLatencies(
    'A frame while zooming out, all expanded',
    await measureFrames(panel.getByRole('tree'), { deltaY: 1, ctrlKey: true }, FRAME_COUNT),
  );
}

async function measureLargeCluster(workbench: Workbench): Promise<void> {
  const kindRow = workbench.rows.first();
  const fileRows = workbench.rows.filter({ hasText: '.xml' });
  printLatencies(`Clusters view on ${FILE_COUNT} files, with start and indexing`, [
    await measureClick(workbench.activityIcon, kindRow),
  ]);
  await expect(kindRow).toContainText(FILE_COUNT.toLocaleString('en'));
  await expect(workbench.page.locator('.sidebar .message:visible')).toHaveCount(0, { timeout: INDEXING_TIMEOUT_MS });
  printLatencies('Expand the cluster', [
    await measureClick(kindRow.locator('.monaco-tl-twistie'), workbench.rows.nth(1)),
  ]);
  printLatencies('Show its representative', [await measureClick(kindRow, workbench.panel.getByRole('treeitem'))]);
  printLatencies('Open the Overview', [
    await measureClick(workbench.panel.getByLabel('Show Overview'), workbench.panel.locator('.tile')),
  ]);
  await workbench.runCommand('View: Close All Editors');
  printLatencies(
    'Open a file and reveal it in the view',
    await collectSamples(async (runIndex) => {
      const name = `record-${FILE_COUNT - 1 - runIndex * 9973}.xml`;
      const choice = await workbench.findInQuickOpen(name, name);
      return measureClick(choice, fileRows.filter({ hasText: name }));
    }),
  );
  printLatencies(
    'Find similar files',
    await collectSamples(async () => {
      const choice = await workbench.findInQuickOpen(
        '>XRep: Find Structurally',
        'XRep: Find Structurally Similar Files',
      );
      const durationMs = await measureClick(choice, workbench.choices.filter({ hasText: 'distance' }));
      await workbench.page.keyboard.press('Escape');
      return durationMs;
    }),
  );
}
