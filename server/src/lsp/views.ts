import { isDeepStrictEqual } from 'node:util';
import type { CancellationToken, Connection } from 'vscode-languageserver';
import type { Notifications, Placement, Requests } from '../protocol/index.ts';
import type { DocumentReference } from '../queries/file-entries.ts';
import type { Session } from './session.ts';
import { toDocumentKey } from './uris.ts';

type RequestHandlers = {
  [Method in keyof Requests]: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Promise<Requests[Method]['result']>;
};

/** Maps each custom request to a query in the worker, with the current text or summary of an open document. */
export function serveViews(connection: Connection, { index, documents }: Session): void {
  const toFile = (uri: string): string => toDocumentKey(uri) ?? '';
  const createReference = async (uri: string, token: CancellationToken): Promise<DocumentReference> => ({
    file: toFile(uri),
    summary: await documents.getSummary(uri, token),
  });
  const createTarget = async (
    clusterId: string,
    uri: string | undefined,
    token: CancellationToken,
  ): Promise<{ clusterId: string; document?: DocumentReference }> => ({
    clusterId,
    document: uri === undefined ? undefined : await createReference(uri, token),
  });

  const handlers: RequestHandlers = {
    'xrep/overview': (_, token) => index.runQuery('getOverview', undefined, token),
    'xrep/variants': (params, token) => index.runQuery('listVariants', params, token),
    'xrep/thumbnails': (params, token) => index.runQuery('listThumbnails', params, token),
    'xrep/cluster': (params, token) => index.runQuery('getClusterLabel', params, token),
    'xrep/files': async ({ group, offset, limit }, token) =>
      group.of === 'similar'
        ? index.runQuery(
            'listSimilarFiles',
            { document: await createReference(group.uri, token), offset, limit },
            token,
          )
        : index.runQuery('listFiles', { group, offset, limit }, token),
    'xrep/listing': ({ uri }, token) => index.runQuery('findListing', { file: toFile(uri) }, token),
    'xrep/isMember': ({ clusterId, uri }, token) =>
      index.runQuery('isClusterMember', { clusterId, file: toFile(uri) }, token),
    'xrep/typicalMember': async ({ clusterId, uri }, token) =>
      index.runQuery('findTypicalMember', await createTarget(clusterId, uri, token), token),
    'xrep/fileExtensions': (_, token) => index.runQuery('listFileExtensions', undefined, token),
    'xrep/representative': async ({ clusterId, overlay }, token) =>
      overlay && 'clusterId' in overlay
        ? index.runQuery('compareClusters', { clusterId, otherId: overlay.clusterId }, token)
        : index.runQuery('getRepresentative', await createTarget(clusterId, overlay?.uri, token), token),
    'xrep/values': (params, token) => index.runQuery('getNodeValues', params, token),
    'xrep/search': (params, token) => index.runQuery('searchNames', params, token),
    'xrep/locate': async ({ uri, target }, token) =>
      index.runQuery('locateTarget', { file: toFile(uri), text: await documents.getText(uri, token), target }, token),
    'xrep/representativeXml': (params, token) => index.runQuery('getRepresentativeXml', params, token),
    'xrep/template': async ({ clusterId, uri }, token) =>
      index.runQuery('getTemplate', await createTarget(clusterId, uri, token), token),
    'xrep/schema': (params, token) => index.runQuery('getSchema', params, token),
    'xrep/findingGroups': (params, token) => index.runQuery('listFindingGroups', params, token),
    'xrep/findings': (params, token) => index.runQuery('listFindings', params, token),
    'xrep/rescan': async () => {
      index.rescan();
      return null;
    },
  };
  for (const [method, handler] of Object.entries(handlers)) connection.onRequest<unknown, unknown>(method, handler);
}

/** Sends `xrep/placement` whenever the placement of an open document changes. */
export function announcePlacements(connection: Connection, session: Session): void {
  const sentPlacements = new Map<string, Placement>();
  session.on('closed', (key) => sentPlacements.delete(key));
  session.on('report', ({ key, uri, placement }) => {
    // With a model, a newly opened document is `indexing` for a few milliseconds, and the status bar would flicker.
    const isTransient = placement.state === 'indexing' && session.hasModel;
    if (isTransient || isDeepStrictEqual(sentPlacements.get(key), placement)) return;
    sentPlacements.set(key, placement);
    void connection.sendNotification('xrep/placement', { uri, placement } satisfies Notifications['xrep/placement']);
  });
}
