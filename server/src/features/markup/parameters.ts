export interface SkeletonParameters {
  /** Minimum share of an element's occurrences that have an attribute or child, for a skeleton to include it. */
  minItemShare: number;
  /** Maximum count of attributes and descendants in one skeleton. */
  maxItemCount: number;
}

export const SKELETON_PARAMETERS: SkeletonParameters = { minItemShare: 0.9, maxItemCount: 60 };
