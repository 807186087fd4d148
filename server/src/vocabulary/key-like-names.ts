import { findMostFrequent, sumValues } from '../util/collections.ts';

/**
 * The set of child names of an element. In a `map`, the names are keys, as in `<properties><db.host/></properties>`.
 * An `open` set has many singletons and many recurring names, and is not known to be a map.
 */
export type VocabularyClass = 'closed' | 'open' | 'map';

/** The use of one child name under one parent name. */
export interface ChildNameUsage {
  /** Number of uses. A name with `count` 1 is a singleton. */
  count: number;
  /** Whether some parent element has it more than once. */
  isRepeated: boolean;
  /** Equal for children with the same attribute and child names; `EMPTY_CONTENT` if they have none; undefined if unknown. */
  contentKey?: number;
  /** For a singleton, a number that identifies its document; undefined if unknown. */
  documentId?: number;
}

export const EMPTY_CONTENT = 0;

export const KEY_LIKE_PARAMETERS = {
  /** Minimum share of singletons among all uses: the Good-Turing estimate of the probability of a new name. */
  minUnseenMass: 0.15,
  /** Minimum number of singletons outside the document that has most, since one document may be an outlier. */
  minSingletonCount: 5,
  /** Replaces `minSingletonCount` if the singletons have no `documentId`. */
  minUnattributedSingletonCount: 8,
  /** Replaces `minSingletonCount` if singletons with equal, non-empty content are `minUniformShare` of all uses. */
  minUniformSingletonCount: 2,
  minUniformShare: 2 / 3,
  /** A recurring key occurs in at most this share of the parent elements. */
  maxRecurringKeyShare: 0.15,
  /** Minimum share of all uses that are recurring keys. */
  minRecurringKeyMass: 0.8,
  /** Minimum number of distinct recurring keys with equal content, and minimum mean number of keys in a parent element. */
  minRecurringKeyCount: 20,
  minKeysPerParent: 2,
  /** In a map, a name with at least this many uses, and in this share of the parent elements, is not a key. */
  minFixedNameCount: 3,
  minFixedNameShare: 0.1,
  /** An open vocabulary has at least this many singletons and this many recurring names. */
  minOpenNameCount: 30,
};

export type KeyLikeParameters = typeof KEY_LIKE_PARAMETERS;

/** Classifies the names of `children`, the child elements of `parentCount` elements that have one name. */
export function classifyChildNames(
  children: readonly ChildNameUsage[],
  parentCount: number,
  parameters: KeyLikeParameters = KEY_LIKE_PARAMETERS,
): VocabularyClass {
  if (createKeyTest(children, parentCount, parameters)) return 'map';
  const singletonCount = children.filter(({ count }) => count === 1).length;
  return Math.min(singletonCount, children.length - singletonCount) >= parameters.minOpenNameCount ? 'open' : 'closed';
}

/** Returns a predicate that tells the keys of a map from its fixed names, or undefined if `children` are not a map. */
export function createKeyTest(
  children: readonly ChildNameUsage[],
  parentCount: number,
  parameters: KeyLikeParameters = KEY_LIKE_PARAMETERS,
): ((child: ChildNameUsage) => boolean) | undefined {
  const useCount = sumValues(children, ({ count }) => count);
  const singletons = children.filter(({ count }) => count === 1);
  const hasRecurringKeys = areRecurringNamesKeys(children, parentCount, useCount, parameters);
  const hasSingletonKeys =
    2 * singletons.length > children.length && areSingletonsKeys(singletons, useCount, parameters);
  if (!hasRecurringKeys && !hasSingletonKeys) return undefined;
  const maxRecurringCount = hasRecurringKeys ? parameters.maxRecurringKeyShare * parentCount : 0;
  const minFixedCount = Math.max(parameters.minFixedNameCount, parameters.minFixedNameShare * parentCount);
  // A key is unique among its siblings.
  return ({ count, isRepeated }) => !isRepeated && (count < minFixedCount || count <= maxRecurringCount);
}

function areSingletonsKeys(singletons: ChildNameUsage[], useCount: number, parameters: KeyLikeParameters): boolean {
  if (singletons.length < parameters.minUnseenMass * useCount) return false;
  const [documentId, maxCountInDocument] = findMostFrequent(singletons.map((child) => child.documentId))!;
  if (documentId === undefined) return singletons.length >= parameters.minUnattributedSingletonCount;
  const countInOtherDocuments = singletons.length - maxCountInDocument;
  if (countInOtherDocuments >= parameters.minSingletonCount) return true;
  if (countInOtherDocuments < parameters.minUniformSingletonCount) return false;
  const [contentKey, uniformCount] = findMostFrequent(singletons.map((child) => child.contentKey))!;
  return (
    contentKey !== undefined && contentKey !== EMPTY_CONTENT && uniformCount >= parameters.minUniformShare * useCount
  );
}

/**
 * Detects keys that copies of a document repeat, as the translations of a table do: nearly all children have the same
 * content as many other names, are unique among their siblings, and occur in few of the parent elements.
 */
function areRecurringNamesKeys(
  children: readonly ChildNameUsage[],
  parentCount: number,
  useCount: number,
  parameters: KeyLikeParameters,
): boolean {
  const maxCount = parameters.maxRecurringKeyShare * parentCount;
  const candidates = children.filter(
    ({ count, isRepeated, contentKey }) => count <= maxCount && !isRepeated && contentKey !== undefined,
  );
  const minKeyUseCount = Math.max(parameters.minRecurringKeyMass * useCount, parameters.minKeysPerParent * parentCount);
  const keys = Map.groupBy(candidates, ({ contentKey }) => contentKey)
    .values()
    .filter(({ length }) => length >= parameters.minRecurringKeyCount)
    .flatMap((group) => group);
  return sumValues(keys, ({ count }) => count) >= minKeyUseCount;
}
