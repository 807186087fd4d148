import { splitPath } from '../../protocol/format.ts';
import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { countValues, getOrInsertComputed } from '../../util/collections.ts';

/** A sample of this many members rejects most path parts of a large cluster without counting them. */
const SAMPLE_SIZE = 32;

/** Extracts one part of a file path. */
export type PathPart = (path: string) => string;

/** A value of a path part, with the number of a cluster's members that have it. */
export interface PathPattern {
  part: PathPart;
  value: string;
  memberCount: number;
}

export function getFileName(path: string): string {
  return splitPath(path).fileName;
}

/** Returns the innermost directory with its trailing slash, or the empty string. */
export function getDirectoryName(path: string): string {
  const slash = path.lastIndexOf('/');
  return path.slice(path.lastIndexOf('/', slash - 1) + 1, slash + 1);
}

/** Returns the extension with its dot, or the empty string. */
export function getExtension(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot < 0 || path.includes('/', dot) ? '' : path.slice(dot);
}

/**
 * Returns the fewest values of `part` that `minShare` of `members` have between them, the most frequent first.
 * The result is empty if that takes more than `maxValueCount` values, or a value that only one member has.
 */
export function findCommonPatterns(
  members: IndexedDocument[],
  part: PathPart,
  minShare: number,
  maxValueCount: number,
): PathPattern[] {
  if (members.length > 4 * SAMPLE_SIZE) {
    const sample = Array.from(
      { length: SAMPLE_SIZE },
      (_, index) => members[Math.floor((index * members.length) / SAMPLE_SIZE)],
    );
    if (findCommonPatterns(sample, part, minShare / 2, maxValueCount).length === 0) return [];
  }
  const counts = countValues(members.map(({ path }) => part(path)));
  const patterns = Array.from(counts, ([value, memberCount]) => ({ part, value, memberCount }))
    .filter(({ memberCount }) => memberCount > 1)
    .sort((a, b) => b.memberCount - a.memberCount)
    .slice(0, maxValueCount);
  let matchedCount = 0;
  const lastIndex = patterns.findIndex(({ memberCount }) => (matchedCount += memberCount) >= minShare * members.length);
  return patterns.slice(0, lastIndex + 1);
}

/** Counts the path parts of a workspace's documents, each part when it is first needed. */
export class WorkspacePatternCounts {
  private readonly documents: IndexedDocument[];
  private readonly countsByPart = new Map<PathPart, Map<string, number>>();

  constructor(documents: IndexedDocument[]) {
    this.documents = documents;
  }

  /** Returns the share of the documents matching `pattern` that are members of its cluster. */
  getClusterShare({ part, value, memberCount }: PathPattern): number {
    return (
      memberCount /
      getOrInsertComputed(this.countsByPart, part, () => countValues(this.documents.map(({ path }) => part(path)))).get(
        value,
      )!
    );
  }
}
