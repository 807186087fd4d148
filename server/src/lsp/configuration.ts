import {
  DidChangeConfigurationNotification,
  MessageType,
  type Connection,
  type DidChangeWorkspaceFoldersParams,
  type InitializeParams,
} from 'vscode-languageserver';
import { showMessage } from './messages.ts';
import type { Session } from './session.ts';
import { readSettings, toSection, type SectionReader } from './settings.ts';
import { toDocumentKey } from './uris.ts';

/** Passes the client's workspace folders and settings to `session`, now and on every change. Call it after `initialized`. */
export function trackConfiguration(
  connection: Connection,
  session: Session,
  { capabilities, workspaceFolders, rootUri }: InitializeParams,
): void {
  let workspaceFolderUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  /** The last `didChangeConfiguration` payload, for a client that does not answer `workspace/configuration`. */
  let pushedSettings: unknown;
  let lastReloadId = 0;
  const readSection: SectionReader = capabilities.workspace?.configuration
    ? (section, scopeUri) => connection.workspace.getConfiguration({ section, scopeUri }).catch(() => undefined)
    : async (section) => toSection(pushedSettings)[section];

  const reloadSettings = async (): Promise<void> => {
    const reloadId = ++lastReloadId;
    const settings = await readSettings(readSection, workspaceFolderUris);
    if (reloadId !== lastReloadId) return;
    for (const message of settings.validationErrors.difference(session.settings.validationErrors))
      showMessage(connection, MessageType.Warning, message);
    session.configure(settings);
  };

  connection.onDidChangeConfiguration(({ settings }) => {
    pushedSettings = settings;
    void reloadSettings();
  });
  connection.onNotification('workspace/didChangeWorkspaceFolders', ({ event }: DidChangeWorkspaceFoldersParams) => {
    const removedKeys = new Set(event.removed.map(({ uri }) => toDocumentKey(uri)));
    workspaceFolderUris = [
      ...workspaceFolderUris.filter((uri) => !removedKeys.has(toDocumentKey(uri))),
      ...event.added.map(({ uri }) => uri),
    ];
    void reloadSettings();
  });
  if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
    connection.client
      .register(DidChangeConfigurationNotification.type, { section: ['xrep', 'files'] })
      .catch((error: Error) => connection.console.warn(`Registering for setting changes failed: ${error.message}`));
  }
  void reloadSettings();
}
