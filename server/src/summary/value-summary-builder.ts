import { skipWhitespace, skipWhitespaceBackward } from '../xml/lexer.ts';
import type { Visitor, XmlElement } from '../xml/tree.ts';
import { decodeValue } from '../xml/values.ts';
import type { FieldInterner, FieldKey, FieldNode } from './value-fields.ts';
import {
  MAX_DOCUMENT_FIELD_COUNT,
  MAX_DOCUMENT_TEXT_BYTES,
  MAX_DOCUMENT_VALUE_COUNT,
  MAX_PHRASE_LENGTH,
  MAX_VALUE_LENGTH,
} from './value-parameters.ts';
import { hashBytes } from './value-hash.ts';
import { CONSTRAINT_COUNT, getConstraintMask } from './value-types.ts';
import { hasSecretWord, isSecretValue } from './value-secrets.ts';
import {
  EMPTY_VALUE_SUMMARY,
  INLINE_FLAG,
  OPAQUE_LENGTH,
  RECORD_WORD_COUNT,
  RecordWord,
  type ValueSummary,
} from './value-summary.ts';

/** The words of a pending value. `Field` is `DISCARDED` once the value has proved to be a secret. */
const PendingWord = { Field: 0, Start: 1, End: 2, ElementStart: 3, ParentStart: 4 } as const;
const PENDING_WORD_COUNT = 5;
const DISCARDED = -1;
/** The `End` of a pending value that is opaque. */
const NO_END = -1;

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const ZERO = 48;
const NINE = 57;
const LESS_THAN = 60;
const GREATER_THAN = 62;
const LEFT_BRACE = 123;
const MIN_SURROGATE = 0xd800;
const MAX_SURROGATE = 0xdfff;
const MAX_UTF8_BYTES_PER_CODE_UNIT = 3;
/** Marks the ASCII characters that may start a reference or a template tag, or be part of an embedded secret. */
const NEEDS_INSPECTION = Uint8Array.from({ length: 128 }, (_, code) => +'&<{=@'.includes(String.fromCharCode(code)));
/** The scratch memory of a document with more values is released. */
const MAX_RETAINED_VALUE_COUNT = 100_000;
const PROPERTY_VALUE_NAME = /value$/i;

/** Scratch memory that successive builders reuse. */
export class ValueBuffers {
  pending = new Int32Array(256 * PENDING_WORD_COUNT);
  /** The positions in `pending`, grouped by field. */
  order = new Int32Array(256);
  words = new Int32Array(256 * RECORD_WORD_COUNT);
  text = Buffer.allocUnsafeSlow(4096);
}

/** Collects the values of the elements of `text` that it visits. */
export class ValueSummaryBuilder implements Visitor {
  private readonly text: string;
  private readonly interner: FieldInterner;
  private readonly buffers: ValueBuffers;
  private readonly documentId: number;
  private readonly fields: FieldKey[] = [];
  private readonly valueCounts: number[] = [];
  /** The node of each open element, after the document's. */
  private readonly stack: FieldNode[];
  private pendingCount = 0;
  /** Whether no element has opened or closed since the innermost open element. */
  private isLeaf = false;
  /** The stack size of the outermost open element whose content is secret; 0 if there is none. */
  private secretDepth = 0;
  /** The parent in which a child such as `<key>password</key>` has named a secret. */
  private secretPropertyParentStart = -1;
  private isNextSiblingSecret = false;

  constructor(text: string, interner: FieldInterner, buffers: ValueBuffers) {
    this.text = text;
    this.interner = interner;
    this.buffers = buffers;
    this.documentId = interner.createDocumentId();
    this.stack = [interner.documentNode];
  }

  open(element: XmlElement): void {
    const { stack } = this;
    const node = this.interner.getNode(stack[stack.length - 1], element.name);
    stack.push(node);
    this.isLeaf = true;
    if (this.secretDepth > 0) return;
    if (node.isSecret || this.isNextSiblingSecret || this.isSecretPropertyValue(element)) {
      this.secretDepth = stack.length;
      this.isNextSiblingSecret = false;
    } else if (element.attributes.length > 0) {
      this.addAttributes(element, node);
    }
  }

  close(element: XmlElement): void {
    const node = this.stack.pop()!;
    this.isNextSiblingSecret = false;
    if (this.secretDepth > this.stack.length) this.secretDepth = 0;
    else if (this.secretDepth === 0 && this.isLeaf && !element.hasSyntaxError) this.addText(element, node);
    this.isLeaf = false;
  }

