import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import { createWorkspace, test } from './fixtures.ts';

test('the Overview leads to outliers and to representatives, also by keyboard', async ({ sample }) => {
  await sample.runCommand('XRep: Show Overview');
  await expect(sample.panel.getByRole('heading')).toHaveText('92 XML files of 5 kinds');
  const tiles = sample.panel.getByRole('group', { name: 'Kinds by size' });

  await tiles.getByRole('button', { name: /^2 outliers in weapon/ }).click();
  await expect(sample.choices).toHaveCount(2);
  await sample.page.keyboard.press('Escape');

  await tiles.getByRole('button', { name: /^quest.* · 12 files/ }).press('Enter');
  await expect(sample.panel.getByRole('tree', { name: /^Representative of quest/ })).toBeFocused();
  await sample.page.keyboard.press('ArrowDown');
  await expect(sample.panel.getByRole('treeitem', { selected: true })).toHaveAccessibleName(/^quest,/);
});

test('switching granularity makes variants the clusters', async ({ sample }) => {
  await sample.openFile('weapons/longbow.xml');
  await expect(sample.statusItem).toContainText('40 files');
  await sample.runCommand('XRep: Show Overview');

  for (const [granularity, variantTileCount, size] of [
    ['Variants', 3, 12],
    ['Kinds', 0, 40],
  ] as const) {
    await sample.panel.getByRole('button', { name: granularity, exact: true }).click();
    await expect(sample.panel.locator('.tile .tile > [title^=weapon]')).toHaveCount(variantTileCount);
    await sample.page.locator('.view-lines').click();
    await expect(sample.statusItem).toContainText(`${size} files`);
  }
});

test('hundreds of kinds are grouped and can be filtered, and search finds a key under a wildcard', async ({
  openWorkspace,
}) => {
  const files: Record<string, string> = {};
  for (let index = 0; index < 240; index++) {
    const kind = index >> 1;
    const name =
      createHash('sha1').update(String(kind)).digest('hex').replace(/\d/g, '').slice(0, 8).padEnd(8, 'x') + kind;
    files[`${kind % 2 ? 'core' : 'mods'}/${kind}/${index}.xml`] = `<${name}><${name}Part/></${name}>`;
  }
  for (let index = 0; index < 60; index++) {
    const keys = ['open', 'close', 'save', 'quit', 'help'].map(
      (word) => `<${word}_${index >> 1}_label>x</${word}_${index >> 1}_label>`,
    );
    files[`lang/${index % 2 ? 'de' : 'en'}/table${index >> 1}.xml`] = `<table>\n${keys.join('\n')}\n</table>`;
  }
  const window = await openWorkspace(createWorkspace(files));
  const { panel } = window;
  await window.activityIcon.click();
  await expect(window.rows.first()).toHaveText(/table.*60 files/);
  await window.runCommand('XRep: Filter Clusters…');
  await window.page.locator('.quick-input-box input').fill('mods/42/');
  await window.page.keyboard.press('Enter');
  await expect(window.rows).toHaveText([/42.*2 files/]);

  await window.runCommand('XRep: Show Overview');
  await panel.getByRole('button', { name: /^Open core\/ · \d+ kinds/ }).click();
  await expect(panel.getByRole('navigation')).toHaveText(/All kinds.*core\//);
  await expect(panel.locator('.tile-button').first()).toBeFocused();
  await panel.getByRole('textbox').fill('<table>');
  await expect(panel.locator('.tile')).toHaveCount(1);
  await panel.locator('.tile-button').click();

  await panel.getByRole('textbox', { name: 'Find a name' }).fill('<save_7_label>');
  await expect(panel.getByRole('treeitem', { selected: true })).toHaveAccessibleName(/^\*, any name/);
  const matchingFiles = panel.getByRole('list', { name: 'Files with save_7_label' }).getByRole('button');
  await expect(matchingFiles).toHaveText([/table7.xml de/, /table7.xml en/]);
  await matchingFiles.last().click();
  await expect(window.page.locator('.line-numbers.active-line-number')).toHaveText('4');
});
