import type { FileCluster } from '../analysis/model.ts';
import { formatPercentage } from '../protocol/format.ts';
import { getLocalName, getNamespace, isAttribute } from '../xml/names.ts';
import { applyStyle, escapeControlCharacters } from './terminal.ts';

/** An element is marked `+` if at least this share of the members that have it repeat it. */
const MIN_REPEAT_SHARE = 0.1;

/** Draws the representative of `cluster` with one line for each element. */
export function drawRepresentative(cluster: FileCluster): string[] {
  const { names, parents, support, repeatSupport, roots, memberCount, representativeNodes } = cluster.getMergeTree();
  const childrenByParent = Map.groupBy(representativeNodes, (node) => parents[node]);
  const formatName = (node: number): string => {
    const prefix = cluster.model.prefixes.get(getNamespace(names[node]));
    return escapeControlCharacters((prefix ? `${prefix}:` : '') + getLocalName(names[node]));
  };
  // In a forest, the share of a node is among the members that have its root.
  const formatShare = (node: number): string => {
    const totalCount = parents[node] < 0 ? memberCount : support[roots[node]];
    return support[node] < totalCount ? applyStyle('dim', ` ${formatPercentage(support[node], totalCount)}`) : '';
  };

  const lines: string[] = [];
  const drawElement = (node: number, linePrefix: string, childPrefix: string): void => {
    const children = childrenByParent.get(node) ?? [];
    const attributes = children
      .filter((child) => isAttribute(names[child]))
      .map((child) => `  ${applyStyle('cyan', `@${formatName(child)}`)}${formatShare(child)}`);
    const repeatMark = repeatSupport[node] >= support[node] * MIN_REPEAT_SHARE ? '+' : '';
    lines.push(`${linePrefix}${formatName(node)}${repeatMark}${formatShare(node)}${attributes.join('')}`);
    const elements = children.filter((child) => !isAttribute(names[child]));
    for (const [index, child] of elements.entries()) {
      const isLast = index === elements.length - 1;
      drawElement(child, childPrefix + (isLast ? '└─ ' : '├─ '), childPrefix + (isLast ? '   ' : '│  '));
    }
  };
  for (const root of childrenByParent.get(-1) ?? []) drawElement(root, '  ', '  ');
  return lines;
}
