import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createScratchDirectory } from '../../scripts/editor/scratch.ts';
import { createWorkspace, test } from './fixtures.ts';

test('the view lists kinds, variants, outliers and files', async ({ sample }) => {
  await sample.showClusters();
  await expect(sample.rows.first()).toHaveText(/weapon.*40 files/);
  await expect(sample.getRow('Unclustered')).toHaveText(/1 file/);
  await sample.expandRow(sample.rows.first());
  await sample.expandRow(sample.getRow('Variants'));
  await expect(sample.rows.filter({ hasText: /ranged.*12 files/ })).toBeVisible();
  await sample.expandRow(sample.getRow('Outliers').first());
  await expect(sample.getRow('rapier.xml').first()).toHaveText(/0\.\d\d · 1 finding/);
  await sample.getRow('rapier.xml').first().click();
  await expect(sample.activeTab).toContainText('rapier.xml');
  await expect(sample.page.locator('.squiggly-warning').first()).toBeVisible();

  await sample.rows.first().click();
  await expect(sample.panel.getByRole('tree', { name: /^Representative of weapon/ })).toBeVisible();
});

test('the view reveals the active file, but does not open itself to do so', async ({ sample }) => {
  await sample.runCommand('View: Show Explorer');
  await sample.openFile('recipes/rope.xml');
  await expect(sample.statusItem).toHaveText(/recipe/);
  await expect(sample.rows.first()).toBeHidden();
  await sample.activityIcon.click();
  await expect(sample.getRow('rope.xml')).toHaveAttribute('aria-selected', 'true');
  await sample.openFile('game.xml');
  await expect(sample.getRow('game.xml')).toHaveAttribute('aria-selected', 'true');
  await expect(sample.statusItem).toHaveText(/Unclustered/);
});

test("a cluster's menu acts on that cluster, whatever file is open", async ({ sample }) => {
  await sample.openFile('game.xml');
  await sample.showClusters();
  await sample.page.getByRole('button', { name: 'Collapse All' }).click();
  await sample.runMenuItem(sample.getRow('quest'), 'Open Representative as XML');
  await expect(sample.activeTab).toContainText('quest (representative).xml');
  await expect(sample.page.locator('.view-lines')).toContainText('<steps>');
});

test('Export Schema writes an XSD, and a new file is saved beside its cluster', async ({ openWorkspace }) => {
  const directory = createWorkspace({ 'a.xml': '<book><title/></book>', 'b.xml': '<book><title/></book>' });
  const window = await openWorkspace(directory);
  await window.openFile('a.xml');
  await expect(window.statusItem).toHaveText(/book/);
  await window.runCommand('XRep: Export Schema…');
  await expect(window.page.locator('.quick-input-box input')).toHaveValue(join(directory, 'book.xsd'));
  await window.page.getByRole('button', { name: 'OK', exact: true }).click();
  await expect(window.activeTab).toContainText('book.xsd');
  expect(readFileSync(join(directory, 'book.xsd'), 'utf8')).toContain('name="title"');

  await window.openFile('a.xml');
  await window.runCommand('XRep: New File from Representative');
  await expect(window.activeTab).toContainText('new.xml');
  await expect(window.statusItem).toHaveText(/book/);
  await window.page.keyboard.press('ControlOrMeta+S');
  await expect(() => expect(readFileSync(join(directory, 'new.xml'), 'utf8')).toContain('<title')).toPass({
    timeout: 75_000,
  });
});

test('similar files are listed, most similar first', async ({ sample }) => {
  await sample.openFile('screens/compass.xml');
  await expect(sample.statusItem).toBeVisible();
  await sample.runCommand('XRep: Find Structurally Similar Files');
  await expect(sample.choices.first()).toHaveText(/(health-bar|quick-slots)\.xml.*distance 0\.00/);
  await sample.getChoice('health-bar.xml').click();
  await expect(sample.activeTab).toContainText('health-bar.xml');
});

test('a long list is split into ranges, and names that look like markup stay text', async ({ openWorkspace }) => {
  const directory = createScratchDirectory();
  const markupName = '<img src=x> $(bug) [a](b).xml';
  for (let index = 0; index < 450; index++)
    writeFileSync(join(directory, `${index}.xml`), '<book><title/><author/><constructor/></book>');
  writeFileSync(join(directory, markupName), '<book><title/><author/><constructor/><__proto__/></book>');
  writeFileSync(join(directory, 'empty.xml'), '');

  const window = await openWorkspace(directory);
  await window.activityIcon.click();
  await window.expandRow(window.getRow('Skipped'));
  await expect(window.getRow('empty.xml')).toBeVisible();
  await window.rows.first().click();
  await window.panel.getByRole('list', { name: 'Farthest' }).getByText(markupName).click();
  await expect(window.panel.getByRole('heading', { name: markupName })).toBeVisible();
  await expect(window.panel.getByRole('treeitem', { name: /^__proto__,/ })).toBeVisible();
  await expect(window.rows.filter({ hasText: '<img src=x>' }).last()).toHaveAttribute('aria-level', '3');
});
