import { useEffect, useMemo, useState } from 'preact/hooks';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { getPersistedValue, persistValue } from '../common/host.ts';
import { findDefaultCollapsedNodes } from './default-collapse.ts';
import { createDetailLevels, DEFAULT_LEVEL_NAME, type DetailLevel, findVisibleNodes } from './detail-levels.ts';
import { computeLayout, type Layout } from './layout.ts';
import { createViewNodes, listAncestors, type ViewNode } from './view-nodes.ts';

/** The user's settings for the tree of one cluster. */
interface TreeSettings {
  clusterId: string;
  levelName: string;
  selectedId?: string;
  /** Set by Expand All and Collapse All. `collapseOverrides` takes precedence. */
  isAllCollapsed?: boolean;
  collapseOverrides: [id: string, isCollapsed: boolean][];
}

export interface TreeState {
  nodes: ViewNode[];
  levels: DetailLevel[];
  level: DetailLevel;
  layout: Layout;
  selectedNode: ViewNode | undefined;
  setLevel(level: DetailLevel): void;
  /** Also expands the ancestors of `node`. */
  selectNode(node: ViewNode | undefined): void;
  setCollapsed(node: ViewNode, isCollapsed: boolean): void;
  setAllCollapsed(isCollapsed: boolean): void;
}

export function useTree(view: RepresentativeView): TreeState {
  const clusterId = view.cluster.id;
  const [settings, setSettings] = useState((): TreeSettings => {
    const persisted = getPersistedValue<TreeSettings>('treeSettings');
    return persisted?.clusterId === clusterId
      ? persisted
      : { clusterId, levelName: DEFAULT_LEVEL_NAME, collapseOverrides: [] };
  });
  useEffect(() => persistValue('treeSettings', settings), [settings]);
  const { levelName, selectedId, isAllCollapsed, collapseOverrides } = settings;

  const nodes = useMemo(() => createViewNodes(view), [view]);
  const levels = useMemo(() => createDetailLevels(nodes), [nodes]);
  const level =
    levels.find(({ name }) => name === levelName) ?? levels.find(({ name }) => name === DEFAULT_LEVEL_NAME)!;
  const selectedNode = nodes.find(({ id }) => id === selectedId);

  const isCollapsed = useMemo(() => {
    const overrides = new Map(collapseOverrides);
    const defaultCollapsedNodes = findDefaultCollapsedNodes(nodes);
    return (node: ViewNode): boolean =>
      overrides.get(node.id) ??
      (isAllCollapsed === undefined ? defaultCollapsedNodes.has(node) : isAllCollapsed && node.depth > 0);
  }, [nodes, collapseOverrides, isAllCollapsed]);

  // A change of selection recomputes the layout only if the level excludes the selected node.
  const excludedSelection = selectedNode && !level.includesNode(selectedNode) ? selectedNode : undefined;
  const shareCount = view.overlay?.type === 'cluster' ? 2 : 1;
  const layout = useMemo(
    () =>
      computeLayout(nodes, {
        visibleNodes: findVisibleNodes(level, nodes, excludedSelection),
        isCollapsed,
        shareCount,
      }),
    [nodes, level, excludedSelection, isCollapsed, shareCount],
  );

  const updateSettings = (changes: Partial<TreeSettings>): void =>
    setSettings((previous) => ({ ...previous, ...changes }));
  const addOverrides = (targets: ViewNode[], value: boolean): TreeSettings['collapseOverrides'] =>
    targets.length === 0
      ? collapseOverrides
      : [...new Map([...collapseOverrides, ...targets.map(({ id }) => [id, value] as const)])];

  return {
    nodes,
    levels,
    level,
    layout,
    selectedNode,
    setLevel: ({ name }) => updateSettings({ levelName: name }),
    selectNode: (node) =>
      updateSettings({
        selectedId: node?.id,
        collapseOverrides: addOverrides(node ? listAncestors(node).filter(isCollapsed) : [], false),
      }),
    setCollapsed: (node, value) =>
      updateSettings({ selectedId: node.id, collapseOverrides: addOverrides([node], value) }),
    setAllCollapsed: (value) => updateSettings({ isAllCollapsed: value, collapseOverrides: [], selectedId: undefined }),
  };
}
