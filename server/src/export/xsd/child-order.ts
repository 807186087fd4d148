import { createRange, findMinBy } from '../../util/collections.ts';
import { compareText, type Name } from '../../xml/names.ts';
import type { ChildSequence } from '../samples/child-counts.ts';

/**
 * The order that every one of some child sequences keeps. Unlike the majority order of `statistics/sibling-order.ts`,
 * it has no exceptions: names that occur in both orders fall into one component.
 */
export class ChildOrder {
  /** By mean relative position. */
  private readonly names: Name[];
  private readonly indices: Map<Name, number>;
  /** Bit `j` of `successors[i]` is set if `names[j]` may follow `names[i]`, directly or not, or if `i === j`. */
  private successors: bigint[];

  constructor(sequences: readonly ChildSequence[]) {
    this.names = sortByMeanPosition(sequences);
    this.indices = new Map(this.names.map((name, index) => [name, index]));
    const successors = this.names.map((_, index) => getBit(index));
    for (const { names } of sequences) {
      for (let position = 1; position < names.length; position++)
        successors[this.indices.get(names[position - 1])!] |= getBit(this.indices.get(names[position])!);
    }
    this.successors = computeTransitiveClosure(successors);
  }

  /** Makes `names` one component and returns true, unless another name must come between two of them. */
  joinNames(names: readonly Name[]): boolean {
    const indices = names.map((name) => this.indices.get(name)!);
    const mask = indices.reduce((bits, index) => bits | getBit(index), 0n);
    const successors = computeTransitiveClosure(
      this.successors.map((bits, index) => (indices.includes(index) ? bits | mask : bits)),
    );
    const isJoinable = getComponent(successors, indices[0]).length === names.length;
    if (isJoinable) this.successors = successors;
    return isJoinable;
  }

  /** Returns the strongly connected components in topological order. Mean position decides between unordered ones. */
  getComponents(): Name[][] {
    const { successors } = this;
    const remaining = new Set(createRange(this.names.length));
    const predecessorCounts = successors.map(
      (bits, index) =>
        successors.filter((other, otherIndex) => other & getBit(index) && !(bits & getBit(otherIndex))).length,
    );
    const components: Name[][] = [];
    while (remaining.size > 0) {
      const component = getComponent(
        successors,
        findMinBy(remaining, (index) => predecessorCounts[index])!,
      );
      for (const index of component) remaining.delete(index);
      for (const index of remaining)
        if (successors[component[0]] & getBit(index)) predecessorCounts[index] -= component.length;
      components.push(component.map((index) => this.names[index]));
    }
    return components;
  }
}

/** Returns the distinct names of `sequences` by mean relative position, and by name where that is equal. */
export function sortByMeanPosition(sequences: readonly ChildSequence[]): Name[] {
  const totals = new Map<Name, { positionSum: number; count: number }>();
  for (const { names, occurrenceCount } of sequences) {
    names.forEach((name, index) => {
      const { positionSum, count } = totals.get(name) ?? { positionSum: 0, count: 0 };
      const position = (index + 0.5) / names.length;
      totals.set(name, { positionSum: positionSum + position * occurrenceCount, count: count + occurrenceCount });
    });
  }
  return [...totals]
    .sort(([nameA, a], [nameB, b]) => a.positionSum / a.count - b.positionSum / b.count || compareText(nameA, nameB))
    .map(([name]) => name);
}

function getBit(index: number): bigint {
  return 1n << BigInt(index);
}

/** Warshall's algorithm. Updates `successors` in place and returns it. */
function computeTransitiveClosure(successors: bigint[]): bigint[] {
  for (let via = 0; via < successors.length; via++) {
    const bit = getBit(via);
    for (let from = 0; from < successors.length; from++)
      if (successors[from] & bit) successors[from] |= successors[via];
  }
  return successors;
}

/** In a reflexive transitive closure, two names reach each other exactly if their successors are equal. */
function getComponent(successors: readonly bigint[], index: number): number[] {
  return createRange(successors.length).filter((other) => successors[other] === successors[index]);
}
