/** Relates a document's distance to those of a cluster's members. */
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import { toFlatTree } from '../trees/flat-tree.ts';
import type { Name } from '../xml/names.ts';
import { getRootName } from './documents.ts';
import { CLUSTERING_PARAMETERS, type OutlierParameters } from './parameters.ts';
import type { Assignment, Cluster, ClusterMember, ClusterModel } from './types.ts';
import { generalizePaths } from './wildcards.ts';

const QUANTILE_COUNT = 100;

/** Returns the percentage of the members, rounded down, whose distance is less than `distance`. */
export function computeDistancePercentile({ distanceQuantiles }: ClusterModel, distance: number): number {
  const nearerCount = distanceQuantiles.findLastIndex((quantile) => quantile < distance) + 1;
  return Math.floor((100 * nearerCount) / distanceQuantiles.length);
}

export function isDistanceOutlier(
  { outlierThreshold }: Pick<ClusterModel, 'outlierThreshold'>,
  distance: number,
): boolean {
  return distance > outlierThreshold;
}

/** Returns whether `summary` is a full document in a kind of stubs, so that its variant is the better reference. */
export function shouldCompareWithVariant(
  summary: DocumentSummary,
  kind: Assignment,
  variant: Assignment,
  { minStubSizeRatio } = CLUSTERING_PARAMETERS.variants,
): boolean {
  if (variant.distance >= kind.distance) return false;
  const { names } = generalizePaths(kind.cluster, summary);
  const { representative } = kind.cluster;
  const root = representative.find(({ name }) => name === names[0]) ?? representative[0];
  return names.length >= minStubSizeRatio * toFlatTree([root]).names.length;
}

/** Returns the member nearest to the representative, among those with the root `rootName` if there are any. */
export function findMostTypicalMember<D extends IndexedDocument>(
  { members }: Cluster<D>,
  rootName?: Name,
): ClusterMember<D> {
  return members.find(({ document }) => getRootName(document) === rootName) ?? members[0];
}

export function computeDistanceQuantiles(sortedDistances: number[]): number[] {
  const length = Math.min(sortedDistances.length, QUANTILE_COUNT);
  return Array.from(
    { length },
    (_, index) => sortedDistances[Math.ceil(((index + 1) * sortedDistances.length) / length) - 1],
  );
}

/** Returns Tukey's outer fence, raised until few enough members are beyond it. At 1, no member is an outlier. */
export function computeOutlierThreshold(sortedDistances: number[], parameters: OutlierParameters): number {
  const { length } = sortedDistances;
  if (length < parameters.minMemberCount) return 1;
  const [lower, upper] = [0.25, 0.75].map((share) => sortedDistances[Math.round(share * (length - 1))]);
  const fence = upper + Math.max(parameters.interquartileRangeFactor * (upper - lower), parameters.minMargin);
  const maxOutlierCount = Math.max(parameters.maxOutlierCount, Math.floor(parameters.maxOutlierShare * length));
  return Math.min(1, Math.max(fence, sortedDistances[length - 1 - maxOutlierCount]));
}
