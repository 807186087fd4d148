import { isDeepStrictEqual } from 'node:util';
import { CodeLensRefreshRequest, type CodeLens, type Connection } from 'vscode-languageserver';
import { describeDistance, getShortName } from '../protocol/descriptions.ts';
import { escapeIcons, formatCount, formatDistance, joinLabelParts } from '../protocol/format.ts';
import type { ClusterTarget, Placement } from '../protocol/index.ts';
import type { Session } from './session.ts';

interface LensContent {
  title: string;
  clusterId: string;
}

/** Shows a document's cluster and distance above its root element. */
export function serveCodeLens(
  connection: Connection,
  session: Session,
  client: { hasViews: boolean; refreshes: boolean },
): void {
  /** By document key: the content that the client has, or has been told to request. */
  const clientContents = new Map<string, LensContent | undefined>();
  const createContent = (placement: Placement): LensContent | undefined =>
    session.settings.codeLens ? describePlacement(placement) : undefined;

  connection.onCodeLens(async ({ textDocument: { uri } }, token): Promise<CodeLens[]> => {
    const report = await session.documents.waitForReport(uri, token);
    if (!report) return [];
    const content = createContent(report.placement);
    clientContents.set(report.key, content);
    if (!content || !report.rootNameRange) return [];
    const target: ClusterTarget = { clusterId: content.clusterId, uri };
    const command = client.hasViews ? { command: 'xrep.showRepresentative', arguments: [target] } : { command: '' };
    return [{ range: report.rootNameRange, command: { title: escapeIcons(content.title), ...command } }];
  });

  session.on('closed', (key) => clientContents.delete(key));
  session.on('report', ({ key, placement }) => {
    const content = createContent(placement);
    if (!clientContents.has(key) || isDeepStrictEqual(clientContents.get(key), content)) return;
    clientContents.set(key, content);
    if (client.refreshes) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
  });
}

function describePlacement(placement: Placement): LensContent | undefined {
  if (placement.state === 'member') {
    const { cluster, variant, isDistanceOutlier } = placement;
    const title = joinLabelParts(
      cluster.name,
      formatCount(cluster.size, 'file'),
      `distance ${describeDistance(placement)}`,
      isDistanceOutlier && 'unusually far',
      variant && `variant: ${getShortName(variant)}`,
    );
    return { title, clusterId: cluster.id };
  }
  if (placement.state !== 'unclustered' || !placement.nearest) return undefined;
  const { nearest, distance } = placement;
  const title = joinLabelParts(
    'Unclustered',
    `nearest: ${nearest.name}`,
    formatCount(nearest.size, 'file'),
    `distance ${formatDistance(distance)}`,
  );
  return { title, clusterId: nearest.id };
}
