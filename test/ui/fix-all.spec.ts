import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createScratchDirectory } from '../../scripts/editor/scratch.ts';
import { test } from './fixtures.ts';

const BOOK = '<book>\n  <title/>\n  <description/>\n</book>\n';
const MISSPELT_BOOK = BOOK.replace('description', 'descritpion');

test('fix all in the workspace shows a preview, and one undo reverts every file', async ({ openWorkspace }) => {
  const directory = createScratchDirectory();
  mkdirSync(join(directory, 'books'));
  for (let index = 0; index < 300; index++) writeFileSync(join(directory, 'books', `${index}.xml`), BOOK);
  for (const name of ['first.xml', 'second.xml']) writeFileSync(join(directory, name), MISSPELT_BOOK);
  const workbench = await openWorkspace(directory);
  const { page } = workbench;
  const problemsItem = page.locator('.statusbar-item[id="status.problems"]');

  await workbench.openFile('first.xml');
  await expect(page.locator('.squiggly-warning')).toBeVisible();
  await page.locator('.view-line').getByText('descritpion').click();
  const action = page.locator('.action-widget .monaco-list-row', {
    hasText: 'Fix all book/descritpion in the workspace (2 files)',
  });
  // Right after a cursor move, the manual request can come back empty.
  await expect(async () => {
    await page.keyboard.press('Control+.');
    await expect(action).toBeVisible({ timeout: 3000 });
  }).toPass();
  await action.click({ force: true });

  const preview = page.locator('.bulk-edit-panel');
  await expect(preview).toContainText(/first\.xml.*description.*second\.xml.*description/);

  await preview.getByRole('button', { name: 'Apply' }).click();
  await expect(problemsItem).toHaveAccessibleName(/No Problems/);

  await page.locator('.editor-instance .view-line').getByText('description').click();
  await page.keyboard.press('Control+Z');
  await expect(problemsItem).toHaveAccessibleName(/Warnings: 2/);
});
