import { expect, type Locator } from '@playwright/test';
import type { Workbench } from '../../scripts/editor/workbench.ts';
import { test } from './fixtures.ts';

function getNode({ panel }: Workbench, name: string): Locator {
  return panel.getByRole('treeitem', { name: new RegExp(`^${name},`) }).first();
}

function getTitle({ panel }: Workbench): Locator {
  return panel.getByRole('heading', { level: 1 });
}

async function getWidth(locator: Locator): Promise<number> {
  return (await locator.boundingBox())!.width;
}

test('the CodeLens opens the tree, with attributes, repetition and shares', async ({ sample }) => {
  await sample.openFile('quests/salt-for-winter.xml');
  await sample.page.locator('.codelens-decoration a').first().click();
  await expect(getTitle(sample)).toHaveText(/quest/);
  await expect(getNode(sample, 'step')).toHaveAccessibleName(/repeats, in 12 of 12 files/);
  await expect(getNode(sample, '@npc')).toHaveText(/100%/);
  await expect(sample.panel.getByRole('img', { name: /Histogram.*This file is at/ })).toBeVisible();
});

test('the overlay explains the distance, and leads to the element', async ({ sample }) => {
  await sample.openRepresentative('weapons/rapier.xml');
  await expect(getNode(sample, 'name')).toHaveAccessibleName(/Shared$/);
  await expect(getNode(sample, 'category')).toHaveAccessibleName(/Missing here$/);
  await expect(getNode(sample, 'catagory')).toHaveAccessibleName(/Only here$/);
  await expect(sample.panel.getByRole('region', { name: 'Differences' })).toContainText(
    /typical.*Variant: with <melee>.*= 1 − \d+ \/ \d+ paths/,
  );
  await getNode(sample, 'catagory').click();
  await expect(sample.page.locator('.line-numbers.active-line-number')).toHaveText('4');
});

test('the overlay and the status item follow unsaved text, and agree during an unclosed tag', async ({ sample }) => {
  await sample.openRepresentative('recipes/rope.xml');
  await expect(sample.statusItem).toHaveText(/recipe · 9 files · 0\.00, typical/);
  await sample.page.locator('.view-line', { hasText: '</ingredients>' }).click();
  await sample.page.keyboard.press('End');
  await sample.page.keyboard.insertText('<tool/>');
  await expect(getNode(sample, 'tool')).toHaveAccessibleName(/Only here$/);
  await expect(sample.statusItem).toHaveText(/farther than/);
  const [distance] = /0\.\d\d/.exec(await sample.statusItem.innerText())!;
  await sample.page.keyboard.insertText('<unclosed>');
  // VS Code drops a pending CodeLens update when the editor loses the focus.
  await expect(sample.page.locator('.codelens-decoration')).toContainText(distance);
  await sample.panel.getByRole('textbox').fill('tool');
  await expect(sample.panel.getByRole('status')).toHaveText('1 of 1');
  await expect(sample.panel.locator('.distance strong')).toHaveText(distance);
  await sample.page.locator('.view-line', { hasText: '</ingredients>' }).click();
  await sample.runCommand('File: Revert File');
  await expect(getNode(sample, 'tool')).toBeHidden();
});

test('a node lists the members that lack it', async ({ sample }) => {
  await sample.openRepresentative('creatures/ash-wolf.xml');
  await getNode(sample, 'health').click();
  await sample.panel
    .getByRole('list', { name: 'Without it' })
    .getByRole('button', { name: /bog-troll/ })
    .click();
  await expect(sample.activeTab).toContainText('bog-troll.xml');
  await expect(getNode(sample, 'health')).toHaveAccessibleName(/Missing here$/);
});

test('the panel follows the editor, except while it is pinned', async ({ sample }) => {
  await sample.openRepresentative('recipes/rope.xml');
  await sample.openFile('screens/map.xml');
  for (const root of ['window', 'dialog', 'overlay'])
    await expect(getNode(sample, root)).toHaveAttribute('aria-level', '1');
  await sample.openFile('creatures/ash-wolf.xml');
  await expect(getTitle(sample)).toHaveText(/creature/);

  await sample.panel.getByRole('button', { name: /^Pin/ }).click();
  await expect(sample.panel.getByRole('button', { name: /^Pin/, pressed: true })).toBeVisible();
  await sample.page.locator('.view-lines').click();
  await sample.openFile('recipes/rope.xml');
  await expect(sample.statusItem).toHaveText(/recipe/);
  // The panel handles this query after any update that the change of editor would have caused.
  await sample.panel.getByRole('textbox', { name: 'Find a name' }).fill('health');
  await expect(sample.panel.getByRole('list', { name: 'Without it' })).toContainText('bog-troll.xml');

  await sample.panel.getByRole('button', { name: /^Pin/ }).click();
  await expect(getTitle(sample)).toHaveText(/recipe/);
  await expect(sample.panel.getByRole('heading', { name: 'rope.xml' })).toBeVisible();
});

test('a node shows its values, and a value leads to its files', async ({ sample }) => {
  await sample.openRepresentative('weapons/iron-sword.xml');
  await getNode(sample, 'durability').click();
  await expect(sample.panel.getByRole('region', { name: 'Selected node' })).toContainText(/Integers from \d+ to \d+/);
  await getNode(sample, 'category').click();
  await sample.panel
    .getByRole('list', { name: 'Values' })
    .getByRole('button', { name: /^ranged \d+ files/ })
    .click();
  await sample.getChoice(/bow\.xml$/).click();
  await expect(sample.activeTab).toContainText('bow.xml');
  await expect(sample.page.locator('.line-numbers.active-line-number')).toHaveText('4');
});

