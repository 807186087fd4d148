import { basename } from 'node:path';
import type { Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_FILE_NAME } from '../config/config-parser.ts';
import type { Session } from './session.ts';
import { toDocumentKey } from './uris.ts';

/** Routes text synchronization to `session.documents`. Returns the open configuration files, by absolute path. */
export function synchronizeDocuments(connection: Connection, session: Session): ReadonlyMap<string, TextDocument> {
  const { documents } = session;
  const configBuffers = new Map<string, TextDocument>();

  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    const key = toDocumentKey(uri);
    if (key === undefined) return;
    if (basename(key) === CONFIG_FILE_NAME) configBuffers.set(key, TextDocument.create(uri, languageId, version, text));
    else documents.openDocument(key, uri, text, version);
    session.emit('opened', key);
  });

  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const key = toDocumentKey(uri) ?? '';
    const [document, configBuffer] = [documents.getDocument(key), configBuffers.get(key)];
    if (document?.uri === uri) documents.changeDocument(document, contentChanges, version);
    if (configBuffer?.uri === uri) TextDocument.update(configBuffer, contentChanges, version);
  });

  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    const key = toDocumentKey(uri);
    const document = documents.getDocument(key);
    if (document?.uri === uri) documents.saveDocument(document);
    if (key !== undefined) session.emit('saved', key);
  });

  // If one file is open under two encodings of its URI, the one that was opened last is tracked.
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    const key = toDocumentKey(uri) ?? '';
    if ((documents.getDocument(key) ?? configBuffers.get(key))?.uri !== uri) return;
    documents.closeDocument(key);
    configBuffers.delete(key);
    session.emit('closed', key);
  });
  return configBuffers;
}
