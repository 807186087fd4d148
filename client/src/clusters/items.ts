import {
  type FileDecorationProvider,
  ThemeColor,
  ThemeIcon,
  type TreeItem,
  TreeItemCollapsibleState,
  Uri,
} from 'vscode';
import { describeOutlier, describeTypicality, getShortName } from '../../../server/src/protocol/descriptions.ts';
import {
  formatCount,
  formatDistance,
  formatNumber,
  joinLabelParts,
  splitPath,
} from '../../../server/src/protocol/format.ts';
import type { FileEntry } from '../../../server/src/protocol/index.ts';
import type { ClusterRow, FileRow, Row } from './rows.ts';

const WARNING_ICON = new ThemeIcon('warning', new ThemeColor('list.warningForeground'));
const KIND_ICON = new ThemeIcon('type-hierarchy-sub', new ThemeColor('charts.blue'));
const VARIANT_ICON = new ThemeIcon('versions', new ThemeColor('charts.purple'));
const OUTLIER_DECORATION_URI = Uri.from({ scheme: 'xrep-decoration', path: '/outliers' });

/** Adds a warning badge to the row of a cluster with outliers. Unlike the description, a badge is never truncated. */
export const outlierDecorationProvider: FileDecorationProvider = {
  provideFileDecoration: ({ scheme }) => (scheme === OUTLIER_DECORATION_URI.scheme ? { badge: '⚠' } : undefined),
};

const FILE_LIST_ITEMS = {
  outliers: {
    label: 'Outliers',
    iconPath: WARNING_ICON,
    tooltip: 'Files that have a finding, or are unusually far from the representative.',
  },
  unclustered: {
    label: 'Unclustered',
    iconPath: new ThemeIcon('circle-large-outline'),
    tooltip: 'Files that are the only one of their kind.',
  },
  skipped: {
    label: 'Skipped',
    iconPath: new ThemeIcon('circle-slash'),
    tooltip: 'Files that are unreadable, ill-formed or over a limit, and so are in no cluster.',
  },
};

export function createTreeItem(row: Row): TreeItem {
  const collapsibleState = row.type === 'file' ? TreeItemCollapsibleState.None : TreeItemCollapsibleState.Collapsed;
  return { id: row.id, contextValue: row.type, collapsibleState, ...describeRow(row) };
}

function describeRow(row: Row): TreeItem {
  switch (row.type) {
    case 'kindGroup': {
      const { name, kinds, size, outlierCount } = row.kindGroup;
      const description = joinLabelParts(formatCount(kinds.length, 'kind'), formatCount(size, 'file'));
      return {
        label: name,
        description,
        tooltip: `${name}\n${description}`,
        resourceUri: outlierCount > 0 ? OUTLIER_DECORATION_URI : undefined,
        iconPath: new ThemeIcon('library'),
      };
    }
    case 'kind':
    case 'variant':
      return describeClusterRow(row);
    case 'variantList':
      return {
        label: 'Variants',
        description: formatNumber(row.variants.length),
        tooltip: 'Files within this kind that differ from the rest in the same way.',
        iconPath: VARIANT_ICON,
      };
    case 'file':
      return describeFileRow(row);
    case 'range':
      return {
        label: `Files ${formatNumber(row.offset + 1)} to ${formatNumber(row.offset + row.size)}`,
        iconPath: new ThemeIcon('ellipsis'),
      };
    default:
      return { ...FILE_LIST_ITEMS[row.type], description: formatCount(row.size, 'file') };
  }
}

function describeClusterRow({ type, cluster }: ClusterRow): TreeItem {
  const hasOutliers = cluster.outlierCount > 0;
  const description = joinLabelParts(
    formatCount(cluster.size, 'file'),
    hasOutliers && formatCount(cluster.outlierCount, 'outlier'),
  );
  return {
    label: getShortName(cluster),
    description,
    resourceUri: hasOutliers ? OUTLIER_DECORATION_URI : undefined,
    tooltip: [cluster.name, description, `Mean distance ${formatDistance(cluster.meanDistance)}`].join('\n'),
    accessibilityInformation: { label: `${cluster.name}, ${type}, ${description}` },
    iconPath: type === 'kind' ? KIND_ICON : VARIANT_ICON,
    command: {
      title: 'Show Representative',
      command: 'xrep.showRepresentative',
      arguments: [{ clusterId: cluster.id }],
    },
  };
}

function describeFileRow({ file, directoryLabel, parent }: FileRow): TreeItem {
  const { fileName } = splitPath(file.path);
  const outlierReason = describeOutlier(file);
  const distance = file.distance !== undefined && formatDistance(file.distance);
  return {
    label: fileName,
    resourceUri: Uri.parse(file.uri),
    description: joinLabelParts(file.reason ?? distance, outlierReason, directoryLabel),
    tooltip: [file.path, file.reason ?? explainDistance(file, parent), outlierReason].filter(Boolean).join('\n'),
    iconPath: outlierReason ? WARNING_ICON : ThemeIcon.File,
    command: { title: 'Open', command: 'xrep.openFile', arguments: [{ uri: file.uri }] },
  };
}

function explainDistance(file: FileEntry, parent: Row | undefined): string {
  const { distance = 1, percentile, isDistanceOutlier = false, clusterName } = file;
  const prefix = `Distance ${formatDistance(distance)} from`;
  if (percentile === undefined) return clusterName ? `${prefix} ${clusterName}, the nearest cluster` : '';
  const typicality = describeTypicality({ distance, percentile, isDistanceOutlier });
  return `${prefix} the representative of its ${isWithinVariant(parent) ? 'variant' : 'kind'}: ${typicality}`;
}

function isWithinVariant(row: Row | undefined): boolean {
  return row !== undefined && (row.type === 'variant' || isWithinVariant(row.parent));
}