test('the slider runs from the common core to the merge tree, and search finds what it hides', async ({ sample }) => {
  await sample.openRepresentative('weapons/iron-sword.xml');
  const slider = sample.panel.getByRole('slider');
  await slider.press('End');
  await expect(getNode(sample, 'weapon')).toBeAttached();
  await expect(getNode(sample, 'catagory')).toBeAttached();
  await slider.press('Home');
  await expect(getNode(sample, 'name')).toBeAttached();
  await expect(getNode(sample, 'category')).not.toBeAttached();

  await sample.panel.getByRole('textbox', { name: 'Find a name' }).fill('cooldown');
  await expect(getNode(sample, 'cooldown')).toHaveAttribute('aria-selected', 'true');
  await expect(getNode(sample, 'cooldown')).toBeInViewport();
  await expect(sample.panel.getByRole('status')).toHaveText('1 of 1');
});

test('the tree works by keyboard', async ({ sample }) => {
  await sample.openRepresentative('recipes/rope.xml');
  const tree = sample.panel.getByRole('tree');
  const pressKey = async (key: string, expectedName: string): Promise<void> => {
    await tree.press(key);
    const active = tree.locator(`#${await tree.getAttribute('aria-activedescendant')}`);
    await expect(active).toHaveAccessibleName(new RegExp(`^${expectedName},`));
  };
  await pressKey('End', 'seconds');
  await pressKey('ArrowUp', '@count');
  await pressKey('ArrowLeft', 'result');
  await pressKey('Home', 'recipe');
  await pressKey('ArrowLeft', 'recipe');
  await expect(sample.panel.getByRole('treeitem')).toHaveCount(1);
  await pressKey('ArrowRight', 'recipe');
  await pressKey('ArrowRight', '@id');
});

test('the tree pans, zooms, fits and collapses', async ({ sample }) => {
  await sample.openRepresentative('recipes/rope.xml');
  const root = getNode(sample, 'recipe');
  const clickButton = (name: string): Promise<void> => sample.panel.getByRole('button', { name }).click();
  await clickButton('Fit');
  const fitted = (await root.boundingBox())!;

  await clickButton('Zoom Out');
  await expect.poll(() => getWidth(root)).toBeLessThan(fitted.width);
  await clickButton('Fit');
  await root.hover();
  await sample.page.mouse.down();
  await sample.page.mouse.move(fitted.x + 100, fitted.y + 100);
  await sample.page.mouse.up();
  await expect.poll(async () => (await root.boundingBox())!.y).toBeGreaterThan(fitted.y + 50);
  await clickButton('Fit');
  await expect.poll(() => root.boundingBox()).toEqual(fitted);

  await clickButton('Collapse All');
  await expect(getNode(sample, 'ingredient')).not.toBeAttached();
  await getNode(sample, 'ingredients').locator('..').getByTitle(/^Show/).click();
  await expect(getNode(sample, 'ingredient')).toBeAttached();
});

test('a comparison shows what separates two variants, and ends at the open file', async ({ sample }) => {
  await sample.openFile('recipes/rope.xml');
  await sample.showClusters();
  await sample.page.getByRole('button', { name: 'Collapse All' }).click();
  await sample.expandRow(sample.getRow('weapon'));
  await sample.expandRow(sample.getRow('Variants'));
  await sample.runMenuItem(sample.getRow(/ranged/), 'Compare Clusters…');
  await expect(sample.page.locator('.quick-input-title')).toHaveText(/Compare weapon.*ranged.* with/);
  await sample.getChoice(/weapon.*spell/).click();
  await expect(getNode(sample, 'ammo')).toHaveAccessibleName(
    /in 12 of 12 files, in 0 of 10 in .*, Only in this cluster$/,
  );
  await expect(getNode(sample, 'mana')).toHaveAccessibleName(/Only in the other$/);
  await expect(getNode(sample, 'stats')).toHaveAccessibleName(/Shared$/);
  await expect(sample.panel.getByRole('list', { name: 'What separates them' })).toContainText(/ranged.*100% · 0%/);
  await sample.panel.getByRole('button', { name: 'Stop Comparing' }).click();
  await expect(sample.panel.getByRole('heading', { name: 'rope.xml' })).toBeVisible();
});

test('a reload restores the panel, and a restored Overview is not opened twice', async ({ sample }) => {
  await sample.runCommand('XRep: Show Overview');
  await sample.panel.getByRole('heading').waitFor();
  await sample.openRepresentative('creatures/bog-troll.xml');
  await sample.panel.getByRole('slider').press('End');
  await getNode(sample, 'loot').click();
  await sample.panel.getByRole('tree').press('ArrowLeft');
  await expect(getNode(sample, 'loot')).toHaveAttribute('aria-expanded', 'false');

  await Promise.all([sample.page.waitForEvent('load'), sample.runCommand('Developer: Reload Window')]);
  await expect(getNode(sample, 'health')).toHaveAccessibleName(/Missing here$/, { timeout: 90_000 });
  await expect(getNode(sample, 'loot')).toHaveAttribute('aria-expanded', 'false');
  await expect(sample.panel.getByRole('slider')).toHaveAttribute('aria-valuetext', 'Everything');

  await sample.runCommand('XRep: Show Overview');
  await expect(sample.panel.getByRole('heading')).toHaveText(/5 kinds/);
  await expect(sample.page.locator('.tab', { hasText: 'XRep Overview' })).toHaveCount(1);
});
