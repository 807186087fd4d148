import type { VNode } from 'preact';
import { formatCount, formatNumber, formatPercentage } from '../../../server/src/protocol/format.ts';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import { toPositionStyle } from '../common/geometry.ts';
import { describeDiffStatus, DiffIcon } from './diff-status.tsx';
import type { Card, Row } from './layout.ts';
import { getNodeClassName, getNodeName, type ViewNode } from './view-nodes.ts';

export const SELECTED_ROW_ID = 'selected-row';

interface Props {
  view: RepresentativeView;
  selectedNode: ViewNode | undefined;
  matchedNodes: Set<ViewNode>;
  onActivate(node: ViewNode): void;
  onToggle(row: Row): void;
}

export function CardView({ card, ...props }: Props & { card: Card }): VNode {
  const [elementRow] = card.rows;
  const { node, childCount, isCollapsed } = elementRow;
  return (
    <div class={`card ${getNodeClassName(node)}`} role="none" style={toPositionStyle(card)}>
      {card.rows.map((row) => (
        <RowView key={row.node.id} row={row} {...props} />
      ))}
      {childCount > 0 && (
        <span
          class={`toggle ${isCollapsed ? 'collapsed' : ''} ${card.hasChildElements ? 'has-child-elements' : ''}`}
          title={isCollapsed ? `Show ${formatNumber(childCount)} inside` : 'Collapse'}
          aria-hidden="true"
          onClick={() => props.onToggle(elementRow)}
        >
          {isCollapsed ? `+${childCount}` : '−'}
        </span>
      )}
    </div>
  );
}

function RowView({ row, view, selectedNode, matchedNodes, onActivate }: Props & { row: Row }): VNode {
  const { node } = row;
  const description = describeNode(node, view);
  const classNames = [node.isAttribute ? 'attribute' : 'element', getNodeClassName(node)];
  return (
    <div
      id={node === selectedNode ? SELECTED_ROW_ID : undefined}
      class={`row ${classNames.join(' ')} ${matchedNodes.has(node) ? 'match' : ''}`}
      style={{ '--share': `${(100 * node.fileCount) / node.totalFileCount}%` }}
      title={description}
      role="treeitem"
      aria-label={description}
      aria-level={node.depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblingCount}
      aria-expanded={row.childCount > 0 ? !row.isCollapsed : undefined}
      aria-selected={node === selectedNode}
      onClick={() => onActivate(node)}
    >
      {node.diffStatus && <DiffIcon status={node.diffStatus} />}
      <span class="name">
        {getNodeName(node)}
        {node.qualifier && <span class="muted"> {node.qualifier}</span>}
      </span>
      {node.isRepeated && <Icon name="layers" />}
      <span class="share">{formatPercentage(node.fileCount, node.totalFileCount)}</span>
      {node.overlayTotalFileCount && (
        <span class="share other">{formatPercentage(node.overlayFileCount ?? 0, node.overlayTotalFileCount)}</span>
      )}
    </div>
  );
}

function describeNode(node: ViewNode, view: RepresentativeView): string {
  const { cluster, overlay } = view;
  const rootSuffix = node.totalFileCount < cluster.size ? ` with the root ${node.root.label}` : '';
  return [
    getNodeName(node),
    node.label === '*' && 'any name',
    node.qualifier && `namespace ${node.namespace}`,
    node.isRepeated && 'repeats',
    `in ${formatNumber(node.fileCount)} of ${formatCount(node.totalFileCount, 'file')}${rootSuffix}`,
    overlay?.type === 'cluster' &&
      `in ${formatNumber(node.overlayFileCount ?? 0)} of ${formatNumber(node.overlayTotalFileCount!)} in ${overlay.cluster.name}`,
    node.diffStatus
      ? describeDiffStatus(node.diffStatus, view)
      : !node.isInRepresentative && 'not in the representative',
  ]
    .filter(Boolean)
    .join(', ');
}
