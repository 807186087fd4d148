import type { CancellationToken, Connection, Location, TextDocumentPositionParams } from 'vscode-languageserver';
import type { KeyQuery } from '../worker/key-navigation.ts';
import type { Session } from './session.ts';
import { toDocumentKey, toUri } from './uris.ts';

/** Serves Go to Definition and Find All References for learnt keys. */
export function serveNavigation(connection: Connection, session: Session): void {
  connection.onDefinition((params, token) =>
    findLocations(session, params, { includesDefinitions: true, includesReferences: false }, token),
  );
  connection.onReferences((params, token) =>
    findLocations(
      session,
      params,
      { includesDefinitions: params.context.includeDeclaration, includesReferences: true },
      token,
    ),
  );
}

async function findLocations(
  { documents, index }: Session,
  { textDocument: { uri }, position }: TextDocumentPositionParams,
  options: Pick<KeyQuery, 'includesDefinitions' | 'includesReferences'>,
  token: CancellationToken,
): Promise<Location[] | null> {
  const symbol = await documents.runPositionRequest(uri, token, (endpoint, key) => endpoint.findKey(key, position));
  if (!symbol) return null;

  // Waiting for another large document would delay this request, so its saved text is searched.
  const searchedDocuments = documents
    .listDocuments()
    .filter((document) => document.key === toDocumentKey(uri) || documents.isOnRequestThread(document));
  const buffers = await Promise.all(
    searchedDocuments.map(async (document) => {
      const { key, version } = document;
      const buffer = await document.runRequest((endpoint) => endpoint.getUnsavedValues(key), token);
      return buffer ? [{ ...buffer, document, version }] : [];
    }),
  ).then((results) => results.flat());
  const bufferValues = new Map(buffers.map(({ path, values }) => [path, values]));
  const { savedLocations, bufferSpans } = await index.runQuery(
    'findKeyOccurrences',
    { symbol, bufferValues, ...options },
    token,
  );

  const bufferLocations = await Promise.all(
    buffers
      .filter(({ path }) => bufferSpans.has(path))
      .map(async ({ path, document, version }) => {
        const spans = bufferSpans.get(path)!;
        const ranges = await document.runRequest((endpoint) => endpoint.toRanges(document.key, spans), token, version);
        return (ranges ?? []).map((range) => ({ uri: document.uri, range }));
      }),
  );
  return [...bufferLocations.flat(), ...savedLocations.map(({ file, range }) => ({ uri: toUri(file), range }))];
}
