import type { ContainmentParameters, SizeDependentValue } from '../parameters.ts';
import type { Profile } from '../types.ts';
import { NO_NAMESPACE } from './name-hasher.ts';
import { computeContainment, MIXED_ROOTS } from './profile.ts';

/** Two sets of documents are one kind up to this `computeKindDistance`. */
export const MAX_KIND_DISTANCE = 1;

/** Returns the share of content that `a` and `b` do not have in common, divided by the maximum for one kind. */
export function computeKindDistance(a: Profile, b: Profile, parameters: ContainmentParameters): number {
  const hasSameRoot = a.rootHash !== MIXED_ROOTS && a.rootHash === b.rootHash;
  const { maxContainmentWeight, maxDissimilarity, branchFactor } = hasSameRoot
    ? parameters.sameRoot
    : parameters.differentRoots;
  const minDocumentCount = Math.min(a.documentCount, b.documentCount);
  const sizeFactor = (minDocumentCount - 1) / (minDocumentCount + parameters.halfwayDocumentCount - 2);
  const { maxShare, minShare, sharedEdgeCount } = computeContainment(a, b, branchFactor);
  const dissimilarity = 1 - minShare - interpolateValue(maxContainmentWeight, sizeFactor) * (maxShare - minShare);

  let limit = interpolateValue(maxDissimilarity, sizeFactor);
  if (a.namespaceHash !== b.namespaceHash) limit *= interpolateValue(parameters.differentNamespaceFactor, sizeFactor);
  else if (hasSameRoot && a.namespaceHash !== NO_NAMESPACE) limit *= parameters.namespacedRootFactor;
  const startsForest = !hasSameRoot && minDocumentCount > 1 && a.rootHash !== MIXED_ROOTS && b.rootHash !== MIXED_ROOTS;
  if (startsForest) limit *= Math.min(1, (sharedEdgeCount + 1) / (parameters.minForestEdgeCount + 1));
  return dissimilarity / limit;
}

function interpolateValue(value: SizeDependentValue, sizeFactor: number): number {
  return value[0] + (value[1] - value[0]) * sizeFactor;
}
