import { useEffect, useMemo, useState } from 'preact/hooks';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { Requests } from '../../../server/src/protocol/index.ts';
import { createNameMatcher } from '../../../server/src/protocol/name-query.ts';
import { useQuery } from '../common/use-query.ts';
import type { TreeState } from './use-tree.ts';
import { getNodeName, type ViewNode } from './view-nodes.ts';

export interface SearchState {
  query: string;
  /** The match count, for display. */
  status: string;
  /** The nodes of the tree that match, or that are a wildcard for a matching name. Best match first. */
  matchedNodes: Set<ViewNode>;
  /** The matching names in the whole index. */
  results: Requests['xrep/search']['result'] | null | undefined;
  setQuery(query: string): void;
  selectNextMatch(isReversed: boolean): void;
}

/** Searches the nodes of `tree` at once, and the server's index asynchronously. Selects the best match. */
export function useSearch(clusterId: string, tree: TreeState): SearchState {
  const [query, setQuery] = useState('');
  const hasQuery = query.trim() !== '';
  const { result, lastResult } = useQuery('xrep/search', hasQuery ? { clusterId, query } : undefined);

  const matches = useMemo(() => {
    const getMatchRank = createNameMatcher(query);
    const wildcardRanks = new Map(
      result?.matches
        .toReversed()
        .flatMap(({ label, wildcardNodeIds }) => wildcardNodeIds.map((id) => [id, getMatchRank(label)] as const)),
    );
    return tree.nodes
      .map((node) => ({ node, rank: wildcardRanks.get(node.id) ?? getMatchRank(getNodeName(node)) }))
      .filter(({ rank }) => rank > 0)
      .sort((a, b) => b.rank - a.rank || b.node.fileCount - a.node.fileCount)
      .map(({ node }) => node);
  }, [tree.nodes, query, result]);
  const matchedNodes = useMemo(() => new Set(matches), [matches]);
  useEffect(() => {
    if (hasQuery) tree.selectNode(matches[0]);
  }, [query, matches[0]?.id]);

  const index = tree.selectedNode ? matches.indexOf(tree.selectedNode) : -1;
  const formatStatus = (): string => {
    if (matches.length > 0) return `${index < 0 ? '?' : formatNumber(index + 1)} of ${formatNumber(matches.length)}`;
    if (result === undefined) return '';
    return result?.total ? formatCount(result.total, 'name') : 'No match';
  };
  return {
    query,
    status: formatStatus(),
    matchedNodes,
    results: hasQuery ? lastResult : undefined,
    setQuery,
    selectNextMatch: (isReversed) => {
      if (matches.length > 0)
        tree.selectNode(matches.at(isReversed ? Math.max(index, 0) - 1 : (index + 1) % matches.length));
    },
  };
}
