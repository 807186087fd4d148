import type { Span } from '../util/positions.ts';
import { findPartitionPoint } from './tree.ts';

export interface TextEdit extends Span {
  text: string;
}

/** Orders spans by start offset; an insertion precedes a replacement at the same offset. */
export function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

/** Returns `text` with `edits` applied. `edits` must be disjoint and sorted by `compareSpans`. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const parts: string[] = [];
  let offset = 0;
  for (const edit of edits) {
    parts.push(text.slice(offset, edit.start), edit.text);
    offset = edit.end;
  }
  parts.push(text.slice(offset));
  return parts.join('');
}

/**
 * Returns a function from an offset in the result of `applyEdits(text, edits)` to the offset in `text`. An offset in an
 * edit's new text maps to the start of that edit.
 */
export function createReverseOffsetMap(edits: readonly TextEdit[]): (offset: number) => number {
  let shift = 0;
  const newStarts = edits.map(({ start, end, text }) => {
    const newStart = start + shift;
    shift += text.length - (end - start);
    return newStart;
  });
  return (offset) => {
    const index = findPartitionPoint(newStarts, (newStart) => newStart <= offset) - 1;
    if (index < 0) return offset;
    const distance = offset - newStarts[index] - edits[index].text.length;
    return distance < 0 ? edits[index].start : edits[index].end + distance;
  };
}
