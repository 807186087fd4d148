import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createWorkspace, test } from './fixtures.ts';

function createBook(...names: string[]): string {
  return `<book>\n${names.map((name) => `  <${name}>x</${name}>\n`).join('')}</book>\n`;
}

test('the Outliers view groups identical findings, and fixes, accepts and disables them', async ({ openWorkspace }) => {
  const books = Array.from({ length: 200 }, (_, index) => [`${index}.xml`, createBook('title', 'author', 'publisher')]);
  const directory = createWorkspace({
    ...Object.fromEntries(books),
    'a.xml': createBook('titel', 'author', 'publisher'),
    'b.xml': createBook('titel', 'author', 'publisher'),
    'c.xml': createBook('title', 'auhtor', 'publisher'),
    'drafts/d.xml': createBook('title', 'author', 'pubilsher'),
    '.xrep.json': JSON.stringify({ overrides: [{ files: ['drafts/**'], rules: { 'misspelt-element': 'hint' } }] }),
  });
  const readText = (path: string): string => readFileSync(join(directory, path), 'utf8');
  const window = await openWorkspace(directory);
  const { page, outliersView } = window;
  const groupRows = window.outlierRows.and(page.locator('[aria-level="1"]'));
  const getGroupRow = (text: string) => groupRows.filter({ hasText: text });
  await window.activityIcon.click();
  await expect(groupRows).toHaveCount(2);
  await expect(outliersView).toContainText('3 findings · 1 hidden hint');

  await expect(getGroupRow('<titel>')).toHaveText(/^2× /);
  await window.expandRow(getGroupRow('<titel>'));
  await window.outlierRows.filter({ hasText: 'b.xml' }).click();
  await expect(window.activeTab).toContainText('b.xml');
  await expect(page.locator('.line-numbers.active-line-number')).toHaveText('2');

  await window.runMenuItem(getGroupRow('<titel>'), 'Fix All in Workspace');
  const preview = page.locator('.bulk-edit-panel');
  await expect(preview).toContainText('a.xml');
  await preview.getByRole('button', { name: 'Apply' }).click();
  await expect(page.locator('.tab.dirty')).toHaveCount(2);
  await window.runCommand('File: Save All');
  await expect(groupRows).toHaveText([/<auhtor>/]);
  expect([readText('a.xml'), readText('b.xml')]).toEqual([readText('0.xml'), readText('0.xml')]);

  await window.runMenuItem(getGroupRow('<auhtor>'), 'Accept Everywhere');
  await expect(outliersView).toContainText('No findings in the saved files. There are hints');
  expect(JSON.parse(readText('.xrep.json')).accepted).toEqual([{ rule: 'misspelt-element', key: 'book/auhtor' }]);

  await outliersView.getByRole('button', { name: 'Show Hints', exact: true }).click();
  await window.runMenuItem(getGroupRow('<pubilsher>'), 'Turn Off Rule in Project');
  await expect.poll(() => JSON.parse(readText('.xrep.json')).rules).toEqual({ 'misspelt-element': 'off' });
});
