import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { countSupport, getMemberSize, type MergeTree } from '../../trees/merge-tree.ts';
import { findMinBy, sumValues } from '../../util/collections.ts';
import type { ClusterFeatures } from '../cluster-features.ts';
import type { VariantParameters } from '../parameters.ts';
import { divideByMixture } from './mixture-division.ts';

/** Returns the indices of a kind's `documents` by variant. Each frequent root is one or more variants. */
export function divideIntoVariants(
  documents: IndexedDocument[],
  features: ClusterFeatures,
  parameters: VariantParameters,
): number[][] {
  const { tree } = features;
  const byRoot = Map.groupBy(documents.keys(), (member) => tree.entryNodes[tree.entryStarts[member]]);
  return absorbSmallParts([...byRoot.values()], parameters).flatMap((members) => {
    if (members.length < 2 * parameters.minMemberCount) return [members];
    const rootDocuments = members.map((member) => documents[member]);
    const parts = divideByMixture(rootDocuments, features, parameters).map((part) =>
      part.map((index) => members[index]),
    );
    const splitParts = absorbSmallParts(parts, parameters).flatMap((part) => separateStubs(tree, part, parameters));
    return mergeIndistinctParts(tree, splitParts, parameters.minPathShareDifference);
  });
}

/** The parts that are too small to be variants form one variant if their total is large enough, and else join the largest. */
function absorbSmallParts(parts: number[][], { minMemberCount, minMemberShare }: VariantParameters): number[][] {
  const minSize = Math.max(minMemberCount, minMemberShare * sumValues(parts, ({ length }) => length));
  const largeParts = parts.filter(({ length }) => length >= minSize).sort((a, b) => b.length - a.length);
  const remainder = parts.filter(({ length }) => length < minSize).flat();
  return remainder.length >= minSize || largeParts.length === 0
    ? [...largeParts, remainder]
    : largeParts.with(0, largeParts[0].concat(remainder));
}

/** If most `members` are stubs, splits off the full documents, which would otherwise have a stub as representative. */
function separateStubs(tree: MergeTree, members: number[], parameters: VariantParameters): number[][] {
  const medianSize = Int32Array.from(members, (member) => getMemberSize(tree, member)).sort()[members.length >> 1];
  if (medianSize > parameters.maxStubPathCount) return [members];
  const isFull = (member: number): boolean => getMemberSize(tree, member) >= parameters.minStubSizeRatio * medianSize;
  const fullMembers = members.filter(isFull);
  return fullMembers.length < parameters.minMemberCount
    ? [members]
    : [members.filter((member) => !isFull(member)), fullMembers];
}

/**
 * The mixture can separate parts by how often an element has an item within a document, which no representative or
 * comparison shows. Merges parts until, for each pair, the shares that have some path differ by `minShareDifference`.
 */
function mergeIndistinctParts(tree: MergeTree, parts: number[][], minShareDifference: number): number[][] {
  if (parts.length < 2) return parts;
  const createPart = (members: number[]): { members: number[]; support: Int32Array } => ({
    members,
    support: countSupport(tree, members),
  });
  let remaining = parts.map(createPart);
  for (;;) {
    const pairs = remaining.flatMap((a, index) => remaining.slice(0, index).map((b) => [a, b]));
    const closestPair = findMinBy(pairs, ([a, b]) => {
      let maxDifference = 0;
      for (let node = 0; node < a.support.length && maxDifference < minShareDifference; node++)
        maxDifference = Math.max(
          maxDifference,
          Math.abs(a.support[node] / a.members.length - b.support[node] / b.members.length),
        );
      return maxDifference < minShareDifference ? maxDifference : Infinity;
    });
    if (!closestPair) return remaining.map(({ members }) => members);
    remaining = [
      ...remaining.filter((part) => !closestPair.includes(part)),
      createPart(closestPair.flatMap(({ members }) => members)),
    ];
  }
}
