import type { Finding } from '../diagnostics/types.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import type { Span } from '../util/positions.ts';

type KeyedFinding = Pick<Finding, 'rule' | 'keys' | 'span'>;

/** The findings that a document had when it was opened. Their offsets follow later edits. */
export class FindingBaseline {
  /** Start offsets, by rule and key. */
  private readonly offsetsByFingerprint = new Map<string, number[]>();

  constructor(findings: readonly KeyedFinding[]) {
    for (const [fingerprint, group] of groupByFingerprint(findings))
      this.offsetsByFingerprint.set(
        fingerprint,
        group.map(({ span }) => span.start),
      );
  }

  /** Moves the recorded offsets for an edit that replaces `span` with `insertedLength` code units. */
  applyEdit({ start, end }: Span, insertedLength: number): void {
    const shift = insertedLength - (end - start);
    for (const offsets of this.offsetsByFingerprint.values())
      for (let index = 0; index < offsets.length; index++) if (offsets[index] >= end) offsets[index] += shift;
  }

  /**
   * Returns those of `findings` that are not in the baseline. Among findings with one rule and key, those at a
   * recorded offset match first. The remaining offsets match any, so that reformatting makes no finding new.
   */
  selectNewFindings<F extends KeyedFinding>(findings: readonly F[]): Set<F> {
    const newFindings = new Set<F>();
    for (const [fingerprint, group] of groupByFingerprint(findings)) {
      const recordedOffsets = this.offsetsByFingerprint.get(fingerprint) ?? [];
      const offsetSet = new Set(recordedOffsets);
      const unmatchedFindings = group.filter(({ span }) => !offsetSet.has(span.start));
      const unmatchedOffsetCount = Math.max(0, recordedOffsets.length - (group.length - unmatchedFindings.length));
      for (const finding of unmatchedFindings.slice(unmatchedOffsetCount)) newFindings.add(finding);
    }
    return newFindings;
  }
}

/** A finding with several keys is in several groups. */
function groupByFingerprint<F extends KeyedFinding>(findings: readonly F[]): Map<string, F[]> {
  const groups = new Map<string, F[]>();
  for (const finding of findings)
    for (const key of finding.keys) getOrInsertComputed(groups, `${finding.rule} ${key}`, () => []).push(finding);
  return groups;
}
