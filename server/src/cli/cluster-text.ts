import type { FileCluster } from '../analysis/model.ts';
import { isDistanceOutlier } from '../clustering/typicality.ts';
import { formatCount, formatDistance, formatNumber } from '../protocol/format.ts';
import type { ClusterReport } from './cluster-report.ts';
import { drawRepresentative } from './representative-tree.ts';
import { applyStyle, escapeControlCharacters } from './terminal.ts';

/** Without `--members`, a list of files is truncated to this length. */
const MAX_LIST_LENGTH = 5;

export interface ClusterTextOptions {
  trees?: boolean;
  members?: boolean;
}

export function formatClusterReport(report: ClusterReport, options: ClusterTextOptions): string[] {
  const { model, clusters, skipped, getPath } = report;
  const formatSection = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [formatHeading(title, lines.length), ...truncateList(lines, options), ''] : [];
  const unclusteredLines = model.unclustered.map(({ document, nearest, distance }) =>
    formatListItem(getPath(document), nearest && `nearest: ${nearest.name}, ${formatDistance(distance)}`),
  );
  const totals = [
    formatCount(clusters.length, 'cluster'),
    `${formatNumber(unclusteredLines.length)} unclustered`,
    `${formatNumber(skipped.length)} skipped`,
  ];
  return [
    ...clusters.flatMap((cluster) => formatCluster(cluster, report, options)),
    ...formatSection('Unclustered', unclusteredLines),
    ...formatSection(
      'Skipped',
      skipped.map(({ path, reason }) => formatListItem(path, reason)),
    ),
    `${formatCount(model.files.size, 'file')}: ${totals.join(', ')}.`,
  ];
}

function formatCluster(cluster: FileCluster, { getPath }: ClusterReport, options: ClusterTextOptions): string[] {
  const { model, members } = cluster;
  const formatMember = ({ document, distance }: (typeof members)[number], note?: string): string =>
    formatListItem(
      `${formatDistance(distance)}  ${getPath(document)}`,
      note ?? (isDistanceOutlier(model, distance) ? 'unusually far' : undefined),
    );
  const outliers = members.filter(({ distance }) => isDistanceOutlier(model, distance)).reverse();
  const traits = model.traits && !model.name.includes(model.traits) ? `; ${escapeControlCharacters(model.traits)}` : '';
  return [
    `${formatHeading(model.name, model.size)}, mean distance ${formatDistance(model.meanDistance)}${traits}`,
    ...(options.members
      ? members.map((member) => formatMember(member))
      : [
          formatMember(members[0], 'most typical'),
          ...truncateList(
            outliers.map((member) => formatMember(member)),
            options,
          ),
        ]),
    ...(options.trees ? ['', ...drawRepresentative(cluster)] : []),
    '',
  ];
}

function formatHeading(title: string, fileCount: number): string {
  return `${applyStyle('bold', escapeControlCharacters(title))}  ${formatCount(fileCount, 'file')}`;
}

function formatListItem(text: string, note: string | undefined): string {
  return `  ${escapeControlCharacters(text)}${note ? applyStyle('dim', `  ${escapeControlCharacters(note)}`) : ''}`;
}

function truncateList(lines: string[], { members }: ClusterTextOptions): string[] {
  if (members || lines.length <= MAX_LIST_LENGTH + 1) return lines;
  const remainder = `  … and ${formatNumber(lines.length - MAX_LIST_LENGTH)} more; --members lists all`;
  return [...lines.slice(0, MAX_LIST_LENGTH), applyStyle('dim', remainder)];
}
