/** Phrases about clusters and files that the CodeLens, the native views and the webviews share. */

import { formatCount, formatDistance, formatProgress } from './format.ts';
import type { ClusterLabel, FileEntry, IndexStatus, Typicality } from './index.ts';

/** A member below this distance percentile is described as typical. */
const MIN_ATYPICAL_PERCENTILE = 80;

export function describeIndexing({ done, total }: Extract<IndexStatus, { state: 'indexing' }>): string {
  const stage = total === 0 ? 'finding' : done < total ? 'reading' : 'clustering';
  return `${formatProgress({ stage, done, total })}…`;
}

function isTypical({ percentile, isDistanceOutlier }: Typicality): boolean {
  return percentile < MIN_ATYPICAL_PERCENTILE && !isDistanceOutlier;
}

/** Returns `typical`, or a phrase such as `farther than 97%`. */
export function describeTypicality(typicality: Typicality): string {
  if (isTypical(typicality)) return 'typical';
  return typicality.percentile < 100 ? `farther than ${typicality.percentile}%` : 'farther than all';
}

/** Returns the distance with its meaning: `0.62, typical`. */
export function describeDistance(typicality: Typicality): string {
  return `${formatDistance(typicality.distance)}, ${describeTypicality(typicality)}`;
}

/** Returns a sentence that compares a file with the members of `cluster`. */
export function explainTypicality(typicality: Typicality, { size }: ClusterLabel): string {
  const files = formatCount(size, 'file');
  if (isTypical(typicality)) return `That is typical of these ${files}.`;
  const share = typicality.percentile < 100 ? `${typicality.percentile}% of the` : 'all';
  return `That is ${typicality.isDistanceOutlier ? 'unusually far: ' : ''}farther than ${share} ${files}.`;
}

/** Returns why `file` is an outlier, or an empty string if it is not one. */
export function describeOutlier({ isDistanceOutlier, findingCount }: FileEntry): string {
  return [findingCount && formatCount(findingCount, 'finding'), isDistanceOutlier && 'unusually far']
    .filter(Boolean)
    .join(', ');
}

/** Returns a variant's name without the name of its kind, or a kind's name. */
export function getShortName({ name, traits }: ClusterLabel): string {
  return traits ?? name;
}
