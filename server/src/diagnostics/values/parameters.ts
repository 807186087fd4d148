/** Thresholds of the value rules. Those that also select the index's outliers are in `VALUE_PARAMETERS`. */
export const VALUE_RULE_PARAMETERS = {
  /** Minimum score of a finding. Unusual values are so common that weaker hints would mark too many files. */
  minScore: 0.43,
  /** Minimum score of a finding whose fix can be safe. Below it, the value is too often another correct one. */
  minSafeFixScore: 0.92,
  /** Minimum ratio of the occurrences of an intended value to those of its misspelling. */
  minFrequencyRatio: 3,
  /** Minimum number of occurrences for each rare value of a vocabulary in which one that resembles none is reported. */
  minOccurrencesPerRareValue: 300,
  /** The range of the number of usual values in such a vocabulary. */
  minEnumerationSize: 3,
  maxEnumerationSize: 20,
  /** Maximum length of a word in which one edit often gives another word. */
  maxShortWordLength: 4,
  /** With more other unresolved references, one that is similar to no key is at most a hint. */
  maxConclusiveUnresolvedCount: 2,
  /** If a greater share of a relation's distinct references are unresolved, each is at most a hint. */
  maxConclusiveUnresolvedShare: 0.25,
  /** With more unresolved references, one that differs from a key only in case shows that case is ignored. */
  maxUnresolvedCountForCase: 8,
  /** Maximum ratio of duplicates to comparisons for a key that is not named `id` or the like. */
  maxUnnamedKeyDuplicateShare: 0.03,
  /** A field with more duplicates tolerates them, so they are at most hints. */
  maxDuplicateCount: 50,
  /** Replaces `maxDuplicateCount` for a duplicate outside its parent, unless the field is named `id` or the like. */
  maxDistantDuplicateCount: 8,
  /** Two files that share more keys of one field do so on purpose. */
  maxSharedKeyCount: 2,
  /** Maximum number of fixes for one finding. */
  maxFixCount: 3,
  /** Maximum share of a relation's distinct references that are unresolved, if one with no similar key is reported. */
  maxUnresolvedShare: 0.1,
} as const;
