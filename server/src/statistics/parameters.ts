export const STATISTICS_PARAMETERS = {
  /** Minimum share of its antecedent's elements or signatures that have the consequent of an association rule. */
  minAssociationShare: 0.75,
  /** Minimum `AssociationRule.strength`. With one exception, it is the effective number of conforming elements. */
  minAssociationStrength: 2.5,
  /** Minimum number of elements that have the antecedent of an association rule. */
  minAntecedentCount: 4,
  /** An element with more items than this is no antecedent's evidence, since pairing items is quadratic. */
  maxPairedItemCount: 100,
  /** Divisor of the strength of the best association rule among many, which is high by chance. */
  selectionPenalty: 4,
  /** If this share of elements has an item, no single antecedent is accepted as evidence for it. */
  minUnconditionalShare: 0.9,
  /** Minimum share of the elements with an item that also have its antecedent, if the two are a pair. */
  minPairShare: 0.995,
  /** Minimum reduction of the description length of an element's items, in nats, that makes an attribute a discriminator. */
  minDiscriminatorGain: 4,
  /** Minimum relative reduction of one item's description length for it to depend on a discriminator. */
  minDependentItemGainShare: 0.4,
  /** An attribute with more distinct tokens than this is no discriminator. */
  maxDiscriminatorValueCount: 300,
  /** Maximum weight, in elements, of one signature and token in one document. */
  maxDiscriminatorCopyCount: 20,
  /** If more than this many documents changed, the tables are rebuilt, which is then faster than updating them. */
  maxIncrementalDocumentCount: 500,
};

export type StatisticsParameters = typeof STATISTICS_PARAMETERS;