  finish(): ValueSummary {
    const { fields, valueCounts, pendingCount, buffers } = this;
    if (pendingCount === 0) return EMPTY_VALUE_SUMMARY;
    const valueCount = this.sortByField();
    const textOffset = fields.length + valueCount * RECORD_WORD_COUNT;
    if (textOffset > buffers.words.length) buffers.words = new Int32Array(2 * textOffset);
    const { pending, order, words } = buffers;
    for (let index = 0; index < fields.length; index++) words[index] = valueCounts[index];
    let byteCount = 0;
    for (let index = 0; index < valueCount; index++) {
      const position = order[index];
      const offset = fields.length + index * RECORD_WORD_COUNT;
      words[offset + RecordWord.Start] = pending[position + PendingWord.Start];
      words[offset + RecordWord.ElementStart] = pending[position + PendingWord.ElementStart];
      words[offset + RecordWord.ParentStart] = pending[position + PendingWord.ParentStart];
      byteCount = this.writeContent(
        offset,
        pending[position + PendingWord.Start],
        pending[position + PendingWord.End],
        byteCount,
      );
    }

    const data = new Int32Array(textOffset + Math.ceil(byteCount / Int32Array.BYTES_PER_ELEMENT));
    data.set(words.subarray(0, textOffset));
    buffers.text.copy(new Uint8Array(data.buffer), textOffset * Int32Array.BYTES_PER_ELEMENT, 0, byteCount);
    if (valueCount > MAX_RETAINED_VALUE_COUNT) Object.assign(buffers, new ValueBuffers());
    return { fields: fields.slice(), data };
  }

  /** Completes the record at `offset` for the source from `start` to `end`. Returns the offset after its bytes. */
  private writeContent(offset: number, start: number, end: number, byteStart: number): number {
    const byteEnd = end === NO_END ? -1 : this.writeValue(start, end, byteStart);
    const { words, text: bytes } = this.buffers;
    if (byteEnd < 0) {
      words[offset + RecordWord.Text] = (byteStart << 8) | OPAQUE_LENGTH;
      words[offset + RecordWord.HashLow] = words[offset + RecordWord.HashHigh] = 0;
      return byteStart;
    }
    const hash = hashBytes(bytes, byteStart, byteEnd);
    words[offset + RecordWord.Text] = (byteEnd << 8) | (end - start);
    words[offset + RecordWord.HashLow] = hash;
    words[offset + RecordWord.HashHigh] =
      ((hash / 2 ** 32) << CONSTRAINT_COUNT) | getConstraintMask(bytes, byteStart, byteEnd);
    return byteEnd;
  }

  private addAttributes(element: XmlElement, elementNode: FieldNode): void {
    const { attributes } = element;
    const firstPendingIndex = this.pendingCount;
    let secretNameStart = -1;
    for (let index = 0; index < attributes.length; index++) {
      const { name, valueStart, end } = attributes[index];
      const node = this.interner.getNode(elementNode, name);
      if (node.isSecret) continue;
      if (node.isPropertyName && secretNameStart < 0 && this.namesSecret(valueStart, end - 1)) {
        secretNameStart = valueStart;
      }
      this.addValue(node, element, valueStart, end - 1);
    }
    if (secretNameStart < 0) return;
    this.secretDepth = this.stack.length;
    for (let index = firstPendingIndex; index < this.pendingCount; index++) {
      const start = this.buffers.pending[index * PENDING_WORD_COUNT + PendingWord.Start];
      if (start !== secretNameStart) this.discardValue(index);
    }
  }

  private addText(element: XmlElement, node: FieldNode): void {
    const { text } = this;
    const { contentStart, contentEnd } = element;
    if (!element.hasText) {
      if (element.attributes.length > 0 || element.hasUnexpandedContent) return;
      // An empty value is located in the start tag if there is no end tag.
      const offset = contentEnd < element.end ? contentEnd : element.start;
      return this.addValue(node, element, offset, offset);
    }
    let start = contentStart;
    let end = contentEnd;
    let isIndented = false;
    let code: number;
    for (; (code = text.charCodeAt(start)) <= SPACE; start++) isIndented ||= isLineBreak(code);
    for (; (code = text.charCodeAt(end - 1)) <= SPACE; end--) isIndented ||= isLineBreak(code);
    if (end - start > MAX_PHRASE_LENGTH && this.hasSpace(start, end)) {
      return this.addValue(node, element, start, NO_END);
    }
    const flags = this.isInline(element) ? INLINE_FLAG : 0;
    // Padding within one line is part of the value, since it may be a mistake.
    if (isIndented) this.addValue(node, element, start, end, flags);
    else this.addValue(node, element, contentStart, contentEnd, flags);
    if (node.isPropertyName && element.parent && this.namesSecret(start, end)) this.markSecretProperty(element.parent);
  }

  private hasSpace(start: number, end: number): boolean {
    const limit = Math.min(end, start + MAX_VALUE_LENGTH);
    for (let offset = start; offset < limit; offset++) if (this.text.charCodeAt(offset) <= SPACE) return true;
    return false;
  }

  /** `parent.hasText` is incomplete during a scan, so this looks at the characters around `element`. */
  private isInline({ start, end, parent }: XmlElement): boolean {
    const { text } = this;
    return (
      parent !== undefined &&
      (text.charCodeAt(skipWhitespaceBackward(text, start) - 1) !== GREATER_THAN ||
        text.charCodeAt(skipWhitespace(text, end)) !== LESS_THAN)
    );
  }

  private namesSecret(start: number, end: number): boolean {
    return end - start <= MAX_VALUE_LENGTH && hasSecretWord(this.text.slice(start, end));
  }

