import { findExclusiveItems } from '../../statistics/choice.ts';
import { getOrInsertComputed, sumValues } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import type { ChoiceParameters } from '../parameters.ts';

/** The children of some occurrences of an element, in document order. A run of one name is cut to two. */
export interface ChildSequence {
  names: Name[];
  occurrenceCount: number;
  /** False if a listed finding may explain why a child is absent. */
  isComplete: boolean;
}

/** An inverted index from each child name to the sequences that have it. */
export class ChildCounts {
  /** Count of the occurrences whose sequence is complete. */
  readonly completeCount: number;
  /** By name, how often it occurs in each sequence. */
  private readonly counts = new Map<Name, Map<ChildSequence, number>>();
  private readonly shares = new Map<Name, number>();

  constructor(sequences: readonly ChildSequence[]) {
    this.completeCount = countCompleteOccurrences(sequences);
    for (const sequence of sequences) {
      for (const name of sequence.names) {
        const counts = getOrInsertComputed(this.counts, name, () => new Map<ChildSequence, number>());
        counts.set(sequence, (counts.get(sequence) ?? 0) + 1);
      }
    }
  }

  /** Returns the share of the complete occurrences that have a child `name`. */
  getShare(name: Name): number {
    return getOrInsertComputed(this.shares, name, () => this.computeUnionShare([name]));
  }

  /** Returns the share of the complete occurrences that have a child with any of `names`. */
  computeUnionShare(names: readonly Name[]): number {
    const sequences = new Set(names.flatMap((name) => [...(this.counts.get(name)?.keys() ?? [])]));
    return countCompleteOccurrences(sequences) / Math.max(this.completeCount, 1);
  }

  /** Returns whether some occurrence has the child `name` more than once. */
  isRepeated(name: Name): boolean {
    return this.counts
      .get(name)!
      .values()
      .some((count) => count > 1);
  }

  /** Returns disjoint sets of `names` that never occur together, and of which nearly every occurrence has one. */
  findChoices(names: readonly Name[], parameters: ChoiceParameters): Name[][] {
    const choices: Name[][] = [];
    if (this.completeCount < parameters.minChoiceOccurrenceCount) return choices;
    const getShare = (name: Name): number => this.getShare(name);
    const areExclusive = (a: Name, b: Name): boolean =>
      this.counts
        .get(a)!
        .keys()
        .every((sequence) => !this.counts.get(b)!.has(sequence));
    let candidates = names
      .filter((name) => getShare(name) > 0 && getShare(name) < 1)
      .sort((a, b) => getShare(b) - getShare(a))
      .slice(0, parameters.maxChoiceCandidateCount);
    for (;;) {
      const choice = findExclusiveItems(candidates, { getShare, areExclusive }, parameters.minChoiceShare);
      if (!choice) return choices;
      // One occurrence may lack the usual child and have a rare one by coincidence.
      const minorityShare = sumValues(choice, getShare) - Math.max(...choice.map(getShare));
      if (Math.round(minorityShare * this.completeCount) > 1) choices.push(choice);
      candidates = candidates.filter((name) => !choice.includes(name));
    }
  }
}

export function countCompleteOccurrences(sequences: Iterable<ChildSequence>): number {
  return sumValues(sequences, ({ isComplete, occurrenceCount }) => (isComplete ? occurrenceCount : 0));
}
