import type { RepresentativeView, TreeNode } from '../../../server/src/protocol/index.ts';

/** Whether a path is in both the representative and the overlay, only in the former, or only in the latter. */
export type DiffStatus = 'shared' | 'missing' | 'extra';

/** A merge tree node with references to its relatives. */
export interface ViewNode extends TreeNode {
  parent: ViewNode | undefined;
  root: ViewNode;
  depth: number;
  /** Attributes first, then elements. */
  children: ViewNode[];
  diffStatus: DiffStatus | undefined;
  /** The last segment of the namespace, if a sibling has the same label. */
  qualifier: string | undefined;
  /** The denominator of `fileCount`: the members that have the node's root or, for a root, all members. */
  totalFileCount: number;
  /** The denominator of `overlayFileCount`, with a cluster overlay. */
  overlayTotalFileCount: number | undefined;
}

/** Returns the view nodes in the order of `nodes`, in which parents precede their children. */
export function createViewNodes({ nodes, cluster, overlay }: RepresentativeView): ViewNode[] {
  // In a forest, a document is compared only with the tree of its own root.
  const isSingleTreeDiff =
    overlay?.type === 'document' &&
    nodes.some((node) => node.parentIndex < 0 && node.isInRepresentative && node.isInOverlay);
  const overlaySize = overlay?.type === 'cluster' ? overlay.cluster.size : undefined;
  const viewNodes: ViewNode[] = [];
  for (const node of nodes) {
    const parent: ViewNode | undefined = viewNodes[node.parentIndex];
    const viewNode = {
      ...node,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      children: [] as ViewNode[],
      totalFileCount: parent?.root.fileCount || cluster.size,
      overlayTotalFileCount: parent?.root.overlayFileCount || overlaySize,
    } as ViewNode;
    viewNode.root = parent?.root ?? viewNode;
    if (overlay && (viewNode.root.isInOverlay || !isSingleTreeDiff)) viewNode.diffStatus = getDiffStatus(node);
    viewNodes.push(viewNode);
  }
  for (const node of viewNodes) if (node.isAttribute) node.parent?.children.push(node);
  for (const node of viewNodes) if (!node.isAttribute) node.parent?.children.push(node);
  for (const siblings of Map.groupBy(viewNodes, (node) => `${getNodeName(node)} ${node.parentIndex}`).values()) {
    if (siblings.length > 1)
      for (const node of siblings) node.qualifier = node.namespace?.match(/[^/:#]+(?=[/#]?$)/)?.[0];
  }
  return viewNodes;
}

/** Returns the overlay's root first, and then the others by descending frequency. */
export function listRoots(nodes: ViewNode[]): ViewNode[] {
  return nodes
    .filter(({ parent }) => !parent)
    .sort((a, b) => Number(b.isInOverlay ?? 0) - Number(a.isInOverlay ?? 0) || b.fileCount - a.fileCount);
}

export function isDifference({ diffStatus }: ViewNode): boolean {
  return diffStatus === 'missing' || diffStatus === 'extra';
}

/** Returns the differences whose parent does not have the same `diffStatus`. */
export function listOutermostDifferences(nodes: ViewNode[]): ViewNode[] {
  return nodes.filter((node) => isDifference(node) && node.parent?.diffStatus !== node.diffStatus);
}

/** Returns the ancestors of `node`, starting with its parent. */
export function listAncestors(node: ViewNode): ViewNode[] {
  const ancestors: ViewNode[] = [];
  for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) ancestors.push(ancestor);
  return ancestors;
}

export function getNodeName({ isAttribute, label }: TreeNode): string {
  return isAttribute ? `@${label}` : label;
}

export function getNodePath(node: ViewNode): string {
  return [node, ...listAncestors(node)].reverse().map(getNodeName).join('/');
}

/** Returns the CSS class that selects the node's colour and outline. */
export function getNodeClassName({ diffStatus, isInRepresentative }: ViewNode): string {
  return diffStatus ?? (isInRepresentative ? 'typical' : 'rare');
}

function getDiffStatus({ isInRepresentative, isInOverlay }: TreeNode): DiffStatus | undefined {
  if (isInRepresentative) return isInOverlay ? 'shared' : 'missing';
  return isInOverlay ? 'extra' : undefined;
}