  /** Excludes the next child of `parent`, and every child named like `<value>`, whether it precedes or follows. */
  private markSecretProperty(parent: XmlElement): void {
    const isFirstSecret = this.secretPropertyParentStart !== parent.start;
    this.isNextSiblingSecret = true;
    this.secretPropertyParentStart = parent.start;
    const { pending } = this.buffers;
    for (let index = this.pendingCount - 1; isFirstSecret && index >= 0; index--) {
      const position = index * PENDING_WORD_COUNT;
      if ((pending[position + PendingWord.ParentStart] & ~INLINE_FLAG) !== parent.start) break;
      if (PROPERTY_VALUE_NAME.test(this.fields[pending[position]]?.slice(0, -1) ?? '')) this.discardValue(index);
    }
  }

  private isSecretPropertyValue({ parent, name }: XmlElement): boolean {
    return parent !== undefined && parent.start === this.secretPropertyParentStart && PROPERTY_VALUE_NAME.test(name);
  }

  private addValue(node: FieldNode, element: XmlElement, start: number, end: number, flags = 0): void {
    if (this.pendingCount === MAX_DOCUMENT_VALUE_COUNT) return;
    if (node.documentId !== this.documentId) {
      if (this.fields.length === MAX_DOCUMENT_FIELD_COUNT) return;
      node.documentId = this.documentId;
      node.index = this.fields.push(node.key) - 1;
      this.valueCounts.push(0);
    }
    const { buffers } = this;
    const position = this.pendingCount++ * PENDING_WORD_COUNT;
    if (position === buffers.pending.length) {
      const grown = new Int32Array(2 * position);
      grown.set(buffers.pending);
      buffers.pending = grown;
    }
    const { pending } = buffers;
    pending[position + PendingWord.Field] = node.index;
    pending[position + PendingWord.Start] = start;
    pending[position + PendingWord.End] = end - start > MAX_VALUE_LENGTH ? NO_END : end;
    pending[position + PendingWord.ElementStart] = element.start;
    pending[position + PendingWord.ParentStart] = (element.parent ?? element).start | flags;
    this.valueCounts[node.index]++;
  }

  private discardValue(pendingIndex: number): void {
    const position = pendingIndex * PENDING_WORD_COUNT + PendingWord.Field;
    this.valueCounts[this.buffers.pending[position]]--;
    this.buffers.pending[position] = DISCARDED;
  }

  /** Fills `buffers.order`, and replaces each of `valueCounts` by its end index. Returns the number of values. */
  private sortByField(): number {
    const { valueCounts, buffers } = this;
    let valueCount = 0;
    for (let index = 0; index < valueCounts.length; index++) {
      const count = valueCounts[index];
      valueCounts[index] = valueCount;
      valueCount += count;
    }
    if (valueCount > buffers.order.length) buffers.order = new Int32Array(2 * valueCount);
    const { pending, order } = buffers;
    for (let position = 0; position < this.pendingCount * PENDING_WORD_COUNT; position += PENDING_WORD_COUNT) {
      const fieldIndex = pending[position + PendingWord.Field];
      if (fieldIndex !== DISCARDED) order[valueCounts[fieldIndex]++] = position;
    }
    return valueCount;
  }

  /** Writes the decoded value to the text buffer at `byteStart`. Returns the offset after it, or -1 if it is opaque. */
  private writeValue(start: number, end: number, byteStart: number): number {
    const { text, buffers } = this;
    const maxByteEnd = byteStart + (end - start) * MAX_UTF8_BYTES_PER_CODE_UNIT;
    if (maxByteEnd > MAX_DOCUMENT_TEXT_BYTES) return -1;
    if (maxByteEnd > buffers.text.length) buffers.text = Buffer.concat([buffers.text], 2 * maxByteEnd);
    const bytes = buffers.text;
    let byteEnd = byteStart;
    // Encoding here is several times faster than a slice and a `Buffer.write` for each value.
    for (let offset = start; offset < end; offset++) {
      const code = text.charCodeAt(offset);
      if (code < 0x80) {
        const isPlain = NEEDS_INSPECTION[code] === 0 || (code === LEFT_BRACE && isDigit(text.charCodeAt(offset + 1)));
        if (!isPlain) return this.writeDecodedValue(start, end, byteStart);
        bytes[byteEnd++] = code;
      } else if (code < 0x800) {
        bytes[byteEnd++] = 0xc0 | (code >> 6);
        bytes[byteEnd++] = 0x80 | (code & 0x3f);
      } else if (code < MIN_SURROGATE || code > MAX_SURROGATE) {
        bytes[byteEnd++] = 0xe0 | (code >> 12);
        bytes[byteEnd++] = 0x80 | ((code >> 6) & 0x3f);
        bytes[byteEnd++] = 0x80 | (code & 0x3f);
      } else {
        return this.writeDecodedValue(start, end, byteStart);
      }
    }
    return byteEnd;
  }

  private writeDecodedValue(start: number, end: number, byteStart: number): number {
    const raw = this.text.slice(start, end);
    const value = raw.includes('<') ? undefined : decodeValue(raw);
    return value === undefined || isSecretValue(value) ? -1 : byteStart + this.buffers.text.write(value, byteStart);
  }
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}
