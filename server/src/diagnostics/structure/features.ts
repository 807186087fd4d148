import type { Frequency } from '../../statistics/element-statistics.ts';
import { computeEffectiveSampleSize } from '../../statistics/measures.ts';
import type { Features } from '../score.ts';

/**
 * The features of the structural score, each with the sign that its weight must have. No value is negative, and counts
 * enter as logarithms. The `family` of the rule is one more feature.
 *
 * Features that are read from the element or the document have negative signs. So the score of a signature is an upper
 * bound, and a file whose signatures score too low is never parsed.
 */
export const FEATURE_SIGNS = {
  /** Effective number of elements that follow the convention, for each family that has enough samples. */
  unexpectedSupport: 1,
  misplacedSupport: 1,
  missingSupport: 1,
  /** For the other rules, that number for each independent exception. */
  supportOdds: 1,
  /** Number of independent exceptions. */
  exceptions: -1,
  /** Number of elements for each independent exception. */
  exceptionCopies: -1,
  /** The convention is that of one discriminator value. */
  hasCondition: 1,
  /** Few other elements have this discriminator value. */
  isRareType: -1,
  /** Strength of the association rule for the usual name that is absent here. */
  displacement: 1,
  /** Share of the node's content that the proposed name or parent does not have. */
  contentMismatch: -1,

  // A rare name.
  /** Number of different children, or of attributes, that elements of this name have. */
  vocabularySize: -1,
  /** Number of parents that the element has. A generic container has many. */
  elementParents: -1,
  /** Number of other rare items on this element. */
  otherRareItems: -1,
  /** Number of other parents that the name has. */
  parentDiversity: -1,
  hasKeyLikeNames: -1,
  /** A schema or a macro in the workspace declares the name. */
  isDeclared: -1,
  /** The rare element has children that its parent never has. */
  hasOwnStructure: -1,
  /** It replaces no usual name. */
  isUnexplained: -1,

  // A similar name.
  /** `EditKind`, in two cumulative steps above `Distant`. */
  isSingleEdit: 1,
  isTypo: 1,
  /** The first letter is substituted, which mostly gives another word. */
  hasOtherInitial: -1,
  /** Ratio of the frequencies of the usual and the rare name. */
  spellingRatio: 1,
  /** Number of documents with the rare spelling. */
  spellingDocuments: -1,
  /** For a `Distant` name, its number of uses in each of those documents. */
  distantCopies: -1,
  /** Other documents use the rare name in other parents. */
  isEstablished: -1,
  /** The element has the usual name as well. */
  hasBothNames: -1,
  /** Number of independent elements that have both names. */
  jointUses: -1,

  // A node that is usual elsewhere.
  /** Number of destinations for each one that has the node. */
  destinationRarity: -1,
  isSiblingDestination: -1,
  isChildDestination: 1,
  /** The destination holds text, so the node is inline markup, which nests freely. */
  isInlineNesting: -1,
  /** The destination has no other children. */
  isWrapperDestination: 1,
  /** The parent holds only text elsewhere. */
  isInTextElement: 1,
  /** `vocabularySize` again: a parent with many different children accepts one more. */
  containerSize: -1,
  /** Another document has the node in this parent too. */
  isRecurring: -1,
  isAttribute: -1,
  /** The element is known in at least two other parents. */
  hasSeveralParents: -1,
  /** The node has the name of its parent. */
  isSelfNested: 1,

  // An absent item.
  /** Share of the element's items that are other, required items. */
  requiredItemShare: 1,
  /** Number of peers, with or without the rule's antecedent, for each one that has the item. */
  overallRarity: -1,
  /** The element has text in place of all its children. */
  hasTextInstead: 1,
  /** The item has children. */
  isContainer: -1,
  /** Share of this element's usual items that it lacks besides, and share of its items that are rare. */
  absentShare: -1,
  rareItemShare: -1,
  /** Other elements repeat the name. */
  isListItem: -1,

  // A repeated child.
  /** Ratio of the element's child names that are never repeated to those that are. */
  recordWidth: 1,
  /** Number of elements that repeat the name, for each document that does. */
  repeatCopies: -1,

  // Stray text.
  /** The element has no children, so the text may be its short form. */
  isOnlyText: -1,

  // From the element.
  /** The destination does not exist yet. */
  needsWrapper: -1,
  isNotAdjacent: -1,
  /** Text follows the node, as it does inline markup. */
  isInline: -1,
  /** The repeated children differ. */
  differsInAttributes: -1,
  differsInText: -1,
  /** They differ, and other elements repeat the name too. */
  isValueList: -1,
  /** Number of repeats, or of runs of text. */
  nodeCount: -1,

  // From the document.
  /** Rate of singleton items among the elements that it uses. */
  vocabularyNovelty: -1,
  /** Share of its signatures that have mixed content. */
  proseShare: -1,
  /** Its root is XSLT, XML Schema or SVG. */
  isCode: -1,
  isTestData: -1,
} as const;

export type StructureFeatures = Features<keyof typeof FEATURE_SIGNS>;

export type SupportFeature = Extract<keyof StructureFeatures, 'supportOdds' | `${string}Support`>;

/** Counts above this add no evidence. */
const MAX_COUNT = 1000;
const MAX_COPY_COUNT = 30;

/** Returns the logarithm of `count`, clamped to [1, `MAX_COUNT`]. */
export function scaleCount(count: number): number {
  return Math.log(Math.min(Math.max(count, 1), MAX_COUNT));
}

/** Returns the features of a convention that `support`, in `documentCount` documents, follows and `exceptions` break. */
export function computeEvidenceFeatures(
  support: Frequency,
  documentCount: number,
  exceptions: Frequency,
  supportFeature: SupportFeature = 'supportOdds',
): StructureFeatures {
  // The records of a single document are a population, not copies.
  const sampleSize = Math.max(computeEffectiveSampleSize(support), support.occurrenceCount / documentCount);
  return {
    [supportFeature]: scaleCount(sampleSize / (supportFeature === 'supportOdds' ? exceptions.distinctCount : 1)),
    exceptions: scaleCount(exceptions.distinctCount),
    exceptionCopies: scaleCount(Math.min(exceptions.occurrenceCount / exceptions.distinctCount, MAX_COPY_COUNT)),
  };
}
