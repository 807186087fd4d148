import { hierarchy, type HierarchyNode, tree } from 'd3-hierarchy';
import { truncateText } from '../../../server/src/protocol/format.ts';
import type { ThumbnailNode } from '../../../server/src/protocol/index.ts';
import { createCurvePath, type Point, type Size } from '../common/geometry.ts';
import { countCells, measureCharacterWidth } from '../common/text-metrics.ts';

/** Must equal the font size in overview.css. */
const FONT_SIZE = 11;
export const MARKER_WIDTH = 7;
const ROW_HEIGHT = { min: 15, max: 28 };
const EDGE_WIDTH = { min: 22, max: 72 };
const INDENT_WIDTH = 12;
const LABEL_LENGTH = { min: 8, max: 26 };

export interface PositionedNode extends Point {
  node: ThumbnailNode;
  label: string;
  /** SVG path data of the edge from its parent. */
  edgePath: string;
}

type TreeNode = HierarchyNode<ThumbnailNode>;

/** Positions the descendants of the invisible `root`. Returns undefined if they do not fit in `bounds`. */
type LayoutFunction = (root: TreeNode, bounds: Size, characterWidth: number) => PositionedNode[] | undefined;

/** Returns the layout, horizontal or indented, that fits more of `nodes` in `bounds`. */
export function layOutThumbnail(nodes: ThumbnailNode[], bounds: Size): PositionedNode[] {
  const [horizontal, indented] = [layOutHorizontally, layOutIndented].map((layOut) => fitNodes(nodes, bounds, layOut));
  return horizontal.length >= indented.length ? horizontal : indented;
}

/** Greedily adds each of `nodes` whose parent was added and with which the layout still fits. */
function fitNodes(nodes: ThumbnailNode[], bounds: Size, layOut: LayoutFunction): PositionedNode[] {
  const characterWidth = measureCharacterWidth(FONT_SIZE);
  let addedNodes: ThumbnailNode[] = [];
  let positionedNodes: PositionedNode[] = [];
  for (const node of nodes) {
    if (node.parentIndex >= 0 && !addedNodes.some(({ index }) => index === node.parentIndex)) continue;
    const candidates = [...addedNodes, node].sort(
      (a, b) => Number(b.isAttribute) - Number(a.isAttribute) || a.index - b.index,
    );
    const childrenByIndex = Map.groupBy(candidates, ({ parentIndex }) => parentIndex);
    const root = hierarchy({ ...node, index: -1 }, ({ index }) => childrenByIndex.get(index));
    const layout = layOut(root, bounds, characterWidth);
    if (layout) [addedNodes, positionedNodes] = [candidates, layout];
  }
  return positionedNodes;
}

function layOutHorizontally(root: TreeNode, bounds: Size, characterWidth: number): PositionedNode[] | undefined {
  const nodes = tree<ThumbnailNode>()
    .nodeSize([1, 1])
    .separation(() => 1)(root)
    .descendants()
    .slice(1);
  const getNodeWidth = (node: TreeNode): number =>
    countCells(formatLabel(node, LABEL_LENGTH.max)) * characterWidth + MARKER_WIDTH + 3;
  const columnWidths = [...Map.groupBy(nodes, ({ depth }) => depth).values()].map((column) =>
    Math.max(...column.map(getNodeWidth)),
  );
  const getColumnOffset = (column: number): number =>
    columnWidths.slice(0, column).reduce((sum, width) => sum + width, 0);
  const gapCount = columnWidths.length - 1;
  const freeWidth = bounds.width - getColumnOffset(columnWidths.length);
  const firstRow = Math.min(...nodes.map(({ x }) => x));
  const rowCount = Math.max(...nodes.map(({ x }) => x)) - firstRow + 1;
  if (freeWidth < gapCount * EDGE_WIDTH.min || bounds.height < rowCount * ROW_HEIGHT.min) return undefined;

  const edgeWidth = Math.min(freeWidth / Math.max(gapCount, 1), EDGE_WIDTH.max);
  const rowHeight = Math.min(bounds.height / rowCount, ROW_HEIGHT.max);
  const getPosition = ({ depth, x: row }: { depth: number; x: number }, offsetX = 0): Point => ({
    x: (freeWidth - gapCount * edgeWidth) / 2 + getColumnOffset(depth - 1) + (depth - 1) * edgeWidth + offsetX,
    y: (bounds.height - (rowCount - 1) * rowHeight) / 2 + (row - firstRow) * rowHeight,
  });
  return nodes.map((node) => ({
    ...getPosition(node),
    node: node.data,
    label: formatLabel(node, LABEL_LENGTH.max),
    edgePath:
      node.depth > 1 ? createCurvePath(getPosition(node.parent!, getNodeWidth(node.parent!)), getPosition(node)) : '',
  }));
}

function layOutIndented(root: TreeNode, bounds: Size, characterWidth: number): PositionedNode[] | undefined {
  const nodes: TreeNode[] = [];
  root.eachBefore((node) => node.parent && nodes.push(node));
  const getPosition = (node: TreeNode): Point => ({
    x: (node.depth - 1) * INDENT_WIDTH,
    y: (nodes.indexOf(node) + 0.5) * ROW_HEIGHT.min,
  });
  const getMaxLabelLength = (depth: number): number =>
    Math.floor((bounds.width - (depth - 1) * INDENT_WIDTH - MARKER_WIDTH) / characterWidth);
  if (nodes.length * ROW_HEIGHT.min > bounds.height || getMaxLabelLength(root.height) < LABEL_LENGTH.min)
    return undefined;

  return nodes.map((node) => {
    const [start, end] = [getPosition(node.parent!), getPosition(node)];
    const edgePath = node.depth > 1 ? `M${start.x},${start.y}V${end.y - 5}q0,5 5,5H${end.x}` : '';
    return { ...end, node: node.data, label: formatLabel(node, getMaxLabelLength(node.depth)), edgePath };
  });
}

function formatLabel({ data: { label, isAttribute } }: TreeNode, maxLength: number): string {
  return truncateText(isAttribute ? `@${label}` : label, maxLength);
}
