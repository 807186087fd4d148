import { getOrInsertComputed } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import type { ElementStatistics } from './element-statistics.ts';

/** The order of an item is taken from at most this many of the most frequent signatures that have it. */
const MAX_SIGNATURE_COUNT = 32;

/**
 * Sorts `items` by how many of the others usually precede each; ties keep their order.
 * `precedes(a, b)` tells whether `a` is written before `b` in most elements that have both.
 */
export function sortByMajorityOrder<Item>(items: readonly Item[], precedes: (a: Item, b: Item) => boolean): Item[] {
  const ranks = new Map(items.map((item) => [item, items.filter((other) => precedes(other, item)).length]));
  return items.toSorted((a, b) => ranks.get(a)! - ranks.get(b)!);
}

/** Sorts `names`, which are items of `element`, into their usual order. */
export function sortByPrecedence(element: ElementStatistics, names: readonly Name[]): Name[] {
  return sortByMajorityOrder(names, (a, b) => getPrecedence(element, a, b) > 0);
}

/** Returns the one of `siblings` after which `name` contradicts the usual order least; undefined if it goes first. */
export function findUsualPredecessor<Sibling extends { name: Name }>(
  element: ElementStatistics,
  name: Name,
  siblings: readonly Sibling[],
): Sibling | undefined {
  let predecessor: Sibling | undefined;
  let agreement = 0;
  let maxAgreement = 0;
  for (const sibling of siblings) {
    agreement += getPrecedence(element, sibling.name, name);
    if (agreement >= maxAgreement) [predecessor, maxAgreement] = [sibling, agreement];
  }
  return predecessor;
}

/** Returns 1 if `a` usually precedes `b`, -1 if it usually follows `b`, and 0 if there is no evidence. */
function getPrecedence(element: ElementStatistics, a: Name, b: Name): number {
  const [countA, countB] = [a, b].map((name) => element.items.get(name)?.distinctCount ?? 0);
  // The signatures of the rarer item are more likely to have both. The choice is symmetric in `a` and `b`.
  const isRarerA = countA < countB || (countA === countB && a < b);
  const [name, other] = isRarerA ? [a, b] : [b, a];
  const votes = getOrInsertComputed(element.derive(createPrecedenceTable), name, () => countPrecedence(element, name));
  return Math.sign(votes.get(other) ?? 0) * (isRarerA ? 1 : -1);
}

function createPrecedenceTable(): Map<Name, Map<Name, number>> {
  return new Map();
}

/** Returns, for each other item, how often it follows `name` minus how often it precedes `name`. */
function countPrecedence(element: ElementStatistics, name: Name): Map<Name, number> {
  const votes = new Map<Name, number>();
  for (const { payload, documentIds } of element.items.get(name)?.rows.slice(0, MAX_SIGNATURE_COUNT) ?? []) {
    let sign = -1;
    for (const other of payload.items) {
      if (other === name) sign = 1;
      else votes.set(other, (votes.get(other) ?? 0) + sign * documentIds.length);
    }
  }
  return votes;
}
