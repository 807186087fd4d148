import { STATISTICS_PARAMETERS } from '../statistics/parameters.ts';
import type { Weights } from './score.ts';
import { STRUCTURE_WEIGHTS } from './structure/weights.ts';

/** The thresholds only select candidates and bound the time. The fitted `weights` decide what is reported. */
export const DIAGNOSTIC_PARAMETERS = {
  weights: STRUCTURE_WEIGHTS as Weights,
  statistics: STATISTICS_PARAMETERS,
  /** Minimum score of a structural finding. */
  minScore: 0.21,
  /** Replaces `minScore` for an edit that is the only exception in the workspace. */
  minEditedScore: 0.002,
  /** An item is a minority if at most this many documents have it, or this share of its element's documents. */
  maxMinorityDocumentCount: 3,
  maxMinorityDocumentShare: 0.1,
  /** A minority item is rare if at most this many elements have it, or this share of the elements of its name. */
  maxRareOccurrenceCount: 20,
  maxRareShare: 0.01,
  /** Minimum ratio of the frequencies of a usual and a rare usage. */
  minFrequencyRatio: 3,
  /** Replaces `minFrequencyRatio` for two similar names, if one or two documents have the rarer. */
  minSpellingRatio: 1.5,
  /** Replaces `minFrequencyRatio` for a rare name that neither resembles nor replaces a usual one. */
  minUnexpectedRatio: 10,
  /** An element with more rare items, or more absent ones, has a vocabulary of its own: only spelling is checked. */
  maxRareItemCount: 30,
  /** A name is compared with at most this many of the most frequent items of its element. */
  maxSpellingCandidateCount: 300,
  /** A name that this many documents use in other parents is a word of the vocabulary. */
  minEstablishedDocumentCount: 10,
  /** If several documents have a near miss of a name this short, it may be another word. */
  maxShortNameLength: 4,
  /** A shorter name resembles an item of a neighbouring element by chance. */
  minDistinctiveNameLength: 8,
  /** At most this many of the most frequent parents of a name are considered as its destination. */
  maxParentCount: 50,
  /** Minimum share of a destination's elements that have an attribute, since elements share attribute names by chance. */
  minAttributeDestinationShare: 0.5,
  /** A child that a larger share of its parents repeat is a list item. */
  maxRepeatShare: 0.04,
  /** Minimum number of frequent children of an element that holds one of them. */
  minChoiceNameCount: 3,
  /** Minimum number of children that make a single element evidence about its own repeats and text. */
  minTableSize: 10,
  /** Minimum number of documents in a cluster whose distances define an outlier. */
  minOutlierClusterSize: 20,
};

export type DiagnosticParameters = typeof DIAGNOSTIC_PARAMETERS;
