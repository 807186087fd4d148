/** In a small document one typo changes most edges. Kinds are decided on corrected names, so that it stays in its kind. */
import { countChildren, type FlatTree, type RepresentativeNode } from '../../trees/flat-tree.ts';
import { getMemberNodes, getMemberSize, type MergeTree } from '../../trees/merge-tree.ts';
import { createRange, getOrInsertComputed } from '../../util/collections.ts';
import { classifyEdit, EditKind, normalizeName, type NormalizedName } from '../../vocabulary/name-similarity.ts';
import { compareText, type Name } from '../../xml/names.ts';
import type { NameCorrectionParameters } from '../parameters.ts';

/** Excludes most pairs of names before they are normalized. */
const MAX_LENGTH_DIFFERENCE = 3;

/** Compares names with `classifyEdit`, and normalizes each name once. */
export class TypoMatcher {
  private readonly normalizedNames = new Map<Name, NormalizedName>();

  /** Returns whether `name` may be a misspelling of `intendedName`, which must be in the same namespace. */
  isTypo(name: Name, intendedName: Name): boolean {
    if (Math.abs(name.length - intendedName.length) > MAX_LENGTH_DIFFERENCE) return false;
    const normalized = this.getNormalizedName(name);
    const intended = this.getNormalizedName(intendedName);
    return normalized.namespace === intended.namespace && classifyEdit(normalized, intended) !== EditKind.None;
  }

  private getNormalizedName(name: Name): NormalizedName {
    return getOrInsertComputed(this.normalizedNames, name, () => normalizeName(name));
  }
}

/** Returns whether a name in `documentCount` documents is rare enough to be a typo of one in `intendedCount`. */
export function isTypoFrequency(
  documentCount: number,
  intendedCount: number,
  parameters: NameCorrectionParameters,
): boolean {
  if (documentCount > parameters.maxDocumentCount) return false;
  return intendedCount >= (documentCount === 1 ? 2 : parameters.minFrequencyRatio * documentCount);
}

/** Returns `tree.names`, with each rare name of a small member replaced by a similar, more frequent sibling. */
export function correctRareNames(tree: MergeTree, parameters: NameCorrectionParameters): Name[] {
  const { names, parents, support, memberCount } = tree;
  if (memberCount < 2) return names;
  const isCorrectable = new Uint8Array(names.length);
  const childCounts = countChildren(tree);
  for (let member = 0; member < memberCount; member++) {
    const size = getMemberSize(tree, member);
    if (size > parameters.maxPathCount) continue;
    const minChildCount = size > parameters.maxLeafCorrectionPathCount ? 1 : 0;
    for (let entry = tree.entryStarts[member]; entry < tree.entryStarts[member + 1]; entry++) {
      const node = tree.entryNodes[entry];
      if (support[node] <= parameters.maxDocumentCount && childCounts[node] >= minChildCount) isCorrectable[node] = 1;
    }
  }
  if (!isCorrectable.includes(1)) return names;

  // Of two documents, neither spelling is more frequent, so the lexically first counts as intended.
  const isPair = memberCount === 2;
  const isMoreFrequent = (candidate: number, node: number): boolean =>
    isTypoFrequency(support[node], support[candidate], parameters) ||
    (isPair && names[candidate] < names[node] && !getMemberNodes(tree, tree.firstMembers[node]).includes(candidate));
  const childrenByParent = Map.groupBy(
    createRange(names.length).filter((node) => isPair || support[node] > 1),
    (node) => parents[node],
  );
  const candidatesByParent = new Map<number, number[]>();
  const getCandidates = (parent: number): number[] =>
    getOrInsertComputed(candidatesByParent, parent, () =>
      (childrenByParent.get(parent) ?? [])
        .sort((a, b) => support[b] - support[a] || compareText(names[a], names[b]))
        .slice(0, parameters.maxCandidateCount),
    );

  const matcher = new TypoMatcher();
  const targets = createRange(names.length);
  for (let node = 0; node < names.length; node++) {
    if (!isCorrectable[node]) continue;
    const parent = parents[node] < 0 ? -1 : targets[parents[node]];
    const exactMatch = parent === parents[node] ? undefined : tree.paths.find(parent, names[node]);
    targets[node] =
      exactMatch ??
      getCandidates(parent).find(
        (candidate) => isMoreFrequent(candidate, node) && matcher.isTypo(names[node], names[candidate]),
      ) ??
      node;
  }
  return targets.map((target) => names[target]);
}

/**
 * Replaces each name of `tree` that `representative` lacks by a similar name at that position in `representative`.
 * Returns `tree` itself if no name is replaced.
 */
export function correctDocumentNames<T extends FlatTree>(
  tree: T,
  representative: RepresentativeNode[],
  matcher: TypoMatcher,
  { maxPathCount }: NameCorrectionParameters,
): T {
  if (tree.names.length > maxPathCount) return tree;
  const matches: (RepresentativeNode | undefined)[] = [];
  const names = tree.names.map((name, node) => {
    const siblings = tree.parents[node] < 0 ? representative : matches[tree.parents[node]]?.children;
    matches[node] =
      siblings?.find((sibling) => sibling.name === name) ??
      siblings?.slice(0, maxPathCount).find((sibling) => matcher.isTypo(name, sibling.name));
    return matches[node]?.name ?? name;
  });
  return names.every((name, node) => name === tree.names[node]) ? tree : { ...tree, names };
}
