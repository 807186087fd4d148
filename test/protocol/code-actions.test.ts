import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ErrorCodes } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { writeFiles } from '../support/files.ts';
import { startClient } from '../support/session.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const FILES_WITH_TYPO = { ...BASE, 'odd.xml': TYPO };
const SUPPRESSION = { path: 'odd.xml', rule: 'misspelt-element', key: 'book/titel' };
const SHELF = `<shelf>${'<book><title/><description/></book>'.repeat(2)}</shelf>`;
const SHELF_WITH_TYPOS = SHELF.replaceAll('description', 'descritpion');
const SHELVES = createIdenticalFiles(300, SHELF, 'shelves');

function applyEdits(text, edits) {
  return TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);
}

function readConfigText(client) {
  return readFileSync(join(client.root, '.xrep.json'), 'utf8');
}

/** Opens `path`, and returns the code action for its first diagnostic whose title matches `titlePattern`. */
async function findAction(client, path, titlePattern) {
  const { line, character } = (await client.openDocument(path))[0].range.start;
  const actions = await client.requestAt('codeAction', path, line, character);
  expect(actions.map(({ title }) => title)).toContainEqual(expect.stringMatching(titlePattern));
  return actions.find(({ title }) => titlePattern.test(title));
}

async function executeAction(client, path, titlePattern) {
  await client.executeCommand((await findAction(client, path, titlePattern)).command);
}

test('a safe fix is preferred, and its edit names the version that it was computed for', async () => {
  const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
  await client.openDocument('odd.xml');
  await client.editDocument('odd.xml', `\n${TYPO}`);
  const [action] = await client.requestAt('codeAction', 'odd.xml', 1, 8);
  expect(action).toMatchObject({ kind: 'quickfix', isPreferred: true });
  const [{ textDocument, edits }] = action.edit.documentChanges;
  expect(textDocument).toEqual({ uri: client.toUri('odd.xml'), version: 2 });
  expect(applyEdits(`\n${TYPO}`, edits)).toBe(`\n${BOOK}`);
});

