import type { Layout } from './layout.ts';
import type { ViewNode } from './view-nodes.ts';

const PAGE_ROW_COUNT = 15;

export type KeyAction = { type: 'select' | 'expand' | 'collapse'; node: ViewNode };

/** Returns the action of `key` in the ARIA tree pattern, or undefined if it has none. */
export function getKeyAction(
  key: string,
  { rows, rowsById }: Layout,
  selectedNode: ViewNode | undefined,
): KeyAction | undefined {
  const row = selectedNode && rowsById.get(selectedNode.id);
  const index = row ? rows.indexOf(row) : -1;
  const selectRow = (targetIndex: number): KeyAction | undefined => {
    const targetRow = rows.at(Math.max(Math.min(targetIndex, rows.length - 1), 0));
    return targetRow && { type: 'select', node: targetRow.node };
  };

  switch (key) {
    case 'ArrowDown':
      return selectRow(index + 1);
    case 'ArrowUp':
      return selectRow(index - 1);
    case 'PageDown':
      return selectRow(index + PAGE_ROW_COUNT);
    case 'PageUp':
      return selectRow(index - PAGE_ROW_COUNT);
    case 'Home':
      return selectRow(0);
    case 'End':
      return selectRow(rows.length);
    case 'ArrowRight':
      if (row?.isCollapsed) return { type: 'expand', node: row.node };
      return selectRow(row?.childCount ? index + 1 : index);
    case 'ArrowLeft':
      if (row?.childCount && !row.isCollapsed) return { type: 'collapse', node: row.node };
      return row?.node.parent ? { type: 'select', node: row.node.parent } : selectRow(index);
    default:
      return undefined;
  }
}
