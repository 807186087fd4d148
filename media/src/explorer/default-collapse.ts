import { listAncestors, listOutermostDifferences, listRoots, type ViewNode } from './view-nodes.ts';

/** Slightly more rows than fit on a screen. */
const MAX_ROW_COUNT = 32;
/** A node that adds at most this many rows may be expanded even if its level as a whole is not. */
const MAX_SMALL_NODE_ROW_COUNT = 3;
const MAX_REVEALED_DIFFERENCE_COUNT = 12;

/**
 * Returns the nodes that are collapsed by default. Whole levels are expanded up to `MAX_ROW_COUNT`, and then only
 * small nodes. The ancestors of the first differences are expanded; trees of a forest outside the overlay are not.
 */
export function findDefaultCollapsedNodes(nodes: ViewNode[]): Set<ViewNode> {
  const roots = listRoots(nodes).filter(isShownByDefault);
  const requiredNodes = new Set([
    roots[0],
    ...listOutermostDifferences(nodes).slice(0, MAX_REVEALED_DIFFERENCE_COUNT).flatMap(listAncestors),
  ]);
  const collapsedNodes = new Set<ViewNode>();
  let rowCount = roots.length;
  for (let level = roots; level.length > 0;) {
    const doesLevelFit = level.reduce((sum, node) => sum + countAddedRows(node), rowCount) <= MAX_ROW_COUNT;
    for (const node of level) {
      const addedRowCount = countAddedRows(node);
      const isSmall =
        addedRowCount <= MAX_SMALL_NODE_ROW_COUNT &&
        (rowCount + addedRowCount <= MAX_ROW_COUNT || listChildElements(node).length === 0);
      const isOutsideOverlay = roots[0].diffStatus && !node.diffStatus;
      if (requiredNodes.has(node) || ((doesLevelFit || isSmall) && !isOutsideOverlay)) rowCount += addedRowCount;
      else collapsedNodes.add(node);
    }
    level = level.filter((node) => !collapsedNodes.has(node)).flatMap(listChildElements);
  }
  return collapsedNodes;
}

/** The first child element shares its parent's row, and an attribute counts as half a row. */
function countAddedRows(node: ViewNode): number {
  const attributes = node.children.filter((child) => child.isAttribute && isShownByDefault(child));
  return Math.max(listChildElements(node).length - 1, attributes.length / 2);
}

function listChildElements(node: ViewNode): ViewNode[] {
  return node.children.filter((child) => !child.isAttribute && isShownByDefault(child));
}

/** Other nodes are not counted, so that raising the detail level collapses nothing. */
function isShownByDefault(node: ViewNode): boolean {
  return node.isInRepresentative || node.diffStatus === 'extra';
}
