/** The decision thresholds and sample sizes of clustering. A share is a fraction from 0 to 1. */
import { KEY_LIKE_PARAMETERS } from '../vocabulary/key-like-names.ts';

/** A value for a single document and one for two large clusters. Sizes in between are interpolated. */
export type SizeDependentValue = [single: number, large: number];

export interface MergeParameters {
  /** Weight of the greater of the two containments: a small document is contained in the large ones of its kind. */
  maxContainmentWeight: SizeDependentValue;
  /** Maximum share of content that two clusters of one kind do not have in common. */
  maxDissimilarity: SizeDependentValue;
  /** Multiple of a branch's weight that is added to the edge from the root to that branch. */
  branchFactor: number;
}

/** Under one root, the root's children discriminate most. */
const SAME_ROOT: MergeParameters = {
  maxContainmentWeight: [0.85, 0.85],
  maxDissimilarity: [0.6, 0.45],
  branchFactor: 0.5,
};

/** Under different roots only inner edges can match, and two large clusters must each contain the other. */
const DIFFERENT_ROOTS: MergeParameters = {
  maxContainmentWeight: [0.9, 0.5],
  maxDissimilarity: [0.6, 0.7],
  branchFactor: 0,
};

const CONTAINMENT = {
  sameRoot: SAME_ROOT,
  differentRoots: DIFFERENT_ROOTS,
  /** Document count of the smaller cluster at which a `SizeDependentValue` is halfway between its ends. */
  halfwayDocumentCount: 6,
  /** Multiplies `maxDissimilarity` for a shared root that is in a namespace, which already identifies a format. */
  namespacedRootFactor: 1.4,
  /** Multiplies `maxDissimilarity` for roots in different namespaces, since one format may embed another. */
  differentNamespaceFactor: [0.5, 0.05] as SizeDependentValue,
  /** Two recurring roots that share fewer edges may share only a common block, such as an address. */
  minForestEdgeCount: 8,
  /** Documents with the same element paths down to this many levels start in one cluster. */
  seedDepth: 3,
  /** Maximum number of clusters that are agglomerated exactly. */
  batchSize: 64,
  /** Number of seeds in the first batch of a root. */
  firstBatchSize: 32,
  /** A later seed joins one of the `maxTargetCount` largest clusters of that batch if it covers this share of the seed. */
  minDirectCoverage: 0.75,
  maxTargetCount: 8,
  /** With a fixed cluster count, the maximum number of parts that the mixture produces. Bisection produces the rest. */
  maxMixturePartCount: 32,
};

/** Two clusters with different roots remain two kinds if each has enough root items that the other lacks. */
const FORESTS = {
  minDocumentCount: 4,
  /** An exclusive item is in `minRegularShare` of one cluster's documents and less than `minPresentShare` of the other's. */
  minRegularShare: 0.8,
  minPresentShare: 0.1,
  /** Minimum number of exclusive items in each cluster. An attribute counts as `attributeWeight` items. */
  minExclusiveItemCount: 2,
  attributeWeight: 0.5,
};

const NAME_CORRECTION = {
  /** Maximum number of documents that share a typo. */
  maxDocumentCount: 3,
  /** Minimum ratio of the intended name's document count to that of a typo in two or more documents. */
  minFrequencyRatio: 3,
  /** One typo cannot move a document with more distinct paths out of its kind, so it is not corrected. */
  maxPathCount: 50,
  /** The same for a typo in a leaf, which changes only one edge. */
  maxLeafCorrectionPathCount: 10,
  /** Maximum number of names, the most frequent, that a name is compared with. */
  maxCandidateCount: 32,
};

const PAPER = {
  /** The stopping rule: representatives at a greater distance are different kinds. */
  maxMergeDistance: { 'leaf-paths': 0.8, tags: 0.7 },
  /** Maximum number of distinct element trees that are agglomerated exactly, at quadratic cost. */
  maxExactTreeCount: 1500,
  /** Batch size for more trees than that, and for any workspace of more than `maxExactDocumentCount` documents. */
  batchSize: 100,
  maxExactDocumentCount: 5000,
  /** Larger trees are not merged: the one with the lesser sum of distances represents both clusters. */
  maxMergedNodeCount: 10_000,
};

