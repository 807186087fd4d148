/** Thresholds of the value index. */
export const VALUE_PARAMETERS = {
  /** Maximum number of values in the index. With more, no value statistics are computed. */
  maxIndexedValueCount: 20_000_000,
  /** Maximum number of fields in the index. With more, no value statistics are computed. */
  maxIndexedFieldCount: 200_000,

  /** Minimum number of occurrences from which a vocabulary, a type or uniqueness is inferred. */
  minOccurrenceCount: 8,
  /** A field with fewer occurrences is compared with all fields of its name. */
  minFieldOccurrenceCount: 30,
  /** Maximum number of distinct values in a closed vocabulary. */
  maxVocabularySize: 1000,
  /** Maximum share of a closed vocabulary's occurrences whose value occurs once: the Good–Turing unseen mass. */
  maxUnseenMass: 0.15,
  /** Minimum mean number of occurrences of each value in a closed vocabulary. */
  minOccurrencesPerValue: 3,
  /** Maximum mean length, in bytes, of the distinct values of a closed vocabulary or a key. */
  maxMeanValueBytes: 48,
  /** Values with whitespace are prose if their mean length, in bytes, is greater. */
  maxMeanPhraseBytes: 30,
  /** Element text is prose if a greater share of the elements are within mixed content. */
  maxInlineShare: 0.25,
  /** Maximum share of opaque values in a closed vocabulary or a key. */
  maxOpaqueShare: 0.1,
  /** Maximum number of documents that have a rare value. */
  maxRareDocumentCount: 3,
  /** Maximum number of occurrences of a rare value. */
  maxRareOccurrenceCount: 12,
  /** Maximum share of all occurrences that a rare value has. */
  maxRareShare: 0.125,

  /** Maximum share of values that may violate a type or pattern that is still considered the norm. */
  maxExceptionShare: 0.06,
  /** Maximum number of (document, distinct value) pairs that may violate it, or if more, their maximum share. */
  maxExceptionCaseCount: 8,
  maxExceptionCaseShare: 0.01,

  /** Maximum ratio of duplicates to comparisons within a scope in which values are considered unique. */
  maxDuplicateShare: 0.1,
  /** Minimum ratio of the duplicates expected by chance to those observed, for numbers that have no key's name. */
  minAvoidedCollisionRatio: 10,
  /** Minimum number of duplicates that show that values may repeat within a scope. */
  minRegularDuplicateCount: 3,
  /** Minimum ratio of distinct values to occurrences of a key that has a name such as `id`. */
  minNamedKeyUniqueness: 0.2,
  /** The same for a key of any other name. */
  minKeyUniqueness: 0.9,

  /** Expected number of a field's distinct values that are sampled to discover references. */
  referenceSampleSize: 24,
  /** Maximum number of items of a list of references that are sampled. */
  maxSampledListLength: 8,
  /** A sampled value that is a key of more fields than this is no evidence for any of them. */
  maxFieldsPerSampledKey: 48,
  /** Minimum number of distinct sampled values that must name keys. */
  minResolvedSampleCount: 4,
  /** The same if no name suggests a reference or a key. */
  minUnnamedResolvedSampleCount: 12,
  /**
   * Minimum share of a field's distinct values that name keys: if a prefix or its name marks it as a reference; if
   * only some name suggests one; and otherwise.
   */
  minResolvedShares: { explicit: 0.5, plausible: 0.8, other: 0.95 },
  /** Maximum number of key fields that one reference may name. */
  maxTargetCount: 256,
  /** Minimum share of resolved references that name a key of their own document, if the scope is the document. */
  minLocalShare: 0.9,
  /** Minimum share of the referring documents that define some of the keys that they name, in that case. */
  minLocalDocumentShare: 0.9,
  /** Maximum product of unresolved values and keys for which the nearest keys are searched. */
  maxKeyComparisonCount: 5_000_000,
};

export type ValueParameters = Readonly<typeof VALUE_PARAMETERS>;
