import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import {
  commands,
  type Diagnostic,
  languages,
  Range,
  type TextDocument,
  type TextEditor,
  Uri,
  window,
  workspace,
} from 'vscode';

const TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 25;

export function getSampleUri(path: string): Uri {
  return Uri.joinPath(workspace.workspaceFolders![0].uri, path);
}

export async function openSampleFile(path: string): Promise<TextEditor> {
  return window.showTextDocument(getSampleUri(path));
}

/** Calls `assertion` every `POLL_INTERVAL_MS` until it does not throw. Rethrows its last error after `TIMEOUT_MS`. */
export async function waitUntil<Result>(assertion: () => Result | PromiseLike<Result>): Promise<Result> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(POLL_INTERVAL_MS);
    }
  }
}

export function getFindings(uri: Uri): Diagnostic[] {
  return languages.getDiagnostics(uri).filter(({ source }) => source?.toLowerCase() === 'xrep');
}

export function getRuleId({ code }: Diagnostic): unknown {
  return typeof code === 'object' ? code.value : code;
}

/** Waits until the rule ids of the findings of `uri` equal `expectedRuleIds`, and returns the findings. */
export function waitForFindings(uri: Uri, ...expectedRuleIds: string[]): Promise<Diagnostic[]> {
  return waitUntil(() => {
    assert.deepEqual(getFindings(uri).map(getRuleId), expectedRuleIds);
    return getFindings(uri);
  });
}

/** Returns the range of the first occurrence of `text`. */
export function findRange(document: TextDocument, text: string): Range {
  const start = document.getText().indexOf(text);
  assert.notEqual(start, -1, `${document.fileName} does not contain "${text}".`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

export async function replaceText(editor: TextEditor, text: string, replacement: string): Promise<void> {
  assert.ok(await editor.edit((edit) => edit.replace(findRange(editor.document, text), replacement)));
}

export async function discardAllEditors(): Promise<void> {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
}