const VARIANTS = {
  /** A variant has at least this many members, and this share of the documents that were divided. */
  minMemberCount: 4,
  minMemberShare: 0.03,
  /** The mixture's sample has at most `maxSampleSize` documents and, above `minSampleSize`, this many signatures. */
  maxSampleSignatureCount: 40_000,
  maxSampleSize: 2000,
  minSampleSize: 100,
  initialComponentCount: 32,
  emIterationCount: 4,
  /** Minimum share of the components that remains after one merge step, before EM runs again. */
  minRemainingShare: 0.6,
  /** The records of a document are not independent, so its elements of one name have at most this total weight. */
  maxElementWeight: 8,
  /** An item in fewer documents of the sample is not a feature. */
  minItemDocumentCount: 3,
  /** Weight, in elements, of the whole sample's rates in a component's rates. */
  priorElementCount: 0.5,
  /** Components with a greater split score are different variants. One optional child or one choice scores at most 1. */
  minSplitScore: 1.25,
  /** A rate within this distance of 0 or 1 is deterministic. */
  deterministicRateTolerance: 0.03,
  minRateDifference: 0.2,
  /** Number of correlated items of one element that count for more than one choice. */
  itemsPerChoice: 3,
  /** Shares of the documents that make a choice, that each alternative needs, and that may have two alternatives. */
  minChoiceShare: 0.85,
  minAlternativeShare: 0.1,
  maxChoiceOverlapShare: 0.02,
  maxChoiceItemCount: 24,
  /** Two variants are merged unless the shares of their members that have some path differ by this much. */
  minPathShareDifference: 0.5,
  /** A stub has at most `maxStubPathCount` distinct paths, and a full document at least `minStubSizeRatio` times as many. */
  maxStubPathCount: 12,
  minStubSizeRatio: 3,
};

const LABELS = {
  /** Share of a cluster's members that a name must describe. */
  minMemberShare: 0.9,
  /** Share of the workspace's documents with a file name, extension or directory that a kind named after it must have. */
  minWorkspaceShare: 0.75,
  /** A kind with fewer members never changes the name or the id of a larger kind. */
  minEstablishedSize: 5,
  /** A container's main child holds at least this share of the elements. */
  minMainChildShare: 0.45,
  /** A container has at most this many usual items, and this many children unless its main child repeats. */
  maxContainerItemCount: 3,
  maxWrapperChildCount: 2,
  maxTraitCount: 3,
  /** Share of a variant's members that a trait must describe, and the share for a trait qualified by "mostly". */
  minTraitShare: 0.95,
  minQualifiedTraitShare: 0.7,
  /** Minimum difference between the shares of two variants that a trait describes. */
  minTraitContrast: 0.4,
  /** Subtracted from a trait's score: for each level of depth, if it is an absence, names a parent or is qualified. */
  depthPenalty: 0.04,
  absencePenalty: 0.15,
  parentPenalty: 0.1,
  qualifierPenalty: 0.25,
};

const OUTLIERS = {
  /** A smaller cluster has no distance outliers. */
  minMemberCount: 8,
  /** The threshold exceeds the upper quartile by this many interquartile ranges, and by at least `minMargin`. */
  interquartileRangeFactor: 3,
  minMargin: 0.5,
  /** The threshold is raised until the outliers are at most this many, or this share of the members. */
  maxOutlierCount: 2,
  maxOutlierShare: 0.01,
};

const ASSIGNMENT = {
  /** Hysteresis: subtracted from the kind distance to a document's current cluster. */
  reassignmentMargin: 0.5,
  /** Maximum number of clusters to which a document's distance is computed. */
  maxCandidateCount: 16,
  /** Maximum number of clusters with its root, the largest, that are ranked for an unclustered document. */
  maxRankedCount: 64,
};

const COMPARISON = {
  /** Minimum difference between the shares of two clusters' members that have a separating path. */
  minShareDifference: 0.2,
};

export const CLUSTERING_PARAMETERS = {
  containment: CONTAINMENT,
  forests: FORESTS,
  nameCorrection: NAME_CORRECTION,
  keyLikeNames: KEY_LIKE_PARAMETERS,
  paper: PAPER,
  variants: VARIANTS,
  labels: LABELS,
  outliers: OUTLIERS,
  assignment: ASSIGNMENT,
  comparison: COMPARISON,
};

export type ClusteringParameters = typeof CLUSTERING_PARAMETERS;
export type ContainmentParameters = typeof CONTAINMENT;
export type ForestParameters = typeof FORESTS;
export type NameCorrectionParameters = typeof NAME_CORRECTION;
export type PaperParameters = typeof PAPER;
export type VariantParameters = typeof VARIANTS;
export type LabelParameters = typeof LABELS;
export type OutlierParameters = typeof OUTLIERS;
