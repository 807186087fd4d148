import type { Finding } from '../diagnostics/types.ts';
import { computeSafeEdits } from '../features/fixes/fix-all.ts';
import type { Range } from '../protocol/index.ts';
import { createLineIndex, toRange, type LineIndex } from '../util/positions.ts';
import type { TextEdit } from '../xml/text-edits.ts';
import type { DocumentAnalysis } from './analyze-document.ts';

/** Selects the findings of `rule` that have no key other than `keys`. */
export type FindingSelector = Pick<Finding, 'rule' | 'keys'>;

export interface RangeEdit {
  range: Range;
  newText: string;
}

export function matchesSelector({ rule, keys }: FindingSelector, selector: FindingSelector): boolean {
  return rule === selector.rule && keys.every((key) => selector.keys.includes(key));
}

export function toRangeEdits(lineIndex: LineIndex, edits: readonly TextEdit[]): RangeEdit[] {
  return edits.map((edit) => ({ range: toRange(lineIndex, edit), newText: edit.text }));
}

/** Returns the edits of the safe fixes of the findings that `selector` matches, or of all findings. */
export function computeFixAllEdits({ context, findings }: DocumentAnalysis, selector?: FindingSelector): RangeEdit[] {
  const selectedFindings = selector ? findings.filter((finding) => matchesSelector(finding, selector)) : findings;
  if (!context || selectedFindings.length === 0) return [];
  return toRangeEdits(createLineIndex(context.getDocument().text), computeSafeEdits(context, selectedFindings).edits);
}
