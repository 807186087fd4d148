import assert from 'node:assert/strict';
import { suite, teardown, test } from 'mocha';
import {
  type CodeAction,
  commands,
  type Diagnostic,
  DiagnosticSeverity,
  languages,
  Range,
  type Uri,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import {
  discardAllEditors,
  getFindings,
  getSampleUri,
  openSampleFile,
  getRuleId,
  replaceText,
  waitForFindings,
  waitUntil,
} from './support.ts';

function findCodeAction(uri: Uri, { range }: Diagnostic, titlePattern: RegExp): Promise<CodeAction> {
  return waitUntil(async () => {
    const actions = await commands.executeCommand<CodeAction[]>('vscode.executeCodeActionProvider', uri, range);
    const action = actions.find(({ title }) => titlePattern.test(title));
    assert.ok(action, `No title matches ${titlePattern}: ${actions.map(({ title }) => title).join('; ')}`);
    return action;
  });
}

async function runCodeAction(uri: Uri, finding: Diagnostic, titlePattern: RegExp): Promise<void> {
  const { edit, command } = await findCodeAction(uri, finding, titlePattern);
  if (edit) assert.ok(await workspace.applyEdit(edit));
  if (command) await commands.executeCommand(command.command, ...(command.arguments ?? []));
}

async function readConfig() {
  return JSON.parse(Buffer.from(await workspace.fs.readFile(getSampleUri('.xrep.json'))).toString());
}

async function renameFile(oldUri: Uri, newUri: Uri): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.renameFile(oldUri, newUri);
  assert.ok(await workspace.applyEdit(edit));
}

