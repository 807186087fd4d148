import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startCodeServer } from '../../scripts/editor/code-server.ts';
import { createScratchDirectory, copySample } from '../../scripts/editor/scratch.ts';
import { VSIX } from '../../scripts/vsix.ts';
import { createWorkspace, test } from './fixtures.ts';

test('the extension starts for XML under any extension, and not before', async ({ openWorkspace }) => {
  const createBook = (titleName: string): string => `<?xml version="1.0"?>\n<book><${titleName}/><author/></book>`;
  const books = Array.from({ length: 20 }, (_, index) => [`${index}.xml`, createBook('title')]);
  const files = { 'data.json': '{}', 'book.txt': createBook('title'), 'book.ptx': createBook('title') };
  const window = await openWorkspace(createWorkspace({ ...Object.fromEntries(books), ...files }));
  await window.openFile('data.json');
  await window.runCommand('Developer: Show Running Extensions');
  const runningExtensions = window.page.locator('.runtime-extensions-editor');
  await expect(runningExtensions).toContainText('JSON Language Features');
  await expect(runningExtensions).not.toContainText('XRep');

  // VS Code gives book.ptx the language `xml` by its first line. book.txt remains plain text.
  for (const path of ['book.ptx', 'book.txt']) {
    await window.openFile(path);
    await expect(window.statusItem).toHaveText(/book · 2\d files · 0\.00/);
    await expect(
      window.page.locator('.editor-actions').getByRole('button', { name: 'Show Representative' }),
    ).toBeVisible();
    await window.page.locator('.view-line', { hasText: '<book>' }).click();
    await window.page.keyboard.press('Home');
    for (let index = 0; index < '<book>'.length; index++) await window.page.keyboard.press('ArrowRight');
    await window.page.keyboard.insertText('<titel/>');
    await expect(window.statusItem).toHaveText(/farther than/);
    await window.runCommand('File: Revert File');
  }
});

test("a file in another extension's language xaml starts XRep, and window focus reveals an unwatched change", async ({
  openWorkspace,
}) => {
  const languages = [{ id: 'xaml', extensions: ['.markup'] }];
  const manifest = {
    name: 'xaml',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '*' },
    contributes: { languages },
  };
  const text = '<Window><Grid/></Window>';
  const directory = createWorkspace({ 'main.markup': text });
  // VS Code does not watch the target of a symbolic link.
  const linkedDirectory = createWorkspace({ 'a.xml': text, 'b.xml': text, 'c.xml': text });
  symlinkSync(linkedDirectory, join(directory, 'linked'), 'junction');
  const window = await openWorkspace(directory, {
    extensionDirectory: createWorkspace({ 'package.json': JSON.stringify(manifest) }),
  });
  await window.openFile('main.markup');
  await expect(window.statusItem).toHaveText(/Window.* · 3 files/);

  writeFileSync(join(linkedDirectory, 'd.xml'), text);
  // A headless page always has the focus, so the test overrides what VS Code reads.
  await expect(async () => {
    for (const hasFocus of [false, true]) {
      await window.page.evaluate(
        `document.hasFocus = () => ${hasFocus}; dispatchEvent(new Event('${hasFocus ? 'focus' : 'blur'}'))`,
      );
      await window.page.evaluate('new Promise((resolve) => setTimeout(resolve, 200))');
    }
    await expect(window.statusItem).toHaveText(/4 files/, { timeout: 5000 });
  }).toPass({ timeout: 60_000 });
});

test('with no folder, the view says so', async ({ openWorkspace }) => {
  const window = await openWorkspace();
  await window.activityIcon.click();
  await expect(window.page.locator('.sidebar')).toContainText('no folder is open');
});

test('the view explains an empty folder, then a single file, then shows their cluster', async ({ openWorkspace }) => {
  const directory = createScratchDirectory();
  const window = await openWorkspace(directory);
  const sidebar = window.page.locator('.sidebar');
  const addFile = async (name: string): Promise<void> => {
    writeFileSync(join(directory, name), '<book><title/></book>');
    await window.runCommand('XRep: Rescan Workspace');
  };
  await window.activityIcon.click();
  await expect(sidebar).toContainText('found no XML files');
  await addFile('first.xml');
  await expect(sidebar).toContainText('nothing to compare yet');
  await addFile('second.xml');
  await expect(window.rows).toHaveText([/book.*2 files/]);
});

test('the status bar and the panel reflect a file that is saved ill-formed, and a bad .xrep.json until its repair', async ({
  openWorkspace,
}) => {
  const books = Array.from({ length: 3 }, (_, index) => [`${index}.xml`, '<book><title/></book>']);
  const directory = createWorkspace({ ...Object.fromEntries(books), '.xrep.json': '{\n"rules": 1\n}' });
  const window = await openWorkspace(directory);
  const configItem = window.page.locator('.statusbar-item[id="xrep.xrep.configuration"]');
  await configItem.click();
  await expect(window.activeTab).toContainText('.xrep.json');
  await expect(window.page.locator('.line-numbers.active-line-number')).toHaveText('2');
  await window.runCommand('Delete Line');
  await window.runCommand('File: Save');
  await expect(configItem).toBeHidden();
  await expect(await window.showNotifications()).toHaveCount(0);
  await window.page.keyboard.press('Escape');

  await window.openRepresentative('0.xml');
  await window.page.locator('.view-lines').click();
  await window.page.keyboard.press('Backspace');
  await window.runCommand('File: Save');
  await expect(window.statusItem).toHaveText(/skipped/);
  await expect(window.panel.getByRole('region', { name: 'Differences' })).toContainText('Not compared');
});

test('a multi-root workspace in Restricted Mode is clustered as a whole', async ({ openWorkspace }) => {
  const [first, second] = [copySample(), createScratchDirectory()];
  renameSync(join(first, 'weapons/longbow.xml'), join(second, 'longbow.xml'));
  const workspace = join(createScratchDirectory(), 'both.code-workspace');
  writeFileSync(workspace, JSON.stringify({ folders: [{ path: first }, { path: second }] }));

  const server = await startCodeServer({
    vsix: VSIX,
    untrusted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  const window = await openWorkspace(workspace, { server });
  await expect(window.page.locator('.statusbar')).toContainText('Restricted Mode');
  await window.openRepresentative('longbow.xml');
  await expect(window.statusItem).toHaveText(/weapon · 40 files/);
  server.stop();
});
