import type { VariantParameters } from '../parameters.ts';
import type { FeatureEncoder } from './feature-encoder.ts';
import type { Component } from './mixture.ts';

/**
 * Returns the log-likelihood gained by keeping `a` and `b` separate, divided by the entropy of assigning the documents
 * to them. Only deterministic differences count: items that one component never or always has, and the other does not.
 */
export function computeSplitScore(
  a: Component,
  b: Component,
  { items, itemsets, elementCount }: FeatureEncoder,
  parameters: VariantParameters,
): number {
  // The Bayesian information criterion for one parameter, plus the cost of selecting it among `items`.
  const bicPenalty = Math.log(a.documentCount + b.documentCount) / 2 + Math.log(items.length);
  let itemGains: Float64Array | undefined;
  for (let id = 0; id < items.length; id++) {
    const { elementId } = items[id];
    const trialsA = a.elementCounts[elementId];
    const trialsB = b.elementCounts[elementId];
    if (trialsA < 1 || trialsB < 1) continue;
    const countA = a.itemCounts[id];
    const countB = b.itemCounts[id];
    if (!isDeterministicDifference(countA / trialsA, countB / trialsB, parameters)) continue;
    const pooledEntropy = computeEntropy(countA + countB, trialsA + trialsB);
    const gain = pooledEntropy - computeEntropy(countA, trialsA) - computeEntropy(countB, trialsB) - bicPenalty;
    if (gain > 0) (itemGains ??= new Float64Array(elementCount))[elementId] += gain;
  }
  if (!itemGains) return 0;

  // The items of one element may be correlated, as in a choice. The gain over whole itemsets counts that only once.
  const overlapEntropies = new Float64Array(elementCount);
  for (let id = 0; id < a.itemsetCounts.length; id++) {
    const countA = a.itemsetCounts[id];
    const countB = b.itemsetCounts[id];
    if (countA === 0 || countB === 0 || itemGains[itemsets[id].elementId] === 0) continue;
    overlapEntropies[itemsets[id].elementId] += computeEntropy(countA, countA + countB);
  }

  let totalGain = 0;
  for (let id = 0; id < elementCount; id++) {
    if (itemGains[id] === 0) continue;
    const itemsetGain =
      computeEntropy(a.elementCounts[id], a.elementCounts[id] + b.elementCounts[id]) - overlapEntropies[id];
    totalGain += Math.max(Math.min(itemGains[id], itemsetGain), itemGains[id] / parameters.itemsPerChoice);
  }
  return totalGain / computeEntropy(a.documentCount, a.documentCount + b.documentCount);
}

function isDeterministicDifference(rateA: number, rateB: number, parameters: VariantParameters): boolean {
  return (
    Math.abs(rateA - rateB) >= parameters.minRateDifference &&
    Math.min(rateA, rateB, 1 - rateA, 1 - rateB) <= parameters.deterministicRateTolerance
  );
}

/** Returns the total entropy, in nats, of `trialCount` Bernoulli trials with `successCount` successes. */
function computeEntropy(successCount: number, trialCount: number): number {
  return multiplyByLog(trialCount) - multiplyByLog(successCount) - multiplyByLog(trialCount - successCount);
}

function multiplyByLog(count: number): number {
  return count > 1e-9 ? count * Math.log(count) : 0;
}
