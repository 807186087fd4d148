import { isDifference, listAncestors, type ViewNode } from './view-nodes.ts';

export const DEFAULT_LEVEL_NAME = 'Representative';
const MIN_SHARES = [0.25, 0.1, 0.02];

/** A position of the detail slider. */
export interface DetailLevel {
  name: string;
  description: string;
  includesNode(node: ViewNode): boolean;
}

/** Returns the levels from the common core to the merge tree, omitting intermediate ones that add no node. */
export function createDetailLevels(nodes: ViewNode[]): DetailLevel[] {
  const levels: DetailLevel[] = [
    {
      name: 'Common core',
      description: 'What every file has',
      includesNode: (node) => node.isInRepresentative && node.fileCount === node.root.fileCount,
    },
    { name: DEFAULT_LEVEL_NAME, description: 'The typical structure', includesNode: (node) => node.isInRepresentative },
  ];
  const mergeTreeLevel: DetailLevel = {
    name: 'Everything',
    description: 'The merge tree: what any file has',
    includesNode: (node) => node.fileCount > 0,
  };
  const countNodes = ({ includesNode }: DetailLevel): number => nodes.filter(includesNode).length;
  for (const minShare of MIN_SHARES) {
    const hasMinShare = (node: ViewNode): boolean =>
      node.isInRepresentative || node.fileCount >= minShare * node.totalFileCount;
    const level: DetailLevel = {
      name: `In ${minShare * 100}% or more`,
      description: `Also what at least ${minShare * 100}% of the files have`,
      includesNode: (node) => hasMinShare(node) && hasMinShare(node.root),
    };
    const nodeCount = countNodes(level);
    if (nodeCount > countNodes(levels.at(-1)!) && nodeCount < countNodes(mergeTreeLevel)) levels.push(level);
  }
  return [...levels, mergeTreeLevel];
}

/** Returns the nodes of `level`, the overlay's differences and `selectedNode`, with all their ancestors. */
export function findVisibleNodes(
  level: DetailLevel,
  nodes: ViewNode[],
  selectedNode: ViewNode | undefined,
): Set<ViewNode> {
  const visibleNodes = new Set(selectedNode && [selectedNode, ...listAncestors(selectedNode)]);
  for (const node of nodes.toReversed()) {
    if (!level.includesNode(node) && !isDifference(node) && !visibleNodes.has(node)) continue;
    visibleNodes.add(node);
    if (node.parent) visibleNodes.add(node.parent);
  }
  return visibleNodes;
}
