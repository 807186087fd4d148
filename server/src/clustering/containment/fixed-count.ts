import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { createPathDistanceFunction } from '../../trees/path-distance.ts';
import { hashPathSet } from '../../trees/structural-hash.ts';
import { findMinBy } from '../../util/collections.ts';
import type { PartitionerContext } from '../strategy.ts';
import { divideIntoVariants } from '../variants/division.ts';
import { divideByMixture } from '../variants/mixture-division.ts';

/** Divides `kinds` into `targetCount` clusters, or until each cluster has one path set. Variants are split off first. */
export function divideToCount<D extends IndexedDocument>(
  kinds: D[][],
  targetCount: number,
  { getFeatures, parameters }: PartitionerContext<D>,
): D[][] {
  const pathSetKeys = new Map(kinds.flat().map((document) => [document, hashPathSet(document.summary)]));
  const groupByPathSet = (members: D[]): D[][] => [
    ...Map.groupBy(members, (member) => pathSetKeys.get(member)).values(),
  ];
  const plans = kinds.map((members) => ({
    members,
    variants: divideIntoVariants(members, getFeatures(members), parameters.variants),
    maxPartCount: groupByPathSet(members).length,
    partCount: 1,
  }));
  for (let clusterCount = kinds.length; clusterCount < targetCount; clusterCount++) {
    const divisible = plans.filter(({ partCount, maxPartCount }) => partCount < maxPartCount);
    const withUnusedVariants = divisible.filter(({ partCount, variants }) => partCount < variants.length);
    const plan = findMinBy(
      withUnusedVariants.length > 0 ? withUnusedVariants : divisible,
      ({ members, partCount }) => partCount / members.length,
    );
    if (!plan) break;
    plan.partCount++;
  }

  return plans.flatMap(({ members, variants, partCount }) => {
    if (partCount === 1) return [members];
    const mixturePartCount = Math.min(partCount, parameters.containment.maxMixturePartCount);
    const parts =
      partCount === variants.length
        ? variants
        : divideByMixture(members, getFeatures(members), parameters.variants, mixturePartCount);
    const clusters = parts.map((indices) => groupByPathSet(indices.map((index) => members[index])));
    while (clusters.length < partCount) {
      const mostVaried = findMinBy(clusters, ({ length }) => -length)!;
      clusters.splice(clusters.indexOf(mostVaried), 1, ...bisectGroups(mostVaried));
    }
    return clusters.map((groups) => groups.flat());
  });
}

/** Splits two or more groups, each of documents with one path set, around the first group and the farthest from it. */
function bisectGroups<D extends IndexedDocument>(groups: D[][]): D[][][] {
  const computeDistances = (center: number): number[] => {
    const computeDistance = createPathDistanceFunction(groups[center][0].summary);
    return groups.map(([{ summary }]) => computeDistance(summary));
  };
  const distancesToFirst = computeDistances(0);
  const farthest = findMinBy(groups.keys(), (index) => (index === 0 ? Infinity : -distancesToFirst[index]))!;
  const distancesToFarthest = computeDistances(farthest);
  const joinsFarthest = (index: number): boolean =>
    index === farthest || (index > 0 && distancesToFarthest[index] < distancesToFirst[index]);
  return [groups.filter((_, index) => !joinsFarthest(index)), groups.filter((_, index) => joinsFarthest(index))];
}
