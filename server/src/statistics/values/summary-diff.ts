import type { FieldKey } from '../../summary/value-fields.ts';
import type { ValueReader } from '../../summary/value-summary.ts';

/**
 * Returns the fields of either summary whose statistics can differ: those whose values have changed, or are grouped
 * by parent differently. A mere shift of offsets is no change.
 */
export function findChangedFields(before: ValueReader, after: ValueReader): Set<FieldKey> {
  const changedFields = new Set([...before.fields, ...after.fields]);
  const afterIndices = new Map(after.fields.map((field, fieldIndex) => [field, fieldIndex]));
  // All unchanged fields agree on one bijection between the parents of both summaries.
  const parentsAfter = new Map<number, number>();
  const parentsBefore = new Map<number, number>();
  const mapParent = (parentBefore: number, parentAfter: number): boolean => {
    if (parentsAfter.has(parentBefore)) return parentsAfter.get(parentBefore) === parentAfter;
    if (parentsBefore.has(parentAfter)) return false;
    parentsAfter.set(parentBefore, parentAfter);
    parentsBefore.set(parentAfter, parentBefore);
    return true;
  };

  for (const [fieldIndex, field] of before.fields.entries()) {
    const afterIndex = afterIndices.get(field);
    if (afterIndex === undefined || !haveEqualValues(before, fieldIndex, after, afterIndex)) continue;
    const shift = after.getFirstIndex(afterIndex) - before.getFirstIndex(fieldIndex);
    const endIndex = before.getEndIndex(fieldIndex);
    let index = before.getFirstIndex(fieldIndex);
    while (index < endIndex && mapParent(before.getParentStart(index), after.getParentStart(index + shift))) index++;
    if (index === endIndex) changedFields.delete(field);
  }
  return changedFields;
}

/** Returns whether two fields have the same sequence of values. */
function haveEqualValues(a: ValueReader, aFieldIndex: number, b: ValueReader, bFieldIndex: number): boolean {
  const [aFirst, bFirst] = [a.getFirstIndex(aFieldIndex), b.getFirstIndex(bFieldIndex)];
  const count = a.getEndIndex(aFieldIndex) - aFirst;
  if (count !== b.getEndIndex(bFieldIndex) - bFirst) return false;
  const [aStart, bStart] = [a.getByteStart(aFirst), b.getByteStart(bFirst)];
  for (let rank = 0; rank < count; rank++) {
    if (a.getByteEnd(aFirst + rank) - aStart !== b.getByteEnd(bFirst + rank) - bStart) return false;
    if (a.isOpaque(aFirst + rank) !== b.isOpaque(bFirst + rank)) return false;
    if (a.isInline(aFirst + rank) !== b.isInline(bFirst + rank)) return false;
  }
  return a.bytes.compare(b.bytes, bStart, b.getByteStart(bFirst + count), aStart, a.getByteStart(aFirst + count)) === 0;
}
