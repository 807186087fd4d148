import { findFirstIndex } from '../util/collections.ts';
import type { Span } from '../util/positions.ts';
import type { FieldKey } from './value-fields.ts';
import { CONSTRAINT_COUNT, PLACEHOLDER_MASK } from './value-types.ts';

/**
 * The attribute values and element texts of one document, without its secrets. Read it with a `ValueReader`.
 * It is independent of `DocumentSummary`, so an edit to a value leaves that unchanged.
 */
export interface ValueSummary {
  /** The fields that have a value, in order of first occurrence. */
  fields: FieldKey[];
  /**
   * Three sections: for each field, the index after its last value; `RECORD_WORD_COUNT` words for each value, grouped
   * by field and in document order within a field; the decoded text of the values in UTF-8. The buffer is transferable.
   */
  data: Int32Array<ArrayBuffer>;
}

/** The words of a value's record. */
export const RecordWord = {
  Start: 0,
  ElementStart: 1,
  ParentStart: 2,
  /** The end of the value's bytes, shifted left by 8, plus its length in the source. */
  Text: 3,
  HashLow: 4,
  /** The high bits of its hash, shifted left by `CONSTRAINT_COUNT`, plus its constraint mask. */
  HashHigh: 5,
} as const;
export const RECORD_WORD_COUNT = 6;
/** Set in `ParentStart` for the text of an element that has character data next to it. */
export const INLINE_FLAG = 1 << 31;
/** The source length recorded for an opaque value: one that is too long, or that holds an entity or template syntax. */
export const OPAQUE_LENGTH = 255;

export const EMPTY_VALUE_SUMMARY: ValueSummary = { fields: [], data: new Int32Array(0) };

/** Approximate heap size of a summary's objects, and of the index's posting for each field. */
const SUMMARY_OVERHEAD_BYTES = 300;
const FIELD_OVERHEAD_BYTES = 20;

/** Returns the approximate number of bytes that `summary` occupies once it is indexed. */
export function estimateValueSummaryBytes({ fields, data }: ValueSummary): number {
  return SUMMARY_OVERHEAD_BYTES + FIELD_OVERHEAD_BYTES * fields.length + data.byteLength;
}

/** Random access to a `ValueSummary`. A value is identified by its index. */
export class ValueReader {
  readonly summary: ValueSummary;
  readonly fields: readonly FieldKey[];
  readonly valueCount: number;
  /** The text section. */
  readonly bytes: Buffer;
  private readonly data: Int32Array;
  private readonly recordOffset: number;

  constructor(summary: ValueSummary) {
    const { fields, data } = summary;
    this.summary = summary;
    this.fields = fields;
    this.data = data;
    this.recordOffset = fields.length;
    this.valueCount = fields.length > 0 ? data[fields.length - 1] : 0;
    const textOffset = (fields.length + this.valueCount * RECORD_WORD_COUNT) * data.BYTES_PER_ELEMENT;
    this.bytes = Buffer.from(data.buffer, data.byteOffset + textOffset, data.byteLength - textOffset);
  }

  /** Returns the index of the first value of `fields[fieldIndex]`. */
  getFirstIndex(fieldIndex: number): number {
    return fieldIndex > 0 ? this.data[fieldIndex - 1] : 0;
  }

  /** Returns the index after the last value of `fields[fieldIndex]`. */
  getEndIndex(fieldIndex: number): number {
    return this.data[fieldIndex];
  }

  /** Returns the index in `fields` of the field that has the value `index`. */
  findFieldIndex(index: number): number {
    return findFirstIndex(0, this.fields.length, (fieldIndex) => this.getEndIndex(fieldIndex) > index);
  }

  isOpaque(index: number): boolean {
    return (this.getWord(index, RecordWord.Text) & 0xff) === OPAQUE_LENGTH;
  }

  getHash(index: number): number {
    return (
      (this.getWord(index, RecordWord.HashHigh) >>> CONSTRAINT_COUNT) * 2 ** 32 +
      (this.getWord(index, RecordWord.HashLow) >>> 0)
    );
  }

  getConstraintMask(index: number): number {
    return this.getWord(index, RecordWord.HashHigh) & PLACEHOLDER_MASK;
  }

  getByteStart(index: number): number {
    return index > 0 ? this.getByteEnd(index - 1) : 0;
  }

  getByteEnd(index: number): number {
    return this.getWord(index, RecordWord.Text) >>> 8;
  }

  /** Returns the decoded value; the empty string for an opaque one. */
  getText(index: number): string {
    return this.bytes.toString('utf8', this.getByteStart(index), this.getByteEnd(index));
  }

  /** Returns the value's span in the source, without quotes. It is empty for an opaque value. */
  getSpan(index: number): Span {
    const start = this.getWord(index, RecordWord.Start);
    return { start, end: this.isOpaque(index) ? start : start + (this.getWord(index, RecordWord.Text) & 0xff) };
  }

  /** Returns the offset of the element that has the value as an attribute or as its text. */
  getElementStart(index: number): number {
    return this.getWord(index, RecordWord.ElementStart);
  }

  /** Returns the offset of that element's parent; for a root, its own offset. */
  getParentStart(index: number): number {
    return this.getWord(index, RecordWord.ParentStart) & ~INLINE_FLAG;
  }

  /** Returns whether the value is the text of an element within mixed content. */
  isInline(index: number): boolean {
    return (this.getWord(index, RecordWord.ParentStart) & INLINE_FLAG) !== 0;
  }

  /** Returns the decoded values of `field` that are not opaque, in document order. */
  getFieldTexts(field: FieldKey): string[] {
    const fieldIndex = this.fields.indexOf(field);
    const texts: string[] = [];
    if (fieldIndex < 0) return texts;
    for (let index = this.getFirstIndex(fieldIndex); index < this.getEndIndex(fieldIndex); index++) {
      if (!this.isOpaque(index)) texts.push(this.getText(index));
    }
    return texts;
  }

  /** Returns the index of the first value of `fields[fieldIndex]` whose element starts at or after `offset`. */
  findFirstIndexFrom(fieldIndex: number, offset: number): number {
    const isAtOrAfter = (index: number): boolean => this.getElementStart(index) >= offset;
    return findFirstIndex(this.getFirstIndex(fieldIndex), this.getEndIndex(fieldIndex), isAtOrAfter);
  }

  private getWord(index: number, word: number): number {
    return this.data[this.recordOffset + index * RECORD_WORD_COUNT + word];
  }
}