suite('Findings', () => {
  teardown(discardAllEditors);

  test('the six mistakes of the sample are its only diagnostics, although their files are closed', async () => {
    await openSampleFile('game.xml');
    await waitUntil(() => {
      const findings = languages
        .getDiagnostics()
        .flatMap(([uri]) =>
          getFindings(uri).map((finding) => `${workspace.asRelativePath(uri)} ${getRuleId(finding)}`),
        );
      assert.deepEqual(findings.sort(), [
        'creatures/bog-troll.xml missing-element',
        'creatures/giant-crab.xml misspelt-attribute',
        'quests/the-last-beacon.xml unresolved-reference',
        'quests/the-old-mine.xml misplaced-element',
        'weapons/rapier.xml misspelt-element',
        'weapons/reed-bow.xml misspelt-value',
      ]);
    });
  });

  test('a finding follows unsaved text', async () => {
    const editor = await openSampleFile('weapons/cutlass.xml');
    await replaceText(editor, 'currency=', 'curency=');
    const [finding] = await waitForFindings(editor.document.uri, 'misspelt-attribute');
    assert.equal(editor.document.getText(finding.range), 'curency');
    await replaceText(editor, 'curency=', 'currency=');
    await waitForFindings(editor.document.uri);
  });

  test('deleting a child that only twelve files have is information while editing', async () => {
    const editor = await openSampleFile('quests/salt-for-winter.xml');
    await replaceText(editor, /<title>.*<\/title>/.exec(editor.document.getText())![0], '');
    const [finding] = await waitForFindings(editor.document.uri, 'missing-element');
    assert.equal(finding.severity, DiagnosticSeverity.Information);
  });

  test('a syntax error is reported once it is saved', async () => {
    const editor = await openSampleFile('weapons/flail.xml');
    await replaceText(editor, '</name>', '</nam>');
    await editor.document.save();
    await waitForFindings(editor.document.uri, 'syntax-error');
    await replaceText(editor, '</nam>', '</name>');
    await editor.document.save();
    await waitForFindings(editor.document.uri);
  });

  test('the quick fix renames both tags and changes nothing else', async () => {
    const { document } = await openSampleFile('weapons/rapier.xml');
    const originalText = document.getText();
    const [finding] = await waitForFindings(document.uri, 'misspelt-element');
    await runCodeAction(document.uri, finding, /category/);
    assert.equal(document.getText(), originalText.replaceAll('catagory', 'category'));
    await waitForFindings(document.uri);
  });

  test('fix all in the file is one undo step', async () => {
    const editor = await openSampleFile('weapons/cutlass.xml');
    const { document } = editor;
    const originalText = document.getText();
    await replaceText(editor, ' chance="0.2"', ' chnace="0.2"');
    await replaceText(editor, ' chance="0.4"', ' chnace="0.4"');
    const misspeltText = document.getText();
    const [finding] = await waitForFindings(document.uri, 'misspelt-attribute', 'misspelt-attribute');
    await runCodeAction(document.uri, finding, /^Fix all .* in this file/);
    assert.equal(document.getText(), originalText);
    await commands.executeCommand('undo');
    await waitUntil(() => assert.equal(document.getText(), misspeltText));
  });

  test('source.fixAll.xrep applies the safe fixes on save', async () => {
    const settings = workspace.getConfiguration('editor');
    await settings.update('codeActionsOnSave', { 'source.fixAll.xrep': 'explicit' }, true);
    try {
      const editor = await openSampleFile('weapons/cutlass.xml');
      const originalText = editor.document.getText();
      await replaceText(editor, 'currency=', 'curency=');
      await commands.executeCommand('workbench.action.files.save');
      assert.equal(Buffer.from(await workspace.fs.readFile(editor.document.uri)).toString(), originalText);
    } finally {
      await settings.update('codeActionsOnSave', undefined, true);
    }
  });

  test('an accepted finding follows a renamed file, and returns when .xrep.json is deleted', async () => {
    const { uri } = (await openSampleFile('creatures/giant-crab.xml')).document;
    const [finding] = await waitForFindings(uri, 'misspelt-attribute');
    await runCodeAction(uri, finding, /^Accept .* in this file/);
    await waitForFindings(uri);
    const waitForAcceptedPath = (path: string) =>
      waitUntil(async () =>
        assert.deepEqual((await readConfig()).accepted, [{ path, rule: 'misspelt-attribute', key: 'drop/@chanse' }]),
      );
    await waitForAcceptedPath('creatures/giant-crab.xml');

    const newUri = getSampleUri('creatures/king-crab.xml');
    await renameFile(uri, newUri);
    await waitForAcceptedPath('creatures/king-crab.xml');
    await renameFile(newUri, uri);
    await waitForAcceptedPath('creatures/giant-crab.xml');

    await workspace.fs.delete(getSampleUri('.xrep.json'));
    await waitForFindings(uri, 'misspelt-attribute');
  });

  test('turning a rule off edits the buffer of an unsaved .xrep.json, and takes effect when that is saved', async () => {
    const configUri = getSampleUri('.xrep.json');
    await workspace.fs.writeFile(configUri, Buffer.from('{}'));
    const configEditor = await window.showTextDocument(configUri, { preview: false });
    await configEditor.edit((edit) => edit.replace(new Range(0, 0, 0, 2), '{ "exclude": ["old"] }'));

    const { uri } = (await openSampleFile('weapons/reed-bow.xml')).document;
    const [finding] = await waitForFindings(uri, 'misspelt-value');
    await runCodeAction(uri, finding, /^Turn off misspelt-value/);
    assert.deepEqual(JSON.parse(configEditor.document.getText()), {
      exclude: ['old'],
      rules: { 'misspelt-value': 'off' },
    });
    assert.deepEqual(await readConfig(), {});

    await configEditor.document.save();
    await waitForFindings(uri);
    await workspace.fs.delete(configUri);
    await waitForFindings(uri, 'misspelt-value');
  });

  test('a rule can be turned off in the settings', async () => {
    const { uri } = (await openSampleFile('weapons/reed-bow.xml')).document;
    await waitForFindings(uri, 'misspelt-value');
    await workspace.getConfiguration('xrep').update('rules', { 'misspelt-value': 'off' }, true);
    await waitForFindings(uri);
    await workspace.getConfiguration('xrep').update('rules', undefined, true);
    await waitForFindings(uri, 'misspelt-value');
  });
});
