import { agglomerateToCount, toMergedCluster, type MergedCluster } from '../agglomeration.ts';
import { agglomerateWithIndex, type IndexedLinkage } from '../indexed-agglomeration.ts';
import type { ClusteringParameters } from '../parameters.ts';
import type { Profile } from '../types.ts';
import { haveExclusiveRootItems, mergeRootItems, type RootedProfile } from './forests.ts';
import { computeKindDistance, MAX_KIND_DISTANCE } from './kind-distance.ts';
import { computeContainment, mergeProfiles } from './profile.ts';

/** A cluster during agglomeration. */
export interface ProfileCluster<M> extends RootedProfile {
  members: M[];
}

/** Orders pairs with equal containment by their document count. */
const SIZE_TIE_BREAKER = 1e-9;

/** Merges `clusters` until no two are of one kind. */
export function mergeIntoKinds<M>(
  clusters: ProfileCluster<M>[],
  parameters: ClusteringParameters,
): ProfileCluster<M>[] {
  const linkage = createLinkage((a, b) =>
    haveExclusiveRootItems(a, b, parameters.forests)
      ? Infinity
      : computeKindDistance(a.profile, b.profile, parameters.containment),
  );
  const inputs = clusters.map(toMergedCluster<RootedProfile>);
  return collectMembers(agglomerateWithIndex(inputs, linkage, MAX_KIND_DISTANCE, parameters.containment.batchSize));
}

/** Merges `clusters` down to `targetCount`. Of those that share no edge, the smallest merge first. */
export function mergeToCount<M>(
  clusters: ProfileCluster<M>[],
  targetCount: number,
  parameters: ClusteringParameters,
): ProfileCluster<M>[] {
  const computeDistance = (a: Profile, b: Profile): number =>
    1 - computeContainment(a, b, 0).maxShare + SIZE_TIE_BREAKER * (a.documentCount + b.documentCount);
  const linkage = createLinkage((a, b) => computeDistance(a.profile, b.profile));
  const sorted = clusters.toSorted((a, b) => b.profile.documentCount - a.profile.documentCount);
  return collectMembers(agglomerateToCount(sorted, linkage, targetCount, parameters.containment.batchSize));
}

function createLinkage(computeDistance: (a: RootedProfile, b: RootedProfile) => number): IndexedLinkage<RootedProfile> {
  return {
    computeDistance,
    mergeClusters,
    absorbClusters: (cluster, others) => mergeBalanced([cluster, ...others]),
    getFeatures: ({ profile }) => profile.edges,
    getDocumentCount: ({ profile }) => profile.documentCount,
  };
}

function mergeClusters(a: RootedProfile, b: RootedProfile): RootedProfile {
  return { profile: mergeProfiles(a.profile, b.profile), rootItems: mergeRootItems(a.rootItems, b.rootItems) };
}

function mergeBalanced(clusters: RootedProfile[]): RootedProfile {
  const middle = clusters.length >> 1;
  return middle === 0
    ? clusters[0]
    : mergeClusters(mergeBalanced(clusters.slice(0, middle)), mergeBalanced(clusters.slice(middle)));
}

/** Each input of `results` must be a `ProfileCluster<M>`. */
function collectMembers<M>(results: MergedCluster<RootedProfile>[]): ProfileCluster<M>[] {
  return results.map(({ cluster, inputs }) => {
    const parts = inputs as ProfileCluster<M>[];
    return parts.length === 1 ? parts[0] : { ...cluster, members: parts.flatMap(({ members }) => members) };
  });
}
