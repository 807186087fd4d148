export interface FixParameters {
  /** Minimum share of occurrences that makes an element the evident parent of a name. See `belongInTarget`. */
  minTargetShare: number;
  /** Minimum number of nodes of a name in that parent, for the same. */
  minTargetNodeCount: number;
  /** Maximum text length, in UTF-16 code units, for which `createFixes` analyzes a fix's result to prove it safe. */
  maxAnalyzedLength: number;
  /** Total text length, in UTF-16 code units, that `computeSafeEdits` may analyze beyond `minAnalysisCount` analyses. */
  analysisBudgetLength: number;
  /** Number of analyses that `computeSafeEdits` may always run. */
  minAnalysisCount: number;
}

export const FIX_PARAMETERS: FixParameters = {
  minTargetShare: 0.9,
  minTargetNodeCount: 9,
  maxAnalyzedLength: 2_000_000,
  analysisBudgetLength: 5_000_000,
  minAnalysisCount: 6,
};
