export type Confidence = 'high' | 'low';

/** Named evidence for one violation. An absent feature is 0. */
export type Features<Feature extends string = string> = Partial<Record<Feature, number>>;

/** Coefficients of a logistic model, as written by scripts/fit/logistic-regression.ts. */
export type Weights<Feature extends string = string> = Readonly<Record<Feature | 'bias', number>>;

/** Minimum score of a finding with high confidence. */
export const MIN_HIGH_CONFIDENCE_SCORE = 0.6;
/** Maximum score of a violation that correct files are known to have. */
export const MAX_INCONCLUSIVE_SCORE = 0.5;
/** Minimum score of any finding. */
export const MIN_LOW_CONFIDENCE_SCORE = 0.1;

/** Returns the estimated probability that a violation with `features` is a mistake. */
export function computeScore<Feature extends string>(features: Features<Feature>, weights: Weights<Feature>): number {
  let logOdds: number = weights.bias;
  for (const feature in features) logOdds += features[feature]! * (weights[feature] ?? 0);
  return 1 / (1 + Math.exp(-logOdds));
}

/** Returns undefined if `score` is too low to report. */
export function getConfidence(score: number): Confidence | undefined {
  if (score >= MIN_HIGH_CONFIDENCE_SCORE) return 'high';
  return score >= MIN_LOW_CONFIDENCE_SCORE ? 'low' : undefined;
}
