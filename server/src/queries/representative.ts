import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import { computeClusterDistance } from '../clustering/assignment.ts';
import { computeRepresentativeDistance, findSeparatingPaths } from '../clustering/comparison.ts';
import { generalizePaths } from '../clustering/wildcards.ts';
import type { RepresentativeView, TreeNode } from '../protocol/index.ts';
import type { FlatTree } from '../trees/flat-tree.ts';
import { createPathId } from '../trees/structural-hash.ts';
import { getNamespace, isAttribute } from '../xml/names.ts';
import { computeTypicality, qualifyName, toClusterLabel } from './cluster-labels.ts';
import { resolveSummary, toClusterSummary, toMemberEntry, type DocumentReference } from './file-entries.ts';
import { getNodeIds } from './node-ids.ts';
import { QUERY_PARAMETERS } from './parameters.ts';

/** The paths of a document or of another cluster, to combine with a merge tree. */
interface OverlayTree extends FlatTree {
  repeats: boolean[];
  prefixes: Iterable<[namespace: string, prefix: string]>;
  /** The nodes that the overlay has. */
  nodes: Iterable<number>;
  /** For a cluster: the member count of each node, and the ids of further nodes that must be in the result. */
  support?: number[];
  requiredIds?: Set<string>;
}

/** Returns the merge tree of `clusterId`, with `document` overlaid if it has a summary. */
export function getRepresentative(
  { snapshot }: QueryContext,
  { clusterId, document }: { clusterId: string; document?: DocumentReference },
): RepresentativeView | null {
  const found = snapshot.model.findCluster(clusterId);
  if (!found) return null;
  const summary = document && resolveSummary(snapshot, document);
  if (!summary) return createView(snapshot, found);
  const { model } = found.cluster;
  const { names, parents, repeats } = generalizePaths(model, summary);
  return {
    ...createView(snapshot, found, { names, parents, repeats, prefixes: summary.prefixes, nodes: names.keys() }),
    overlay: { type: 'document', ...computeTypicality(model, computeClusterDistance(model, summary)) },
  };
}

/** Returns the merge tree of `clusterId`, with the representative of `otherId` overlaid if that cluster exists. */
export function compareClusters(
  { snapshot }: QueryContext,
  { clusterId, otherId }: { clusterId: string; otherId: string },
): RepresentativeView | null {
  const found = snapshot.model.findCluster(clusterId);
  const other = snapshot.model.findCluster(otherId)?.cluster;
  if (!found || !other) return found ? createView(snapshot, found) : null;
  const separatingPaths = findSeparatingPaths(found.cluster, other, QUERY_PARAMETERS.maxSeparatingPathCount).map(
    ({ path, share, otherShare }) => ({
      nodeId: path.reduce((id, name) => createPathId(id, name), ''),
      share,
      otherShare,
    }),
  );
  const { names, parents, repeats, support, representativeNodes } = other.getMergeTree();
  return {
    ...createView(snapshot, found, {
      names,
      parents,
      repeats,
      support,
      prefixes: other.model.prefixes,
      nodes: representativeNodes,
      requiredIds: new Set(separatingPaths.map(({ nodeId }) => nodeId)),
    }),
    overlay: {
      type: 'cluster',
      cluster: toClusterLabel(other.model),
      distance: computeRepresentativeDistance(found.cluster.model, other.model),
      separatingPaths,
    },
  };
}

function createView(
  snapshot: Snapshot,
  { cluster, kind }: { cluster: FileCluster; kind: FileCluster },
  overlay?: OverlayTree,
): RepresentativeView {
  const { model, members } = cluster;
  const { histogramBinCount, maxFarthestFileCount } = QUERY_PARAMETERS;
  const histogram = new Array<number>(histogramBinCount).fill(0);
  for (const { distance } of members)
    histogram[Math.min(Math.floor(distance * histogramBinCount), histogramBinCount - 1)]++;
  return {
    cluster: toClusterSummary(snapshot, cluster),
    kind: kind === cluster ? undefined : toClusterLabel(kind.model),
    distanceName: model.distance,
    ...createTreeNodes(cluster, overlay),
    histogram,
    outlierThreshold: model.outlierThreshold,
    farthestFiles: members
      .slice(-maxFarthestFileCount)
      .filter(({ distance }) => distance > 0)
      .reverse()
      .map((member) => toMemberEntry(snapshot, model, member)),
  };
}

