import { hierarchy, tree } from 'd3-hierarchy';
import type { Rectangle, Size } from '../common/geometry.ts';
import { countCells, measureCharacterWidth } from '../common/text-metrics.ts';
import { getNodeName, listRoots, type ViewNode } from './view-nodes.ts';

/** These pixel sizes must equal those in tree.css. */
const NAME_FONT_SIZE = 12;
export const ELEMENT_ROW_HEIGHT = 26;
const ATTRIBUTE_ROW_HEIGHT = 18;
const ATTRIBUTE_LIST_PADDING = 4;
const ICON_WIDTH = 17;
const SHARE_WIDTH = 38;
const CARD_PADDING = 22;

const MAX_NAME_CELL_COUNT = 36;
const COLUMN_GAP = 44;
const SIBLING_GAP = 7;
const SUBTREE_GAP = 13;

/** The box of an element: one row for its name, followed by one for each attribute. */
export interface Card extends Rectangle {
  parent: Card | undefined;
  rows: Row[];
  hasChildElements: boolean;
}

/** A line of a card, and an ARIA tree item. */
export interface Row {
  node: ViewNode;
  card: Card;
  /** Pixels from the top of the card. */
  offsetY: number;
  /** One-based position among its `siblingCount` siblings, itself included. */
  position: number;
  siblingCount: number;
  childCount: number;
  isCollapsed: boolean;
}

export interface Layout extends Size {
  cards: Card[];
  /** In pre-order. */
  rows: Row[];
  rowsById: Map<string, Row>;
}

interface LayoutOptions {
  visibleNodes: Set<ViewNode>;
  isCollapsed(node: ViewNode): boolean;
  /** Percentages in each row: 2 when clusters are compared, and otherwise 1. */
  shareCount: number;
}

export function computeLayout(nodes: ViewNode[], options: LayoutOptions): Layout {
  const roots = listRoots(nodes).filter((root) => options.visibleNodes.has(root));
  const characterWidth = measureCharacterWidth(NAME_FONT_SIZE);
  const createChildCards = (parent: Card | undefined): Card[] => {
    const siblings = parent ? listExpandedChildren(parent.rows[0].node, options) : roots;
    return siblings.flatMap((node, index) =>
      node.isAttribute
        ? []
        : createCard(node, parent, { position: index + 1, siblingCount: siblings.length }, characterWidth, options),
    );
  };

  // The roots of a forest are the children of an invisible root.
  const invisibleRoot = hierarchy<Card | undefined>(undefined, createChildCards);
  const indexByCard = new Map<Card, number>();
  invisibleRoot.eachBefore(({ data }) => data && indexByCard.set(data, indexByCard.size));
  const cards = [...indexByCard.keys()];
  const positionedNodes = tree<Card | undefined>()
    .nodeSize([1, 1])
    .separation((a, b) => {
      const upper = indexByCard.get(a.data!)! < indexByCard.get(b.data!)! ? a : b;
      return upper.data!.height + (a.parent === b.parent && a.depth > 1 ? SIBLING_GAP : SUBTREE_GAP);
    })(invisibleRoot)
    .descendants()
    .slice(1);

  // d3 lays a tree out from top to bottom, so its x is the vertical position here.
  const minY = positionedNodes.reduce((min, { x }) => Math.min(min, x), 0);
  for (const { data, x } of positionedNodes) data!.y = Math.round(x - minY);
  const width = alignColumns(cards);
  const height = cards.reduce((max, card) => Math.max(max, card.y + card.height), 0);
  const rows = cards.flatMap((card) => card.rows);
  return { cards, rows, rowsById: new Map(rows.map((row) => [row.node.id, row])), width, height };
}

function listExpandedChildren(node: ViewNode, { visibleNodes, isCollapsed }: LayoutOptions): ViewNode[] {
  return isCollapsed(node) ? [] : node.children.filter((child) => visibleNodes.has(child));
}

function createCard(
  node: ViewNode,
  parent: Card | undefined,
  siblingPosition: Pick<Row, 'position' | 'siblingCount'>,
  characterWidth: number,
  options: LayoutOptions,
): Card {
  const children = node.children.filter((child) => options.visibleNodes.has(child));
  const attributes = listExpandedChildren(node, options).filter((child) => child.isAttribute);
  const attributesHeight = attributes.length && attributes.length * ATTRIBUTE_ROW_HEIGHT + ATTRIBUTE_LIST_PADDING;
  const card: Card = {
    x: 0,
    y: 0,
    width: [node, ...attributes].reduce(
      (max, rowNode) => Math.max(max, computeRowWidth(rowNode, characterWidth, options.shareCount)),
      0,
    ),
    height: ELEMENT_ROW_HEIGHT + attributesHeight,
    parent,
    rows: [],
    hasChildElements: children.some((child) => !child.isAttribute),
  };
  const isCollapsed = children.length > 0 && options.isCollapsed(node);
  card.rows = [
    { node, card, offsetY: 0, ...siblingPosition, childCount: children.length, isCollapsed },
    ...attributes.map((attribute, index): Row => ({
      node: attribute,
      card,
      offsetY: ELEMENT_ROW_HEIGHT + index * ATTRIBUTE_ROW_HEIGHT,
      position: index + 1,
      siblingCount: children.length,
      childCount: 0,
      isCollapsed: false,
    })),
  ];
  return card;
}

function computeRowWidth(node: ViewNode, characterWidth: number, shareCount: number): number {
  const iconCount = Number(node.isRepeated) + Number(node.diffStatus !== undefined);
  const cellCount = Math.min(countCells(`${getNodeName(node)} ${node.qualifier ?? ''}`.trim()), MAX_NAME_CELL_COUNT);
  return Math.ceil(cellCount * characterWidth) + iconCount * ICON_WIDTH + shareCount * SHARE_WIDTH + CARD_PADDING;
}

/** Sets `x` and `width` of the cards of each depth to those of one column. Returns the total width. */
function alignColumns(cards: Card[]): number {
  let x = 0;
  for (const column of Map.groupBy(cards, (card) => card.rows[0].node.depth).values()) {
    const width = column.reduce((max, card) => Math.max(max, card.width), 0);
    for (const card of column) Object.assign(card, { x, width });
    x += width + COLUMN_GAP;
  }
  return Math.max(x - COLUMN_GAP, 0);
}
