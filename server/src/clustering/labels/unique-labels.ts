import { countValues } from '../../util/collections.ts';

/** Allocates unique labels to clusters, each of which has a list of candidates in order of preference. */
export class UniqueLabelAllocator {
  private readonly useCounts = new Map<string, number>();
  private readonly ambiguousLabels = new Set<string>();

  /** A candidate of two of `peerCandidates` goes to neither, so it cannot pass between them as their sizes change. */
  constructor(peerCandidates: string[][] = []) {
    for (const [label, count] of countValues(peerCandidates.flat())) if (count > 1) this.ambiguousLabels.add(label);
  }

  /** Returns the first of `candidates` that fits no earlier cluster, or else the last, with a number if it is in use. */
  allocateLabel(candidates: string[]): string {
    const baseLabel = candidates.find((candidate) => !this.ambiguousLabels.has(candidate)) ?? candidates.at(-1)!;
    const useCount = (this.useCounts.get(baseLabel) ?? 0) + 1;
    this.useCounts.set(baseLabel, useCount);
    for (const candidate of candidates) this.ambiguousLabels.add(candidate);
    return useCount === 1 ? baseLabel : `${baseLabel} #${useCount}`;
  }
}