/** Returns the representative's nodes, then the rest of the merge tree, then the nodes that only `overlay` has. */
function createTreeNodes(
  cluster: FileCluster,
  overlay: OverlayTree | undefined,
): Pick<RepresentativeView, 'nodes' | 'omittedNodeCount'> {
  const tree = cluster.getMergeTree();
  const ids = getNodeIds(tree);
  const overlayIds = overlay ? getNodeIds(overlay) : [];
  const overlayNodes = new Set(overlay?.nodes);
  const overlayNodeById = new Map(overlayIds.map((id, node) => [id, node]));
  const requiredOverlayNodes = new Set(overlayNodes);
  for (const id of overlay?.requiredIds ?? [])
    for (let node = overlayNodeById.get(id) ?? -1; node >= 0; node = overlay!.parents[node])
      requiredOverlayNodes.add(node);

  const prefixes = new Map([...(overlay?.prefixes ?? []), ...cluster.model.prefixes]);
  const indexById = new Map<string, number>();
  const nodes: TreeNode[] = [];
  const appendNode = (source: FlatTree, sourceIds: string[], node: number, counts: NodeCounts): void => {
    const [id, name] = [sourceIds[node], source.names[node]];
    const overlayNode = overlayNodeById.get(id) ?? -1;
    indexById.set(id, nodes.length);
    nodes.push({
      id,
      parentIndex: indexById.get(sourceIds[source.parents[node]]) ?? -1,
      label: qualifyName(name, prefixes),
      namespace: getNamespace(name) || undefined,
      isAttribute: isAttribute(name),
      ...counts,
      isInOverlay: overlay && overlayNodes.has(overlayNode),
      overlayFileCount: overlay?.support && (overlay.support[overlayNode] ?? 0),
    });
  };

  const { maxTreeNodeCount, minRepeatShare } = QUERY_PARAMETERS;
  const orderedNodes = [...new Set([...tree.representativeNodes, ...tree.names.keys()])];
  // No node outranks its parent and the sort is stable, so every retained node has its ancestors.
  const getRank = (node: number): number =>
    tree.representativeNodes.has(node) || requiredOverlayNodes.has(overlayNodeById.get(ids[node]) ?? -1)
      ? tree.memberCount + 1
      : tree.support[node];
  const retainedNodes = new Set(
    orderedNodes.length > maxTreeNodeCount
      ? orderedNodes.toSorted((a, b) => getRank(b) - getRank(a)).slice(0, maxTreeNodeCount)
      : orderedNodes,
  );
  for (const node of orderedNodes) {
    if (!retainedNodes.has(node)) continue;
    appendNode(tree, ids, node, {
      fileCount: tree.support[node],
      isRepeated: tree.repeatSupport[node] >= tree.support[node] * minRepeatShare,
      isInRepresentative: tree.representativeNodes.has(node),
    });
  }

  const treeMatches = overlay ? tree.paths.findAll(overlay) : [];
  const extraNodes = [...requiredOverlayNodes].filter((node) => treeMatches[node] === undefined).sort((a, b) => a - b);
  for (const node of extraNodes.slice(0, maxTreeNodeCount)) {
    const parent = overlay!.parents[node];
    if (parent < 0 || indexById.has(overlayIds[parent]))
      appendNode(overlay!, overlayIds, node, {
        fileCount: 0,
        isRepeated: overlay!.repeats[node],
        isInRepresentative: false,
      });
  }
  return { nodes, omittedNodeCount: orderedNodes.length + extraNodes.length - nodes.length };
}

type NodeCounts = Pick<TreeNode, 'fileCount' | 'isRepeated' | 'isInRepresentative'>;
