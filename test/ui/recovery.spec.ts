import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import manifest from '../../package.json' with { type: 'json' };
import type { CodeServer } from '../../scripts/editor/code-server.ts';
import { test } from './fixtures.ts';

function getServerModulePath({ profile }: CodeServer): string {
  return join(profile, 'extensions', `${manifest.publisher}.${manifest.name}-${manifest.version}`, 'dist/server.js');
}

/** The module path contains this run's temporary profile, so only processes that this run started match. */
function findServerProcessIds(server: CodeServer): number[] {
  return spawnSync('pgrep', ['-f', getServerModulePath(server)], { encoding: 'utf8' })
    .stdout.split('\n')
    .filter(Boolean)
    .map(Number);
}

test('a crashed server is restarted without a notification', async ({ sample, server }) => {
  await sample.openFile('recipes/rope.xml');
  await expect(sample.statusItem).toHaveText(/recipe/);
  const processIds = findServerProcessIds(server);
  expect(processIds).not.toEqual([]);
  for (const id of processIds) process.kill(id, 'SIGKILL');

  await sample.openRepresentative('quests/the-old-mine.xml');
  await expect(sample.page.locator('.squiggly-warning').first()).toBeVisible();
  await expect(await sample.showNotifications()).toHaveCount(0);
  await sample.page.keyboard.press('Escape');
});

test('a server that cannot start is reported once, and can be restarted', async ({ sample, server }) => {
  await sample.showClusters();
  await expect(sample.rows.first()).toBeVisible();
  const modulePath = getServerModulePath(server);
  const originalContent = readFileSync(modulePath);
  try {
    writeFileSync(modulePath, 'throw new Error("The test broke this server.");');
    await sample.runCommand('XRep: Restart Server');
    await expect(sample.page.locator('.sidebar')).toContainText('XRep has stopped');
    await sample.runCommand('XRep: Show Log');
    await expect(sample.page.locator('.panel .view-lines')).toContainText('[error]');
    await sample.runCommand('View: Toggle Panel Visibility');
  } finally {
    writeFileSync(modulePath, originalContent);
  }
  const notifications = await sample.showNotifications();
  await expect(notifications).toHaveText([/XRep is not checking/]);
  await notifications.getByRole('button', { name: 'Restart' }).click();
  await expect(sample.rows.first()).toHaveText(/weapon/);
});
