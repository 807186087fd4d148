import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import { findSeparatingPaths } from '../clustering/comparison.ts';
import type { ThumbnailNode } from '../protocol/index.ts';
import { computeDepths } from '../trees/flat-tree.ts';
import { isAttribute } from '../xml/names.ts';
import { qualifyName } from './cluster-labels.ts';
import { QUERY_PARAMETERS } from './parameters.ts';

export async function listThumbnails(
  { snapshot, scheduler }: QueryContext,
  { clusterIds }: { clusterIds: string[] },
): Promise<Record<string, ThumbnailNode[]>> {
  const thumbnails: Record<string, ThumbnailNode[]> = {};
  for (const [index, clusterId] of clusterIds.entries()) {
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('clustering', index, clusterIds.length);
    const found = snapshot.model.findCluster(clusterId);
    if (found) thumbnails[clusterId] = createThumbnail(found.cluster, found.kind);
  }
  return thumbnails;
}

/**
 * Returns the representative's nodes in priority order: the discriminative nodes of a variant with their ancestors,
 * then elements by depth, then attributes by depth. Ties go to the higher support.
 */
function createThumbnail(cluster: FileCluster, kind: FileCluster): ThumbnailNode[] {
  const tree = cluster.getMergeTree();
  const { names, parents, support } = tree;
  const discriminativeNodes = new Set(cluster === kind ? [] : findDiscriminativeNodes(cluster, kind));
  for (const node of tree.representativeNodes)
    if (discriminativeNodes.has(parents[node])) discriminativeNodes.add(node);
  const priorityNodes = new Set(discriminativeNodes);
  for (const node of priorityNodes) if (parents[node] >= 0) priorityNodes.add(parents[node]);

  const depths = computeDepths(tree);
  const nodes = [...tree.representativeNodes];
  const indexByNode = new Map(nodes.map((node, index) => [node, index]));
  return nodes
    .sort(
      (a, b) =>
        Number(priorityNodes.has(b)) - Number(priorityNodes.has(a)) ||
        Number(isAttribute(names[a])) - Number(isAttribute(names[b])) ||
        depths[a] - depths[b] ||
        support[b] - support[a],
    )
    .slice(0, QUERY_PARAMETERS.maxThumbnailNodeCount)
    .map((node) => ({
      index: indexByNode.get(node)!,
      parentIndex: indexByNode.get(parents[node]) ?? -1,
      label: qualifyName(names[node], cluster.model.prefixes),
      isAttribute: isAttribute(names[node]),
      isDiscriminative: discriminativeNodes.has(node),
    }));
}

/** Returns the outermost nodes of the representative of `variant` that are markedly more frequent in it than in `kind`. */
function findDiscriminativeNodes(variant: FileCluster, kind: FileCluster): number[] {
  const { paths, representativeNodes } = variant.getMergeTree();
  return findSeparatingPaths(variant, kind, QUERY_PARAMETERS.maxThumbnailNodeCount)
    .filter(({ share, otherShare }) => share > otherShare)
    .map(({ path }) => path.reduce((parent, name) => paths.find(parent, name)!, -1))
    .filter((node) => representativeNodes.has(node));
}
