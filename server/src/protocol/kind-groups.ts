/** Groups and filters kinds for the Overview and the Clusters view. */

import { formatCount } from './format.ts';
import type { KindSummary } from './index.ts';

/** At least two kinds that are displayed as one item. */
export interface KindGroup {
  /** Unique among the items of one `groupKinds` result. */
  id: string;
  name: string;
  /** Largest first. */
  kinds: KindSummary[];
  /** Sums over `kinds`. */
  size: number;
  outlierCount: number;
}

export type KindItem = KindSummary | KindGroup;

/** Returns the name of the group for `kind`, or undefined if the criterion does not apply to it. */
type Criterion = (kind: KindSummary) => string | undefined;

/** Share of the items that may be groups. The rest are the largest kinds. */
const MAX_GROUP_SHARE = 0.4;

export function isKindGroup(item: KindItem): item is KindGroup {
  return 'kinds' in item;
}

/** Returns the kinds whose name, root element or directory contains every word of `filter`, ignoring case. */
export function filterKinds(kinds: KindSummary[], filter: string): KindSummary[] {
  const words = filter.toLowerCase().split(/\s+/);
  return kinds.filter(({ name, rootLabel, directory }) => {
    const text = `${name} <${rootLabel}> ${directory}/`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/**
 * Returns at most `maxItemCount` items that hold each of `kinds` once: the largest kinds, followed by groups of the
 * rest by root element, by directory or, if neither gathers most of them, by name.
 * @param kinds Largest first.
 * @param maxItemCount At least 2, so that every group is smaller than `kinds`.
 */
export function groupKinds(kinds: KindSummary[], maxItemCount: number): KindItem[] {
  if (kinds.length <= maxItemCount) return kinds;
  const overflowPageCount = Math.ceil((kinds.length - maxItemCount + 1) / maxItemCount);
  const maxGroupCount = overflowPageCount > 1 ? Math.ceil(maxItemCount * MAX_GROUP_SHARE) : 1;
  const largestKinds = kinds.slice(0, maxItemCount - maxGroupCount);
  const remainingKinds = kinds.slice(largestKinds.length);

  const countKinds = (groups: KindGroup[]): number => groups.reduce((sum, group) => sum + group.kinds.length, 0);
  const [groups = []] = listCriteria(kinds)
    .map((criterion) => groupByCriterion(remainingKinds, criterion, maxGroupCount))
    .filter((candidate) => 2 * countKinds(candidate) >= remainingKinds.length)
    .sort((a, b) => countKinds(b) - countKinds(a));
  const groupedKinds = new Set(groups.flatMap((group) => group.kinds));
  const ungroupedKinds = remainingKinds.filter((kind) => !groupedKinds.has(kind));
  const rangeCount = Math.min(maxGroupCount - groups.length, Math.ceil(ungroupedKinds.length / maxItemCount));
  return [...largestKinds, ...groups, ...groupByNameRange(ungroupedKinds, groups.length > 0 ? 1 : rangeCount)];
}

/** Returns the criteria that do not put all of `kinds` in one group. */
function listCriteria(kinds: KindSummary[]): Criterion[] {
  const directories = kinds.map(({ directory }) => (directory ? directory.split('/') : []));
  const createDirectoryCriterion =
    (depth: number): Criterion =>
    ({ directory }) =>
      directory ? `${directory.split('/', depth + 1).join('/')}/` : undefined;
  let commonDepth = 0;
  while (directories.every((segments) => segments[commonDepth] === (directories[0][commonDepth] ?? null)))
    commonDepth++;
  const criteria: Criterion[] = [({ rootLabel }) => `<${rootLabel}>`, createDirectoryCriterion(commonDepth)];
  return criteria.filter((criterion) => kinds.some((kind) => criterion(kind) !== criterion(kinds[0])));
}

/** Returns the largest groups. If they omit a kind, there are fewer than `maxGroupCount`, to leave room for it. */
function groupByCriterion(kinds: KindSummary[], criterion: Criterion, maxGroupCount: number): KindGroup[] {
  const entries = [...Map.groupBy(kinds, criterion)];
  const groups = entries
    .flatMap(([name, members]) => (name !== undefined && members.length > 1 ? createGroup(name, name, members) : []))
    .sort((a, b) => b.kinds.length - a.kinds.length);
  const isComplete = groups.length === entries.length && groups.length <= maxGroupCount;
  return isComplete ? groups : groups.slice(0, maxGroupCount - 1);
}

function groupByNameRange(kinds: KindSummary[], rangeCount: number): KindItem[] {
  if (kinds.length < 2) return kinds;
  if (rangeCount === 1) return [createGroup('other', formatCount(kinds.length, 'other kind'), kinds)];
  const sortedKinds = kinds.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const getRangeStart = (index: number): number => Math.round((index * kinds.length) / rangeCount);
  return Array.from({ length: rangeCount }, (_, index) => {
    const range = sortedKinds.slice(getRangeStart(index), getRangeStart(index + 1));
    const name = `${range[0].name} – ${range.at(-1)!.name}`;
    return createGroup(
      `range ${index}`,
      name,
      range.sort((a, b) => b.size - a.size),
    );
  });
}

function createGroup(key: string, name: string, kinds: KindSummary[]): KindGroup {
  return {
    id: `group ${key}`,
    name,
    kinds,
    size: kinds.reduce((sum, { size }) => sum + size, 0),
    outlierCount: kinds.reduce((sum, { outlierCount }) => sum + outlierCount, 0),
  };
}