describe('fix all', () => {
  test('in a file fixes every finding with the same key and no other, without a preview', async () => {
    const text = SHELF_WITH_TYPOS.replace('</shelf>', '<book><titel/><description/></book></shelf>');
    const client = await startClient(createTempDirectory({ ...SHELVES, 'a.xml': text, 'b.xml': SHELF_WITH_TYPOS }));
    await executeAction(client, 'a.xml', /^Fix all book\/descritpion in this file/);
    const [{ documentChanges, changeAnnotations }] = client.workspaceEdits;
    expect(documentChanges.map(({ edits }) => applyEdits(text, edits))).toEqual([
      text.replaceAll('descritpion', 'description'),
    ]);
    expect(changeAnnotations).toBeUndefined();
  });

  test('in the workspace is one edit with a preview, over buffers and saved files', async () => {
    const client = await startClient(
      createTempDirectory({ ...SHELVES, 'a.xml': SHELF_WITH_TYPOS, 'b.xml': SHELF_WITH_TYPOS }),
    );
    const { command } = await findAction(client, 'a.xml', /^Fix all book\/descritpion in the workspace \(2 files\)/);
    await client.editDocument('a.xml', `\n\n${SHELF_WITH_TYPOS}`);
    await client.executeCommand(command);

    expect(client.workspaceEdits).toHaveLength(1);
    const [{ documentChanges, changeAnnotations }] = client.workspaceEdits;
    expect(documentChanges.map(({ textDocument }) => textDocument)).toEqual([
      { uri: client.toUri('a.xml'), version: 2 },
      { uri: client.toUri('b.xml'), version: null },
    ]);
    expect(applyEdits(`\n\n${SHELF_WITH_TYPOS}`, documentChanges[0].edits)).toBe(`\n\n${SHELF}`);
    expect(applyEdits(SHELF_WITH_TYPOS, documentChanges[1].edits)).toBe(SHELF);
    expect(changeAnnotations[documentChanges[1].edits.at(-1).annotationId]).toMatchObject({ needsConfirmation: true });
  });

  test('in the workspace asks a generic client to confirm every edit', async () => {
    const workspace = { applyEdit: true, workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } };
    const client = await startClient(createTempDirectory({ ...SHELVES, 'a.xml': SHELF_WITH_TYPOS }), {
      capabilities: { workspace },
    });
    const selector = {
      uri: client.toUri('a.xml'),
      rule: 'misspelt-element',
      keys: ['book/descritpion'],
      scope: 'workspace',
    };
    await client.executeCommand({ command: 'xrep.fixAll', arguments: [selector] });
    const [{ documentChanges, changeAnnotations }] = client.workspaceEdits;
    expect(
      documentChanges[0].edits.map(({ annotationId }) => changeAnnotations[annotationId].needsConfirmation),
    ).toEqual([true, true]);
  });

  test('omits a closed file in a legacy encoding, and says so', async () => {
    const latin1Bytes = Buffer.from(
      `<?xml version="1.0" encoding="ISO-8859-1"?><!-- é -->${SHELF_WITH_TYPOS}`,
      'latin1',
    );
    const client = await startClient(
      createTempDirectory({ ...SHELVES, 'a.xml': SHELF_WITH_TYPOS, 'latin.xml': latin1Bytes }),
    );
    await executeAction(client, 'a.xml', /in the workspace/);
    expect(client.workspaceEdits[0].documentChanges.map(({ textDocument }) => client.toPath(textDocument.uri))).toEqual(
      ['a.xml'],
    );
    expect(client.messages).toEqual([expect.stringContaining('latin.xml')]);
  });

  test.each(['source.fixAll', 'source.fixAll.xrep'])(
    '%s returns the safe fixes of the whole document',
    async (kind) => {
      const client = await startClient(createTempDirectory({ ...SHELVES, 'a.xml': SHELF }));
      await client.openDocument('a.xml');
      const requestActions = () => client.requestAt('codeAction', 'a.xml', 0, 0, { context: { only: [kind] } });
      expect(await requestActions()).toEqual([]);
      // Inserting the missing <description> would leave a blank to fill, so it is not safe.
      const addIncompleteBook = (shelf) => shelf.replace('</shelf>', '<book><title/></book></shelf>');
      const text = addIncompleteBook(SHELF.replace('title', 'titel').replace('description', 'descritpion'));
      await client.sendChange('a.xml', text);
      const actions = await requestActions();
      expect(actions).toMatchObject([{ kind: 'source.fixAll.xrep' }]);
      expect(applyEdits(text, actions[0].edit.documentChanges[0].edits)).toBe(addIncompleteBook(SHELF));
    },
  );
});

