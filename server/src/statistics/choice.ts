import { findMinBy, sumValues } from '../util/collections.ts';

export interface ChoiceCriteria<Item> {
  /** Share of the observations that have `item`. */
  getShare(item: Item): number;
  /** Whether `a` and `b` do not occur together, within the caller's tolerance. */
  areExclusive(a: Item, b: Item): boolean;
}

/**
 * Returns the set of two or more mutually exclusive `items` with the largest total share, or undefined if no set
 * reaches `minTotalShare`. The search is greedy and cubic: pass a few dozen `items` at most, most frequent first.
 */
export function findExclusiveItems<Item>(
  items: readonly Item[],
  { getShare, areExclusive }: ChoiceCriteria<Item>,
  minTotalShare: number,
): Item[] | undefined {
  const extendChoice = (choice: Item[], item: Item): Item[] =>
    choice.every((other) => other !== item && areExclusive(item, other)) ? [...choice, item] : choice;
  const choices = items
    .map((first) => items.reduce(extendChoice, [first]))
    .filter((choice) => choice.length > 1 && sumValues(choice, getShare) >= minTotalShare);
  return findMinBy(choices, (choice) => -sumValues(choice, getShare));
}
