import { ThemeColor, ThemeIcon, type TreeItem, TreeItemCollapsibleState, Uri } from 'vscode';
import {
  formatCount,
  formatDistance,
  formatNumber,
  joinLabelParts,
  splitPath,
} from '../../../server/src/protocol/format.ts';
import type { FileEntry, FindingEntry, FindingGroup } from '../../../server/src/protocol/index.ts';
import { formatGroupLabel, type Row } from './rows.ts';

const SEVERITY_ICONS: Record<FindingGroup['severity'], ThemeIcon> = {
  error: new ThemeIcon('error', new ThemeColor('problemsErrorIcon.foreground')),
  warning: new ThemeIcon('warning', new ThemeColor('problemsWarningIcon.foreground')),
  information: new ThemeIcon('info', new ThemeColor('problemsInfoIcon.foreground')),
  hint: new ThemeIcon('lightbulb'),
};

export function createTreeItem(row: Row): TreeItem {
  const { id } = row;
  if (row.type === 'finding') return { id, ...describeFinding(row.finding, row.directoryLabel) };
  if (row.type === 'file') return { id, ...describeFile(row.file) };
  const collapsibleState = TreeItemCollapsibleState.Collapsed;
  if (row.type === 'group') return { id, collapsibleState, ...describeGroup(row.group) };
  if (row.type === 'distanceOutliers') {
    return {
      id,
      collapsibleState,
      label: 'Unusually far',
      description: formatCount(row.fileCount, 'file'),
      tooltip: 'Files that are much farther from the representative than the rest of their kind.',
      iconPath: new ThemeIcon('type-hierarchy-sub'),
    };
  }
  const label = `Findings ${formatNumber(row.offset + 1)} to ${formatNumber(row.offset + row.size)}`;
  return { id, collapsibleState, label, iconPath: new ThemeIcon('ellipsis') };
}

function describeGroup(group: FindingGroup): TreeItem {
  const { rule, message, severity, findingCount, fileCount, isFixable } = group;
  const extent = `${formatCount(findingCount, 'finding')} in ${formatCount(fileCount, 'file')}`;
  return {
    label: formatGroupLabel(group),
    description: rule,
    tooltip: `${message}\n${rule}: ${extent}`,
    accessibilityInformation: { label: `${message} ${rule}, ${severity}, ${extent}` },
    iconPath: SEVERITY_ICONS[severity],
    contextValue: isFixable ? 'fixableGroup' : 'group',
  };
}

function describeFile({ uri, path, distance = 1, clusterName }: FileEntry): TreeItem {
  return {
    label: splitPath(path).fileName,
    description: `${formatDistance(distance)} from ${clusterName}`,
    tooltip: path,
    resourceUri: Uri.parse(uri),
    iconPath: ThemeIcon.File,
    command: { title: 'Open', command: 'xrep.openFile', arguments: [{ uri }] },
  };
}

function describeFinding({ uri, path, range, message }: FindingEntry, directoryLabel: string): TreeItem {
  const { fileName } = splitPath(path);
  const line = range.start.line + 1;
  return {
    label: fileName,
    description: joinLabelParts(`line ${line}`, directoryLabel),
    tooltip: `${path}:${line}\n${message}`,
    resourceUri: Uri.parse(uri),
    iconPath: ThemeIcon.File,
    command: { title: 'Open', command: 'xrep.openFile', arguments: [{ uri, range }] },
  };
}
