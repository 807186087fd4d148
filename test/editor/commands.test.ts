import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { suite, teardown, test } from 'mocha';
import { type CodeLens, commands, extensions, languages, TabInputWebview, window, workspace } from 'vscode';
import {
  discardAllEditors,
  getFindings,
  waitUntil,
  waitForFindings,
  openSampleFile,
  replaceText,
  getSampleUri,
} from './support.ts';

function waitForPanel(title: RegExp): Promise<void> {
  return waitUntil(() => {
    const panels = window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(({ input }) => input instanceof TabInputWebview);
    assert.equal(panels.length, 1);
    assert.match(panels[0].label, title);
  });
}

async function getLensTitle(path: string): Promise<string> {
  const lenses = await commands.executeCommand<CodeLens[]>('vscode.executeCodeLensProvider', getSampleUri(path));
  return lenses[0].command!.title;
}

suite('Commands', () => {
  teardown(discardAllEditors);

  test('opening XML activates the extension, with every command of its manifest', async () => {
    const extension = extensions.getExtension('xrep.xrep')!;
    await openSampleFile('game.xml');
    await waitUntil(() => assert.ok(extension.isActive));
    const registeredCommands = await commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registeredCommands.includes(command), command);
  });

  test('Show Representative opens beside the file, and follows the editor', async () => {
    await openSampleFile('weapons/cutlass.xml');
    await commands.executeCommand('xrep.showRepresentative');
    await waitForPanel(/weapon/i);
    assert.equal(window.tabGroups.all.length, 2);
    await openSampleFile('recipes/rope.xml');
    await waitForPanel(/recipe/i);
  });

  test('Show Overview opens one panel, however often it is run', async () => {
    await commands.executeCommand('xrep.showOverview');
    await commands.executeCommand('xrep.showOverview');
    await waitForPanel(/Overview/);
  });

  test('Open Representative as XML works for a file that is not open', async () => {
    await commands.executeCommand('xrep.openRepresentative', getSampleUri('quests/salt-for-winter.xml'));
    const { document } = window.activeTextEditor!;
    assert.equal(document.languageId, 'xml');
    assert.match(document.getText(), /<quest[^]*<steps>[^]*<step[^]*<\/quest>/);
  });

  test('New File from Representative inserts a snippet and stops at its first tab stop', async () => {
    await commands.executeCommand('xrep.newFile', getSampleUri('recipes/rope.xml'));
    const editor = window.activeTextEditor!;
    assert.ok(editor.document.isUntitled);
    assert.match(editor.document.uri.path, /\/recipes\/new\.xml$/);
    assert.match(editor.document.getText(), /<recipe[^]*<ingredient [^]*<\/recipe>/);
    const getTextBeforeCursor = (): string =>
      editor.document.getText().slice(0, editor.document.offsetAt(editor.selection.start));
    await waitUntil(() => assert.match(getTextBeforeCursor(), /<recipe \w+="$/));
  });

  test('Go to Most Typical Member opens the member that has exactly the common structure', async () => {
    // Each of the other members lacks one of the three children, or adds one.
    const members = {
      a: '<hull/><mast/>',
      b: '<hull/><sail/>',
      c: '<hull/><mast/><sail/>',
      d: '<mast/><sail/>',
      e: '<hull/><mast/><sail/><oar/>',
    };
    for (const [name, content] of Object.entries(members))
      await writeFile(getSampleUri(`${name}.xml`).fsPath, `<ship name="${name}" crew="1">${content}</ship>`);
    try {
      await commands.executeCommand('xrep.rescan');
      await openSampleFile('a.xml');
      await waitUntil(async () => assert.match(await getLensTitle('a.xml'), /^ship · 5 files/));
      await commands.executeCommand('xrep.goToTypical');
      assert.equal(workspace.asRelativePath(window.activeTextEditor!.document.uri), 'c.xml');
    } finally {
      for (const name of Object.keys(members)) await rm(getSampleUri(`${name}.xml`).fsPath);
    }
  });

  test('Rescan Workspace finds a file for which there is no watcher event', async () => {
    // VS Code does not watch the target of a symbolic link.
    const targetDirectory = await mkdtemp(join(tmpdir(), 'xrep-link-'));
    const linkPath = getSampleUri('linked').fsPath;
    const text = await readFile(getSampleUri('weapons/rapier.xml').fsPath, 'utf8');
    const createWeapon = (id: string): Promise<void> =>
      writeFile(
        join(targetDirectory, `${id}.xml`),
        text.replace('id="rapier"', `id="${id}"`).replaceAll('catagory', 'category').replace('currency=', 'curency='),
      );
    try {
      await createWeapon('first');
      await symlink(targetDirectory, linkPath, 'junction');
      await commands.executeCommand('xrep.rescan');
      await waitForFindings(getSampleUri('linked/first.xml'), 'misspelt-attribute');
      await rm(join(targetDirectory, 'first.xml'));
      await createWeapon('second');
      await commands.executeCommand('xrep.rescan');
      await waitForFindings(getSampleUri('linked/second.xml'), 'misspelt-attribute');
      await waitForFindings(getSampleUri('linked/first.xml'));
    } finally {
      await rm(linkPath, { force: true });
      await rm(targetDirectory, { recursive: true });
    }
  });

  test('Restart Server withdraws all findings, and the new server publishes them again', async () => {
    const editor = await openSampleFile('weapons/cutlass.xml');
    const closedUri = getSampleUri('weapons/rapier.xml');
    await waitForFindings(closedUri, 'misspelt-element');
    const findingCounts: number[] = [];
    const subscription = languages.onDidChangeDiagnostics(() => findingCounts.push(getFindings(closedUri).length));
    await commands.executeCommand('xrep.restart');
    await waitUntil(() => assert.deepEqual([...new Set(findingCounts.slice(findingCounts.indexOf(0)))], [0, 1]));
    subscription.dispose();
    await replaceText(editor, 'currency=', 'curency=');
    await waitForFindings(editor.document.uri, 'misspelt-attribute');
  });
});
