/** Learns which attribute, if any, determines the structure of an element, by minimum description length. */
import type { ElementSignature } from '../summary/signature.ts';
import { isSecretName } from '../summary/value-secrets.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { compareText, type Name } from '../xml/names.ts';
import type { StatisticsParameters } from './parameters.ts';
import type { CountedDocument, Discriminator } from './statistics-table.ts';

/** Element counts by attribute value, then by signature. */
type ValueCounts = Map<string, Map<ElementSignature, number>>;

/** Returns the discriminators of those `elementNames` that have one. */
export function learnDiscriminators(
  documents: Iterable<CountedDocument>,
  elementNames: Iterable<Name>,
  parameters: StatisticsParameters,
): Map<Name, Discriminator> {
  const discriminators = new Map<Name, Discriminator>();
  for (const [name, countsByAttribute] of countValues(documents, elementNames, parameters)) {
    let maxGain = parameters.minDiscriminatorGain;
    for (const attribute of [...countsByAttribute.keys()].sort(compareText)) {
      const valueCounts = countsByAttribute.get(attribute)!;
      if (valueCounts.size < 2 || valueCounts.size > parameters.maxDiscriminatorValueCount) continue;
      const { gain, dependentItems } = computeGain(valueCounts, parameters);
      if (gain <= maxGain || isSecretName(attribute) || isSecretName(name)) continue;
      maxGain = gain;
      discriminators.set(name, { attribute, dependentItems });
    }
  }
  return discriminators;
}

function countValues(
  documents: Iterable<CountedDocument>,
  elementNames: Iterable<Name>,
  { maxDiscriminatorValueCount, maxDiscriminatorCopyCount }: StatisticsParameters,
): Map<Name, Map<Name, ValueCounts>> {
  const countsByName = new Map(Array.from(elementNames, (name) => [name, new Map<Name, ValueCounts>()]));
  if (countsByName.size === 0) return countsByName;
  for (const { summary, attributeTokens } of documents) {
    if (!attributeTokens) continue;
    const { signatureIndexes, attributeIndexes, values, counts } = attributeTokens;
    for (let index = 0; index < values.length; index++) {
      const signature = summary.signatures[signatureIndexes[index]];
      const countsByAttribute = countsByName.get(signature.name);
      if (!countsByAttribute) continue;
      const valueCounts = getOrInsertComputed(countsByAttribute, signature.items[attributeIndexes[index]], createMap);
      if (valueCounts.size > maxDiscriminatorValueCount) continue;
      const signatureCounts = getOrInsertComputed(valueCounts, values[index], createMap);
      const weight = Math.min(counts[index], maxDiscriminatorCopyCount);
      signatureCounts.set(signature, (signatureCounts.get(signature) ?? 0) + weight);
    }
  }
  return countsByName;
}

function createMap(): Map<never, never> {
  return new Map<never, never>();
}

/** Returns how many nats are saved by encoding the presence of the dependent items separately for each value. */
function computeGain(
  valueCounts: ValueCounts,
  { minDependentItemGainShare, maxPairedItemCount }: StatisticsParameters,
): { gain: number; dependentItems: Set<Name> } {
  let totalCount = 0;
  // The cost of an item that no element has, under the model for each value.
  let absentItemCost = 0;
  const items = new Map<Name, { count: number; extraCost: number }>();
  for (const value of [...valueCounts.keys()].sort(compareText)) {
    let elementCount = 0;
    const itemCounts = new Map<Name, number>();
    for (const [signature, count] of valueCounts.get(value)!) {
      if (signature.items.length > maxPairedItemCount) continue;
      elementCount += count;
      for (const name of signature.items) itemCounts.set(name, (itemCounts.get(name) ?? 0) + count);
    }
    if (elementCount === 0) continue;
    totalCount += elementCount;
    const absenceCost = computeCodeLength(0, elementCount);
    absentItemCost += absenceCost;
    for (const [name, count] of itemCounts) {
      const item = getOrInsertComputed(items, name, () => ({ count: 0, extraCost: 0 }));
      item.count += count;
      item.extraCost += computeCodeLength(count, elementCount) - absenceCost;
    }
  }

  let gain = 0;
  const dependentItems = new Set<Name>();
  for (const name of [...items.keys()].sort(compareText)) {
    const { count, extraCost } = items.get(name)!;
    const pooledCost = computeCodeLength(count, totalCount);
    const itemGain = pooledCost - absentItemCost - extraCost;
    if (itemGain < minDependentItemGainShare * pooledCost) continue;
    gain += itemGain;
    dependentItems.add(name);
  }
  return { gain, dependentItems };
}

/**
 * Approximates the code length, in nats, of `totalCount` Boolean outcomes of which `trueCount` are true, under a beta
 * prior that favours outcomes that are all equal.
 */
function computeCodeLength(trueCount: number, totalCount: number): number {
  if (trueCount === 0 || trueCount === totalCount) return Math.LN2 + 0.2 * Math.log(totalCount);
  const share = trueCount / totalCount;
  const entropy = -share * Math.log(share) - (1 - share) * Math.log(1 - share);
  return totalCount * entropy + 0.5 * Math.log(totalCount) + 1;
}
