import type { Profile } from '../types.ts';

/** The `rootHash` of a profile whose documents have different roots. */
export const MIXED_ROOTS = -1;

/** Edge hashes are uniform over this many integers. */
const HASH_RANGE = 2 ** 31;

const LOG_COUNTS = Float64Array.from({ length: 1024 }, (_, count) => Math.log1p(count));

export interface Containment {
  /** The greater and the lesser of the shares of each profile's weight that the other profile has. */
  maxShare: number;
  minShare: number;
  sharedEdgeCount: number;
}

/**
 * Computes how much of each profile the other contains. An edge counts in part if the other profile has it in a smaller
 * share of its documents, on a logarithmic scale. See `MergeParameters` for `branchFactor`.
 */
export function computeContainment(a: Profile, b: Profile, branchFactor: number): Containment {
  if (a.edges.length > b.edges.length) return computeContainment(b, a, branchFactor);
  const scale = getLogCount(b.documentCount) / getLogCount(a.documentCount);
  const { edges } = b;
  const lastIndex = edges.length - 1;
  const density = edges.length / HASH_RANGE;
  let containedWeightA = 0;
  let containedWeightB = 0;
  let sharedEdgeCount = 0;
  for (let indexA = 0, indexB = 0; indexA < a.edges.length; indexA++) {
    const edge = a.edges[indexA];
    // Interpolation search: the estimate is within a few positions, however long `edges` is.
    if (edges[indexB] < edge) {
      indexB = Math.min(lastIndex, indexB + 1 + (((edge - edges[indexB]) * density) | 0));
      while (indexB < lastIndex && edges[indexB] < edge) indexB++;
      while (indexB > 0 && edges[indexB - 1] >= edge) indexB--;
    }
    if (edges[indexB] !== edge) continue;
    sharedEdgeCount++;
    const ratio = (scale * getLogCount(a.support[indexA])) / getLogCount(b.support[indexB]);
    containedWeightA += (a.weights[indexA] + branchFactor * a.branchWeights[indexA]) / (ratio > 1 ? ratio : 1);
    containedWeightB += (b.weights[indexB] + branchFactor * b.branchWeights[indexB]) * (ratio < 1 ? ratio : 1);
  }
  const shareA = containedWeightA / (a.totalWeight + branchFactor * a.totalBranchWeight);
  const shareB = containedWeightB / (b.totalWeight + branchFactor * b.totalBranchWeight);
  return { maxShare: Math.max(shareA, shareB), minShare: Math.min(shareA, shareB), sharedEdgeCount };
}

export function mergeProfiles(a: Profile, b: Profile): Profile {
  const merged = createEmptyProfile(
    a.documentCount + b.documentCount,
    a.rootHash === b.rootHash ? a.rootHash : MIXED_ROOTS,
    (a.documentCount < b.documentCount ? b : a).namespaceHash,
  );
  let indexA = 0;
  let indexB = 0;
  while (indexA < a.edges.length || indexB < b.edges.length) {
    if (indexB === b.edges.length || (indexA < a.edges.length && a.edges[indexA] < b.edges[indexB])) {
      appendEdge(merged, a.edges[indexA], a.support[indexA], a.weights[indexA], a.branchWeights[indexA++]);
    } else if (indexA === a.edges.length || b.edges[indexB] < a.edges[indexA]) {
      appendEdge(merged, b.edges[indexB], b.support[indexB], b.weights[indexB], b.branchWeights[indexB++]);
    } else {
      appendEdge(
        merged,
        a.edges[indexA],
        a.support[indexA] + b.support[indexB],
        a.weights[indexA] + b.weights[indexB],
        a.branchWeights[indexA++] + b.branchWeights[indexB++],
      );
    }
  }
  return merged;
}

export function createEmptyProfile(documentCount: number, rootHash: number, namespaceHash: number): Profile {
  return {
    documentCount,
    rootHash,
    namespaceHash,
    edges: [],
    support: [],
    weights: [],
    totalWeight: 0,
    branchWeights: [],
    totalBranchWeight: 0,
  };
}

/** `edge` must be greater than every edge of `profile`. */
export function appendEdge(
  profile: Profile,
  edge: number,
  support: number,
  weight: number,
  branchWeight: number,
): void {
  profile.edges.push(edge);
  profile.support.push(support);
  profile.weights.push(weight);
  profile.totalWeight += weight;
  profile.branchWeights.push(branchWeight);
  profile.totalBranchWeight += branchWeight;
}

/** Returns `ln(1 + count)`. */
export function getLogCount(count: number): number {
  return count < LOG_COUNTS.length ? LOG_COUNTS[count] : Math.log1p(count);
}