describe('configuration actions', () => {
  test.each([
    [/^Accept book\/titel in this file/, { accepted: [SUPPRESSION] }],
    [/^Accept book\/titel everywhere/, { accepted: [{ rule: SUPPRESSION.rule, key: SUPPRESSION.key }] }],
    [/^Turn off misspelt-element/, { rules: { 'misspelt-element': 'off' } }],
  ])('%s writes .xrep.json and takes effect without a file event', async (titlePattern, expectedConfig) => {
    const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
    await client.waitForModelUpdate(() => executeAction(client, 'odd.xml', titlePattern));
    expect(JSON.parse(readConfigText(client))).toEqual(expectedConfig);
    expect(await client.editDocument('odd.xml', `\n\n${TYPO}`)).not.toContainEqual(
      expect.objectContaining({ code: 'misspelt-element' }),
    );
  });

  test('edit the buffer of .xrep.json if it has unsaved changes, and otherwise the file', async () => {
    const client = await startClient(createTempDirectory({ ...FILES_WITH_TYPO, '.xrep.json': '{}' }));
    const unsavedText = '{ "exclude": ["old"] }';
    await client.sendOpen('.xrep.json');
    await client.sendChange('.xrep.json', unsavedText);
    await executeAction(client, 'odd.xml', /in this file/);
    const [{ textDocument, edits }] = client.workspaceEdits[0].documentChanges;
    expect(textDocument).toEqual({ uri: client.toUri('.xrep.json'), version: 2 });
    expect(JSON.parse(applyEdits(unsavedText, edits))).toEqual({ exclude: ['old'], accepted: [SUPPRESSION] });
    expect(readConfigText(client)).toBe('{}');

    await client.sendChange('.xrep.json', '{}');
    await executeAction(client, 'odd.xml', /in this file/);
    expect(JSON.parse(readConfigText(client))).toEqual({ accepted: [SUPPRESSION] });
    expect(client.workspaceEdits).toHaveLength(1);
  });

  test('never overwrite an invalid .xrep.json, whose error is cleared when it is fixed', async () => {
    const invalidText = '{\n  "rules": { "misspelt-element": "hint" }\n  "exclude": []\n}';
    const client = await startClient(createTempDirectory({ ...FILES_WITH_TYPO, '.xrep.json': invalidText }));
    await expect(executeAction(client, 'odd.xml', /in this file/)).rejects.toThrow(
      /\.xrep\.json:3:3: .*comma expected/,
    );
    expect(readConfigText(client)).toBe(invalidText);
    expect(client.listProblems()[0]).toMatch(/^\.xrep\.json:3:3 .*comma expected/);
    expect(client.statuses.at(-1).configErrors).toMatchObject([{ uri: client.toUri('.xrep.json'), line: 2 }]);

    writeFiles(client.root, { '.xrep.json': invalidText.replace('"hint" }', '"hint" },') });
    await client.notifyChanged('.xrep.json');
    await expect.poll(() => [client.listProblems(), client.statuses.at(-1).configErrors]).toEqual([[], []]);
    expect(client.messages).toEqual([]);
  });

  test.each([
    { command: 'xrep.accept', arguments: ['file:///odd.xml'] },
    { command: 'xrep.disableRule', arguments: [{ uri: 'file:///odd.xml', rule: 'no-such-rule' }] },
    { command: 'toString', arguments: [] },
  ])('reject invalid arguments: %j', async (command) => {
    const client = await startClient(createTempDirectory(BASE));
    await expect(client.executeCommand(command)).rejects.toMatchObject({ code: ErrorCodes.InvalidParams });
  });
});

describe('renaming in the editor', () => {
  function renamePath(client, oldPath, newPath) {
    renameSync(join(client.root, oldPath), join(client.root, newPath));
    const files = [{ oldUri: client.toUri(oldPath), newUri: client.toUri(newPath) }];
    return client.waitForModelUpdate(() => client.sendNotification('workspace/didRenameFiles', { files }));
  }

  test.each([
    ['old/odd.xml', 'old/new.xml', 'old/new.xml'],
    ['old', 'new', 'new/odd.xml'],
  ])('%s to %s keeps its accepted finding', async (oldPath, newPath, expectedPath) => {
    const config = JSON.stringify({ accepted: [{ ...SUPPRESSION, path: 'old/odd.xml' }] });
    const client = await startClient(createTempDirectory({ ...BASE, 'old/odd.xml': TYPO, '.xrep.json': config }));
    await renamePath(client, oldPath, newPath);
    expect(JSON.parse(readConfigText(client)).accepted).toEqual([{ ...SUPPRESSION, path: expectedPath }]);
    await expect.poll(() => client.sendRequest('xrep/listing', { uri: client.toUri(expectedPath) })).not.toBeNull();
    expect(client.getFilesWithDiagnostics()).toEqual([]);
  });

  test('creates no .xrep.json', async () => {
    const client = await startClient(createTempDirectory(FILES_WITH_TYPO));
    await renamePath(client, 'odd.xml', 'new.xml');
    expect(client.getFilesWithDiagnostics()).toEqual(['new.xml']);
    expect(existsSync(join(client.root, '.xrep.json'))).toBe(false);
  });
});
