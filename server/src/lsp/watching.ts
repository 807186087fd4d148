import { DidChangeWatchedFilesNotification, type ClientCapabilities, type Connection } from 'vscode-languageserver';
import type { Session } from './session.ts';
import { toDocumentKey } from './uris.ts';

/**
 * Forwards file events to the index. Watchers miss events, for example in a directory tree that was just copied, so a
 * file is also compared with the disk when it is opened, saved or closed, and all files are on `xrep/refresh`.
 */
export function forwardFileEvents(connection: Connection, session: Session): void {
  const { index } = session;
  connection.onDidChangeWatchedFiles(({ changes }) =>
    index.sendNotification(
      'notifyChanged',
      changes.flatMap(({ uri }) => toDocumentKey(uri) ?? []),
    ),
  );
  session.on('saved', (key) => index.sendNotification('notifyChanged', [key]));
  session.on('opened', (key) => index.sendNotification('revalidate', [key]));
  session.on('closed', (key) => index.sendNotification('revalidate', [key]));

  let timer: NodeJS.Timeout | undefined;
  let earliestTime = 0;
  connection.onNotification('xrep/refresh', () => {
    timer ??= setTimeout(
      () => {
        timer = undefined;
        earliestTime = performance.now() + session.parameters.minRevalidationIntervalMs;
        index.sendNotification('revalidate');
      },
      Math.max(0, earliestTime - performance.now()),
    );
  });
}

/** Asks the client to watch all paths. A narrower pattern would miss directories that are moved or deleted. */
export function registerFileWatcher(connection: Connection, capabilities: ClientCapabilities): void {
  if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
  connection.client
    .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
    .catch((error: Error) => connection.console.warn(`Registering the file watcher failed: ${error.message}`));
}
