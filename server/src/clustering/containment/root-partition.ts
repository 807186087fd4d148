import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { computeDepths } from '../../trees/flat-tree.ts';
import { getMemberSize } from '../../trees/merge-tree.ts';
import { hashPair } from '../../trees/structural-hash.ts';
import { createRange, sumValues } from '../../util/collections.ts';
import { isAttribute } from '../../xml/names.ts';
import type { ClusterFeatures } from '../cluster-features.ts';
import { compareByPath, partitionByRootName } from '../documents.ts';
import type { ClusteringParameters, NameCorrectionParameters } from '../parameters.ts';
import { countRootItems } from './forests.ts';
import { isTypoFrequency, TypoMatcher } from './name-correction.ts';
import type { ProfileBuilder } from './profile-builder.ts';
import { mergeIntoKinds, type ProfileCluster } from './profile-clusters.ts';

/** Groups `documents` by root name. Those with a rare misspelling of a frequent root join that root's partition. */
export function partitionByCorrectedRoot<D extends IndexedDocument>(
  documents: D[],
  parameters: NameCorrectionParameters,
): D[][] {
  const partitions = partitionByRootName(documents);
  const candidates = [...partitions]
    .filter(([, { length }]) => length > 1)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, parameters.maxCandidateCount);
  const matcher = new TypoMatcher();
  const byCorrectedRoot = Map.groupBy(partitions, ([root, { length }]) => {
    const match = candidates.find(
      ([candidate, members]) => isTypoFrequency(length, members.length, parameters) && matcher.isTypo(root, candidate),
    );
    return match?.[0] ?? root;
  });
  return Array.from(byCorrectedRoot.values(), (parts) =>
    parts.length === 1 ? parts[0][1] : parts.flatMap(([, members]) => members).sort(compareByPath),
  );
}

/** Clusters `documents`, which have one root. The members of each result are in the order of `documents`. */
export function clusterRootPartition<D>(
  documents: D[],
  features: ClusterFeatures,
  parameters: ClusteringParameters,
): ProfileCluster<D>[] {
  const { tree, profileBuilder } = features;
  const seeds = groupSeeds(features, parameters.containment.seedDepth);
  // An empty root is contained in every cluster, so it would join whichever came first. It waits for the final ones.
  const emptySeed = seeds.find((seed) => seeds.length > 1 && seed.every((member) => getMemberSize(tree, member) === 1));
  let clusters = clusterSeeds(
    seeds.filter((seed) => seed !== emptySeed),
    profileBuilder,
    parameters,
  );
  if (emptySeed) clusters = mergeIntoKinds([...clusters, createProfileCluster(emptySeed, profileBuilder)], parameters);
  if (clusters.length === 1) profileBuilder.setWholeProfile(clusters[0].profile);
  return clusters.map(({ profile, members }) => ({
    profile,
    rootItems: countRootItems(tree, members, parameters.forests),
    members:
      clusters.length === 1 ? documents : Array.from(new Int32Array(members).sort(), (member) => documents[member]),
  }));
}

function clusterSeeds(
  seeds: number[][],
  profileBuilder: ProfileBuilder,
  parameters: ClusteringParameters,
): ProfileCluster<number>[] {
  const { firstBatchSize, maxTargetCount, minDirectCoverage } = parameters.containment;
  const createCluster = (members: number[]): ProfileCluster<number> => createProfileCluster(members, profileBuilder);
  const clusters = mergeIntoKinds(seeds.slice(0, firstBatchSize).map(createCluster), parameters);
  if (seeds.length <= firstBatchSize) return clusters;

  // Most other seeds are clearly contained in a cluster of the first batch, and need no profile of their own.
  const targets = clusters.toSorted((a, b) => b.members.length - a.members.length).slice(0, maxTargetCount);
  const coverageFunctions = targets.map(({ profile }) => profileBuilder.createCoverageFunction(profile));
  const uncoveredSeeds = seeds.slice(firstBatchSize).filter((seed) => {
    const coverages = coverageFunctions.map((computeCoverage) => sumValues(seed, computeCoverage) / seed.length);
    const maxCoverage = Math.max(...coverages);
    if (maxCoverage < minDirectCoverage) return true;
    const { members } = targets[coverages.indexOf(maxCoverage)];
    for (const member of seed) members.push(member);
    return false;
  });
  const updatedClusters = clusters.map((cluster) =>
    cluster.members.length > cluster.profile.documentCount ? createCluster(cluster.members) : cluster,
  );
  return mergeIntoKinds([...updatedClusters, ...uncoveredSeeds.map(createCluster)], parameters);
}

function createProfileCluster(members: number[], profileBuilder: ProfileBuilder): ProfileCluster<number> {
  return { profile: profileBuilder.buildProfile(members), rootItems: undefined, members };
}

/**
 * Groups the members by their element paths down to `seedDepth` levels. The result is sorted by descending size and
 * then by hash, so the first batch is an unbiased sample and does not depend on file names.
 */
function groupSeeds({ tree, profileBuilder }: ClusterFeatures, seedDepth: number): number[][] {
  const { entryStarts, entryNodes } = tree;
  const nodeHashes = Int32Array.from(computeDepths(tree), (depth, node) =>
    depth >= seedDepth || isAttribute(tree.names[node]) ? 0 : hashPair(depth + 1, profileBuilder.edgeHashes[node]),
  );
  const seeds = Map.groupBy(createRange(tree.memberCount), (member) => {
    let hash = 0;
    for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++)
      hash = (hash + nodeHashes[entryNodes[entry]]) | 0;
    return hashPair(0, hash);
  });
  return Array.from(new Int32Array(seeds.keys()).sort(), (hash) => seeds.get(hash)!).sort(
    (a, b) => b.length - a.length,
  );
}
