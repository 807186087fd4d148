import { zoomIdentity, type ZoomTransform } from 'd3-zoom';
import type { RefObject, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { createCurvePath, type Size } from '../common/geometry.ts';
import { useSize } from '../common/use-size.ts';
import { Camera } from './camera.ts';
import { CardView, SELECTED_ROW_ID } from './card.tsx';
import { getKeyAction } from './keyboard.ts';
import { type Card, ELEMENT_ROW_HEIGHT, type Row } from './layout.ts';
import type { TreeState } from './use-tree.ts';
import { getNodeClassName, isDifference, type ViewNode } from './view-nodes.ts';

export const ZOOM_FACTOR = 1.3;
/** Only cards in the visible vertical range are rendered. Its bounds are multiples of this, so panning seldom renders. */
const RENDER_RANGE_STEP = 200;

interface Props {
  view: RepresentativeView;
  tree: TreeState;
  matchedNodes: Set<ViewNode>;
  cameraRef: RefObject<Camera | null>;
  onActivate(node: ViewNode): void;
}

export function Canvas({ view, tree, matchedNodes, cameraRef, onActivate }: Props): VNode {
  const elementRef = useRef<HTMLDivElement>(null);
  const size = useSize(elementRef);
  const [transform, setTransform] = useState(zoomIdentity);
  const { layout, selectedNode } = tree;
  const selectedRow = selectedNode && layout.rowsById.get(selectedNode.id);

  useLayoutEffect(() => {
    cameraRef.current = new Camera(elementRef.current!, view.cluster.id, layout, setTransform);
  }, []);
  useLayoutEffect(() => {
    const focusRow = selectedRow ?? layout.rows.find(({ node }) => isDifference(node));
    cameraRef.current!.updateLayout(layout, selectedNode?.id, focusRow);
  }, [layout, size]);
  const lastSelectedId = useRef(selectedNode?.id);
  useLayoutEffect(() => {
    if (selectedRow && selectedNode.id !== lastSelectedId.current) cameraRef.current!.revealRow(selectedRow);
    lastSelectedId.current = selectedNode?.id;
  }, [selectedNode?.id]);
  useDefaultFocus(elementRef);

  const setCollapsed = (node: ViewNode, isCollapsed: boolean): void => {
    cameraRef.current!.lockPosition();
    tree.setCollapsed(node, isCollapsed);
  };
  const shortcuts = new Map<string, () => void>([
    ['Enter', () => selectedNode && onActivate(selectedNode)],
    ['Escape', () => tree.selectNode(undefined)],
    ['+', () => cameraRef.current!.multiplyScale(ZOOM_FACTOR)],
    ['=', () => cameraRef.current!.multiplyScale(ZOOM_FACTOR)],
    ['-', () => cameraRef.current!.multiplyScale(1 / ZOOM_FACTOR)],
    ['0', () => cameraRef.current!.fitTree()],
  ]);
  const handleKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = getKeyAction(event.key, layout, selectedNode);
    if (action || shortcuts.has(event.key)) event.preventDefault();
    if (!action) shortcuts.get(event.key)?.();
    else if (action.type === 'select') tree.selectNode(action.node);
    else setCollapsed(action.node, action.type === 'collapse');
  };

  const [minY, maxY] = computeRenderRange(transform, size);
  const content = useMemo(() => {
    const isInRange = (top: number, bottom: number): boolean => bottom >= minY && top <= maxY;
    const edgeTargets = layout.cards.filter(
      ({ y, parent }) => parent && isInRange(Math.min(y, parent.y), Math.max(y, parent.y) + ELEMENT_ROW_HEIGHT),
    );
    const cards = layout.cards.filter((card) => isInRange(card.y, card.y + card.height) || card === selectedRow?.card);
    const onToggle = (row: Row): void => setCollapsed(row.node, !row.isCollapsed);
    return (
      <>
        <Edges cards={edgeTargets} />
        {cards.map((card) => (
          <CardView key={card.rows[0].node.id} {...{ card, view, selectedNode, matchedNodes, onActivate, onToggle }} />
        ))}
      </>
    );
  }, [tree, matchedNodes, minY, maxY]);

  return (
    <div
      ref={elementRef}
      class="canvas"
      role="tree"
      tabIndex={0}
      aria-label={`Representative of ${view.cluster.name}`}
      aria-activedescendant={selectedRow && SELECTED_ROW_ID}
      onKeyDown={handleKeyDown}
    >
      <div
        class="canvas-content"
        role="none"
        style={{ transform: `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})` }}
      >
        {content}
      </div>
    </div>
  );
}

/** Focuses the element when the page has the keyboard focus and none of its controls does. */
function useDefaultFocus(elementRef: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const focusElement = (): void => {
      if (document.hasFocus() && document.activeElement === document.body)
        elementRef.current?.focus({ preventScroll: true });
    };
    focusElement();
    addEventListener('focus', focusElement);
    return () => removeEventListener('focus', focusElement);
  }, []);
}

/** Draws the edge from each of `cards` to its parent, with one SVG path for each class name. */
function Edges({ cards }: { cards: Card[] }): VNode {
  const offsetY = ELEMENT_ROW_HEIGHT / 2;
  const createEdgePath = ({ x, y, parent }: Card): string =>
    createCurvePath({ x: parent!.x + parent!.width, y: parent!.y + offsetY }, { x, y: y + offsetY });
  return (
    <svg class="edges" aria-hidden="true">
      {[...Map.groupBy(cards, (card) => getNodeClassName(card.rows[0].node))].map(([className, group]) => (
        <path key={className} class={className} d={group.map(createEdgePath).join('')} />
      ))}
    </svg>
  );
}

function computeRenderRange(transform: ZoomTransform, { height }: Size): [minY: number, maxY: number] {
  return [
    Math.floor(transform.invertY(0) / RENDER_RANGE_STEP) * RENDER_RANGE_STEP,
    Math.ceil(transform.invertY(height) / RENDER_RANGE_STEP) * RENDER_RANGE_STEP,
  ];
}
