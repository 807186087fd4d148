import type { ComponentChildren, VNode } from 'preact';
import { describeTypicality, explainTypicality, getShortName } from '../../../server/src/protocol/descriptions.ts';
import { formatCount, formatDistance, formatNumber, formatPercentage } from '../../../server/src/protocol/format.ts';
import type { ClusterOverlay, DocumentOverlay, RepresentativeView } from '../../../server/src/protocol/index.ts';
import type { ExplorerState } from '../../../server/src/protocol/webview-messages.ts';
import { IconButton } from '../common/controls.tsx';
import { runCommand, sendRequest } from '../common/host.ts';
import { describeDiffStatus, DiffIcon } from './diff-status.tsx';
import { ExpandableList } from './expandable-list.tsx';
import { type DiffStatus, getNodeName, getNodePath, listOutermostDifferences, type ViewNode } from './view-nodes.ts';

const INITIAL_PATH_COUNT = 5;

interface Props {
  view: RepresentativeView;
  nodes: ViewNode[];
  onActivate(node: ViewNode): void;
}

type OverlaidDocument = NonNullable<ExplorerState['document']>;

/** The overlaid document's distance, what it means, and the paths that cause it. */
export function DocumentDifferences({ document, ...props }: Props & { document: OverlaidDocument }): VNode {
  const { overlay } = props.view;
  const { fileName, placement } = document;
  return (
    <section aria-label="Differences">
      <div class="heading">
        <h2 title={fileName}>{fileName}</h2>
      </div>
      {overlay?.type === 'document' ? (
        <>
          <DocumentDistance view={props.view} overlay={overlay} placement={placement} />
          <PathSummary {...props} />
        </>
      ) : (
        <p class="muted">
          Not compared: {placement?.state === 'skipped' ? placement.reason : 'the file is missing or ill-formed'}
        </p>
      )}
    </section>
  );
}

/** The distance to another cluster, and the paths that separate the two. */
export function ClusterDifferences({ overlay, ...props }: Props & { overlay: ClusterOverlay }): VNode {
  const nodeById = new Map(props.nodes.map((node) => [node.id, node]));
  const separatingPaths = overlay.separatingPaths.filter(({ nodeId }) => nodeById.has(nodeId));
  return (
    <section aria-label="Differences">
      <div class="heading">
        <h2>Compared with</h2>
        <IconButton icon="close" label="Stop Comparing" onClick={() => sendRequest({ type: 'stopComparing' })} />
      </div>
      <p>
        {overlay.cluster.name} <span class="muted">{formatCount(overlay.cluster.size, 'file')}</span>
      </p>
      {separatingPaths.length > 0 && (
        <>
          <h3>
            What separates them <span class="muted">this · other</span>
          </h3>
          <ExpandableList label="What separates them" initialCount={INITIAL_PATH_COUNT}>
            {separatingPaths.map(({ nodeId, share, otherShare }) => (
              <PathButton key={nodeId} node={nodeById.get(nodeId)!} onActivate={props.onActivate}>
                {formatPercentage(share)} · {formatPercentage(otherShare)}
              </PathButton>
            ))}
          </ExpandableList>
        </>
      )}
      <p class="distance">
        <strong>{formatDistance(overlay.distance)}</strong> between the representatives
      </p>
      <PathSummary {...props} />
    </section>
  );
}

function DocumentDistance(
  props: Pick<Props, 'view'> & Pick<OverlaidDocument, 'placement'> & { overlay: DocumentOverlay },
): VNode {
  const { view, overlay, placement } = props;
  const isUnclustered = placement?.state === 'unclustered';
  const variant = placement?.state === 'member' && placement.cluster.id === view.cluster.id && placement.variant;
  return (
    <>
      <p class="distance">
        <strong>{formatDistance(overlay.distance)}</strong> <span class="muted">distance{!isUnclustered && ','}</span>
        {!isUnclustered && (
          <span
            class={`typicality ${overlay.isDistanceOutlier ? 'outlier' : ''}`}
            title={explainTypicality(overlay, view.cluster)}
          >
            {describeTypicality(overlay)}
          </span>
        )}
      </p>
      {isUnclustered && (
        <p class="muted">
          This file is in no cluster.{placement.nearest?.id === view.cluster.id && ' This one is the nearest.'}
        </p>
      )}
      {variant && (
        <p class="variant muted">
          Variant:{' '}
          <button class="link" title={variant.name} onClick={() => runCommand('xrep.showRepresentative', variant.id)}>
            {getShortName(variant)}
          </button>
        </p>
      )}
    </>
  );
}

