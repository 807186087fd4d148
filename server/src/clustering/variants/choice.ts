import { findExclusiveItems } from '../../statistics/choice.ts';
import { createRange, findMinBy, sumValues } from '../../util/collections.ts';
import type { VariantParameters } from '../parameters.ts';
import type { FeatureEncoder, FeatureVector } from './feature-encoder.ts';

/** Returns the ids of items of one element such that nearly every document of `sample` has exactly one, if there are any. */
export function findChoice(
  encoder: FeatureEncoder,
  sample: FeatureVector[],
  parameters: VariantParameters,
): number[] | undefined {
  const { items, itemsets } = encoder;
  const { minAlternativeShare, maxChoiceOverlapShare, maxChoiceItemCount, minChoiceShare } = parameters;
  const getShare = (id: number): number => items[id].documentCount / sample.length;
  const optionalIds = createRange(items.length)
    .filter((id) => getShare(id) >= minAlternativeShare && getShare(id) <= 1 - minAlternativeShare)
    .sort((a, b) => items[b].documentCount - items[a].documentCount || items[a].hash - items[b].hash)
    .slice(0, maxChoiceItemCount);

  const presenceByItem = new Map(optionalIds.map((id) => [id, new Uint8Array(sample.length)]));
  const presenceByItemset = itemsets.map(({ itemIds }) => itemIds.flatMap((id) => presenceByItem.get(id) ?? []));
  sample.forEach(({ itemsetIds }, document) => {
    for (const id of itemsetIds) for (const presence of presenceByItemset[id]) presence[document] = 1;
  });
  const areExclusive = (a: number, b: number): boolean => {
    const [presenceA, presenceB] = [presenceByItem.get(a)!, presenceByItem.get(b)!];
    let overlapCount = 0;
    for (let document = 0; document < sample.length; document++)
      overlapCount += presenceA[document] & presenceB[document];
    return overlapCount <= maxChoiceOverlapShare * sample.length;
  };

  const choices = Map.groupBy(optionalIds, (id) => items[id].elementId)
    .values()
    .map((siblingIds) => findExclusiveItems(siblingIds, { getShare, areExclusive }, minChoiceShare));
  return findMinBy(choices, (choice) => (choice ? -sumValues(choice, getShare) : Infinity));
}

/** Returns the index in `choice` of the first item that `document` has, or -1. */
export function findAlternative(choice: number[], { itemsets }: FeatureEncoder, document: FeatureVector): number {
  return choice.findIndex((itemId) => document.itemsetIds.some((id) => itemsets[id].itemIds.includes(itemId)));
}
