/** Retakes the images in media/screenshots from the packaged extension, on the sample workspace. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { launchBrowser } from './editor/browser.ts';
import { startCodeServer } from './editor/code-server.ts';
import { requireProgram } from './editor/programs.ts';
import { copySample } from './editor/scratch.ts';
import { openWindow, type Workbench } from './editor/workbench.ts';
import { ROOT, runScript } from './script.ts';
import { buildVsix, VSIX } from './vsix.ts';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.cursorBlinking': 'solid',
  'editor.fontSize': 13,
  'editor.minimap.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.layoutControl.enabled': false,
};
const TIMEOUT_MS = 90_000;

/** The region to capture; undefined for the whole window. */
type Clip = { x: number; y: number; width: number; height: number } | undefined;

/** By image name: the function that brings the window into the state to capture. */
const SCENES = { finding: showFinding, explorer: showExplorer, overview: showOverview };

runScript(async () => {
  const pngquant = requireProgram(['pngquant'], ['pngquant']);
  await buildVsix();
  const server = await startCodeServer({ vsix: VSIX, settings: SETTINGS });
  const browser = await launchBrowser();
  const window = await openWindow(browser, server, copySample());
  window.page.setDefaultTimeout(TIMEOUT_MS);
  for (const [name, showScene] of Object.entries(SCENES)) {
    const clip = await showScene(window);
    await window.page.mouse.move(0, 0);
    const input = await window.page.screenshot({ clip, animations: 'disabled' });
    const outputPath = join(ROOT, `media/screenshots/${name}.png`);
    execFileSync(pngquant, ['--nofs', '--force', '--output', outputPath, '-'], { input });
  }
  await browser.close();
  server.stop();
});

async function showFinding(window: Workbench): Promise<Clip> {
  const { page } = window;
  await window.openFile('weapons/rapier.xml');
  await page.locator('.codelens-decoration a', { hasText: 'variant' }).waitFor();
  await page.locator('.squiggly-warning').first().waitFor();
  await window.runCommand('Go to Next Problem (Error, Warning, Info)');
  await page.locator('.marker-widget').waitFor();
  const { x, y } = (await page.locator('.editor-group-container').boundingBox())!;
  return { x, y, width: 860, height: 348 };
}

async function showExplorer(window: Workbench): Promise<Clip> {
  await window.runCommand('View: Close All Editors');
  await window.showClusters();
  // VS Code drops a pending CodeLens update when the editor loses the focus.
  await window.openFile('weapons/rapier.xml');
  await window.page.locator('.codelens-decoration a', { hasText: 'variant' }).waitFor();
  await window.openRepresentative('weapons/rapier.xml');
  await window.getRow('rapier.xml').waitFor();
  await window.rows.first().hover();
  await window.page.getByRole('button', { name: 'Collapse All' }).click();
  await window.expandRow(window.outlierRows.filter({ hasText: '<catagory>' }));
  await window.outlierRows.filter({ hasText: 'rapier.xml' }).click();
  return undefined;
}

async function showOverview(window: Workbench): Promise<Clip> {
  await window.runCommand('View: Close All Editor Groups');
  await window.runCommand('XRep: Show Overview');
  await window.panel.getByRole('button', { name: 'Variants', exact: true }).click();
  await window.panel.locator('.tile .tile .thumbnail').first().waitFor();
  return (await window.page.locator('iframe.webview.ready').boundingBox()) ?? undefined;
}