function PathSummary(props: Props): VNode {
  const { view, nodes } = props;
  const countPaths = (status: DiffStatus): number => nodes.filter(({ diffStatus }) => diffStatus === status).length;
  const counts = { shared: countPaths('shared'), missing: countPaths('missing'), extra: countPaths('extra') };
  return (
    <>
      <div class="proportions" aria-hidden="true">
        {Object.entries(counts).map(
          ([status, count]) => count > 0 && <span key={status} class={status} style={{ flexGrow: count }} />,
        )}
      </div>
      <p class="formula muted">{explainDistance(view, counts)}</p>
      <StatusHeading status="shared" view={view} pathCount={counts.shared} />
      {counts.missing > 0 && <PathList status="missing" pathCount={counts.missing} {...props} />}
      {counts.extra > 0 && <PathList status="extra" pathCount={counts.extra} {...props} />}
    </>
  );
}

function explainDistance({ distanceName, overlay }: RepresentativeView, counts: Record<DiffStatus, number>): string {
  if (distanceName === 'tags') return 'By element names';
  if (distanceName === 'leaf-paths') return 'By paths to leaves, with repeats';
  const { distance } = overlay!;
  if (distance === 0) return 'The same structure';
  if (counts.shared === 0 && distance < 1) return 'The roots differ, so their content is compared';
  // The formula does not hold if nodes were omitted from a very large tree.
  const largerCount = counts.shared + Math.max(counts.missing, counts.extra);
  return formatDistance(1 - counts.shared / largerCount) === formatDistance(distance)
    ? `${formatDistance(distance)} = 1 − ${formatNumber(counts.shared)} / ${formatCount(largerCount, 'path')}`
    : 'By paths';
}

interface StatusProps {
  status: DiffStatus;
  pathCount: number;
}

function StatusHeading({ status, pathCount, view }: StatusProps & Pick<Props, 'view'>): VNode {
  return (
    <h3 class={status}>
      <DiffIcon status={status} />
      <span class="text">{describeDiffStatus(status, view)}</span>
      <span class="muted">{formatCount(pathCount, 'path')}</span>
    </h3>
  );
}

/** Lists missing paths by descending frequency, and extra paths by ascending frequency. */
function PathList({ status, pathCount, view, nodes, onActivate }: Props & StatusProps): VNode {
  const formatShare = (node: ViewNode): string =>
    status === 'extra' && node.overlayTotalFileCount
      ? formatPercentage(node.overlayFileCount ?? 0, node.overlayTotalFileCount)
      : formatPercentage(node.fileCount, node.totalFileCount);
  const outermostNodes = listOutermostDifferences(nodes)
    .filter(({ diffStatus }) => diffStatus === status)
    .sort((a, b) => (status === 'missing' ? b.fileCount - a.fileCount : a.fileCount - b.fileCount));
  return (
    <>
      <StatusHeading status={status} view={view} pathCount={pathCount} />
      <ExpandableList label={describeDiffStatus(status, view)} initialCount={INITIAL_PATH_COUNT} isIndented>
        {outermostNodes.map((node) => (
          <PathButton key={node.id} node={node} showsPathCount onActivate={onActivate}>
            {formatShare(node)}
          </PathButton>
        ))}
      </ExpandableList>
    </>
  );
}

interface PathButtonProps extends Pick<Props, 'onActivate'> {
  node: ViewNode;
  /** Adds the number of paths in the node's subtree that have its `diffStatus`. */
  showsPathCount?: boolean;
  children: ComponentChildren;
}

function PathButton({ node, showsPathCount, children, onActivate }: PathButtonProps): VNode {
  const subtree = showsPathCount ? [node] : [];
  for (const parent of subtree)
    for (const child of parent.children) if (child.diffStatus === node.diffStatus) subtree.push(child);
  const details = [node.parent && `in ${node.parent.label}`, subtree.length > 1 && formatCount(subtree.length, 'path')];
  return (
    <button title={getNodePath(node)} onClick={() => onActivate(node)}>
      <span class="text">
        <span class="code">{getNodeName(node)}</span> <span class="muted">{details.filter(Boolean).join(', ')}</span>
      </span>
      <span class="figure" title="Share of the files that have it">
        {children}
      </span>
    </button>
  );
}
