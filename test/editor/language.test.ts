import assert from 'node:assert/strict';
import { suite, teardown, test } from 'mocha';
import {
  type CodeLens,
  commands,
  CompletionItemKind,
  type CompletionList,
  type Hover,
  type Location,
  type MarkdownString,
  Position,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { discardAllEditors, findRange, getSampleUri, openSampleFile, replaceText, waitUntil } from './support.ts';

function waitForCodeLens(uri: Uri, titlePattern: RegExp): Promise<CodeLens> {
  return waitUntil(async () => {
    const [lens] = await commands.executeCommand<CodeLens[]>('vscode.executeCodeLensProvider', uri, 1);
    assert.match(lens?.command?.title ?? '', titlePattern);
    return lens;
  });
}

function waitForHover(document: TextDocument, text: string, contentPattern: RegExp): Promise<void> {
  return waitUntil(async () => {
    const hovers = await commands.executeCommand<Hover[]>(
      'vscode.executeHoverProvider',
      document.uri,
      findRange(document, text).start,
    );
    assert.match(
      hovers.flatMap(({ contents }) => contents.map((content) => (content as MarkdownString).value)).join('\n'),
      contentPattern,
    );
  });
}

/** Returns XRep's labels, without VS Code's word-based suggestions. */
function waitForCompletions(uri: Uri, position: Position): Promise<string[]> {
  return waitUntil(async () => {
    const { items } = await commands.executeCommand<CompletionList>(
      'vscode.executeCompletionItemProvider',
      uri,
      position,
    );
    const ownItems = items.filter(
      ({ kind }) => kind !== CompletionItemKind.Text && kind !== CompletionItemKind.Snippet,
    );
    assert.notEqual(ownItems.length, 0, 'XRep offers no completion.');
    return ownItems.map(({ label }) => (typeof label === 'string' ? label : label.label));
  });
}

function waitForLocations(command: string, document: TextDocument, text: string): Promise<Location[]> {
  return waitUntil(async () => {
    const locations = await commands.executeCommand<Location[]>(command, document.uri, findRange(document, text).start);
    assert.notEqual(locations.length, 0, `${command} returns no location.`);
    return locations;
  });
}

suite('Language features', () => {
  teardown(discardAllEditors);

  test('the CodeLens on the root gives the cluster, its size and the distance of the unsaved text', async () => {
    const editor = await openSampleFile('recipes/rope.xml');
    const lens = await waitForCodeLens(editor.document.uri, /recipe.*\b9 files.*0\.00/i);
    assert.equal(lens.range.start.line, findRange(editor.document, '<recipe').start.line);
    await replaceText(editor, '</recipe>', '<tool/></recipe>');
    await waitForCodeLens(editor.document.uri, /recipe.*0\.(0[1-9]|[1-9])/i);
  });

  test('an untitled XML document has a cluster', async () => {
    const content = (await workspace.openTextDocument(getSampleUri('recipes/rope.xml'))).getText();
    const { document } = await window.showTextDocument(await workspace.openTextDocument({ language: 'xml', content }));
    await waitForCodeLens(document.uri, /recipe/i);
  });

  test('a plain-text document with an XML extension in any letter case has a cluster', async () => {
    const uri = getSampleUri('recipes/twine.Urdf');
    // With an XML declaration, VS Code would assign the language `xml`.
    const text = (await workspace.openTextDocument(getSampleUri('recipes/rope.xml')))
      .getText()
      .replace(/^<\?xml.*/, '');
    await workspace.fs.writeFile(uri, Buffer.from(text));
    const { document } = await window.showTextDocument(uri);
    assert.equal(document.languageId, 'plaintext');
    await waitForCodeLens(uri, /recipe.*\b10 files/i);
    await workspace.fs.delete(uri);
    await waitForCodeLens((await openSampleFile('recipes/rope.xml')).document.uri, /recipe.*\b9 files/i);
  });

  test("hover gives an element's usual children, and a value's frequency or range", async () => {
    const { document } = await openSampleFile('weapons/cutlass.xml');
    await waitForHover(document, 'stats', /damage[^]*weight/);
    await waitForHover(document, 'melee</category>', /"melee": 17 of 39/);
    await waitForHover(document, '180', /integers from \d+ to \d+/);
  });

  test('completion offers the missing child first', async () => {
    const editor = await openSampleFile('creatures/bog-troll.xml');
    await replaceText(editor, '<habitat', '<\n  <habitat');
    const labels = await waitForCompletions(
      editor.document.uri,
      findRange(editor.document, '<\n').start.translate(0, 1),
    );
    assert.equal(labels[0], 'health');
  });

  test('completion offers the keys that a reference can name', async () => {
    const editor = await openSampleFile('quests/the-old-mine.xml');
    await replaceText(editor, 'creature="ash-wolf"', 'creature=""');
    const labels = await waitForCompletions(
      editor.document.uri,
      findRange(editor.document, 'creature="" ').end.translate(0, -2),
    );
    assert.equal(labels.length, 18);
    assert.ok(labels.includes('ash-wolf'));
  });

  test('completion offers root elements in an empty document', async () => {
    const { document } = await window.showTextDocument(await workspace.openTextDocument({ language: 'xml' }));
    assert.deepEqual((await waitForCompletions(document.uri, new Position(0, 0))).slice(0, 2), ['weapon', 'creature']);
  });

  test('Go to Definition and Find All References connect a reference and its key', async () => {
    const { document } = await openSampleFile('quests/the-old-mine.xml');
    const [definition] = await waitForLocations('vscode.executeDefinitionProvider', document, 'ash-wolf');
    assert.equal(workspace.asRelativePath(definition.uri), 'creatures/ash-wolf.xml');
    const creature = await workspace.openTextDocument(definition.uri);
    assert.equal(creature.getText(definition.range), 'ash-wolf');

    const references = await waitForLocations('vscode.executeReferenceProvider', creature, 'ash-wolf');
    assert.ok(
      references.some(
        ({ uri, range }) => uri.path === document.uri.path && range.isEqual(findRange(document, 'ash-wolf')),
      ),
    );
  });
});
