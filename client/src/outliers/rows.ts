/** The rows of the Outliers view, independent of the VS Code API. */

import { abbreviateDirectories, formatNumber } from '../../../server/src/protocol/format.ts';
import type { FileEntry, FindingEntry, FindingGroup } from '../../../server/src/protocol/index.ts';

/** A group shows this many findings, followed by a range row for each further page. */
const PAGE_SIZE = 200;
/** Number of characters of a message that a side bar of the default width reliably shows. */
const VISIBLE_MESSAGE_LENGTH = 16;

export interface GroupRow {
  type: 'group';
  id: string;
  group: FindingGroup;
}

export interface RangeRow {
  type: 'range';
  id: string;
  group: FindingGroup;
  offset: number;
  size: number;
}

export interface FindingRow {
  type: 'finding';
  id: string;
  finding: FindingEntry;
  directoryLabel: string;
}

/** The parent of the files that are unusually far from their kind's representative. */
export interface DistanceOutliersRow {
  type: 'distanceOutliers';
  id: string;
  fileCount: number;
}

export interface FileRow {
  type: 'file';
  id: string;
  file: FileEntry;
}

export type Row = GroupRow | RangeRow | FindingRow | DistanceOutliersRow | FileRow;

export type FindingFetcher = (groupId: string, offset: number, limit: number) => Promise<FindingEntry[]>;

/** Returns the group's message, preceded by its size and, unless the message starts with it, the name concerned. */
export function formatGroupLabel({ keys, message, findingCount }: FindingGroup): string {
  const name = keys.length === 1 ? /\/(@?[^/=]+)$/.exec(keys[0])?.[1] : undefined;
  const nameIndex = name ? message.indexOf(name.replace('@', '')) : -1;
  const subject = name && nameIndex > VISIBLE_MESSAGE_LENGTH ? `${name.startsWith('@') ? name : `<${name}>`}: ` : '';
  return `${findingCount > 1 ? `${formatNumber(findingCount)}× ` : ''}${subject}${message}`;
}

export async function fetchFindingRows(parent: GroupRow | RangeRow, fetchFindings: FindingFetcher): Promise<Row[]> {
  const { group } = parent;
  const findings = await fetchFindings(group.id, parent.type === 'range' ? parent.offset : 0, PAGE_SIZE);
  const directories = abbreviateDirectories(findings.map(({ path }) => path));
  const rows = findings.map((finding, index): Row => ({
    type: 'finding',
    id: `${parent.id}/${index}`,
    finding,
    directoryLabel: directories[index],
  }));
  for (let offset = PAGE_SIZE; parent.type === 'group' && offset < group.findingCount; offset += PAGE_SIZE) {
    const size = Math.min(PAGE_SIZE, group.findingCount - offset);
    rows.push({ type: 'range', id: `${parent.id}/from ${offset}`, group, offset, size });
  }
  return rows;
}
