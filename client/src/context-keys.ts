import { commands, Disposable, type Uri, window } from 'vscode';
import { XML_EXTENSIONS } from '../../server/src/protocol/index.ts';
import type { Server } from './server.ts';

export function setContextKey(name: string, value: unknown): void {
  void commands.executeCommand('setContext', `xrep.${name}`, value);
}

/** Maintains the context keys that tell the manifest's menus which files are XML. */
export function publishContextKeys(server: Server): Disposable {
  const isPlaced = (uri: Uri | undefined): boolean => {
    const state = server.getPlacement(uri)?.state;
    return state === 'member' || state === 'unclustered';
  };
  const updatePlacedFiles = (): void => {
    setContextKey('activeFilePlaced', isPlaced(window.activeTextEditor?.document.uri));
    // The title menu of an inactive editor needs a key that depends on its own resource.
    const placedUris = window.visibleTextEditors.map(({ document }) => document.uri).filter(isPlaced);
    setContextKey(
      'placedPaths',
      placedUris.flatMap(({ path, fsPath }) => [path, fsPath]),
    );
  };
  setContextKey(
    'xmlExtensions',
    XML_EXTENSIONS.map((extension) => `.${extension}`),
  );
  const firstModelSubscription = server.onDidChangeStatus(async ({ state }) => {
    if (state !== 'ready') return;
    firstModelSubscription.dispose();
    setContextKey('indexedExtensions', (await server.sendRequest('xrep/fileExtensions', {})) ?? []);
  });
  return Disposable.from(
    firstModelSubscription,
    window.onDidChangeActiveTextEditor(updatePlacedFiles),
    window.onDidChangeVisibleTextEditors(updatePlacedFiles),
    server.onDidChangePlacement(updatePlacedFiles),
  );
}
