import type { ValueRole } from '../../statistics/values/value-description.ts';
import { compareText, internString } from '../../xml/names.ts';
import { MAX_SAMPLED_VALUE_COUNT } from '../parameters.ts';
import { LEXICAL_TYPES, type LexicalType } from './lexical-types.ts';

/** An attribute value or the text of an element without children. */
export interface ObservedValue {
  /** Decoded, with whitespace collapsed as for `xs:token`. Undefined if an entity or a template tag hides it. */
  text: string | undefined;
  /** False for a secret, and for a value that is too long to be indexed. */
  isQuotable: boolean;
  /** Whether `text` had surrounding whitespace. */
  isPadded: boolean;
}

export interface ValueFrequency {
  occurrenceCount: number;
  documentCount: number;
  lastDocumentIndex: number;
}

/** libxml2 does not collapse whitespace before it validates these types. */
const WHITESPACE_SENSITIVE_TYPE_NAMES = new Set(['date', 'dateTime', 'time']);

/** A summary, of bounded size, of the values of one attribute or of one element's text. */
export class ValueSample {
  /** The first `MAX_SAMPLED_VALUE_COUNT` distinct values that are quotable and not empty. */
  readonly frequencies = new Map<string, ValueFrequency>();
  /** The values that listed findings report. They count nowhere else, and are never written. */
  readonly rejectedValues = new Set<string>();
  /** The types that accept every non-empty value. */
  lexicalTypes: readonly LexicalType[] = LEXICAL_TYPES;
  nonEmptyCount = 0;
  emptyCount = 0;
  /** Whether `frequencies` has every non-empty value. */
  isExhaustive = true;
  /** Whether a listed finding reports a misspelling, which shows that the values are a closed vocabulary. */
  hasMisspelling = false;
  role: ValueRole = 'other';

  /** `documentIndex` identifies the member. All values of one member must be added consecutively. */
  addValue({ text, isQuotable, isPadded }: ObservedValue, documentIndex: number): void {
    if (text === '') {
      this.emptyCount++;
      return;
    }
    this.nonEmptyCount++;
    let frequency = isQuotable && text !== undefined ? this.frequencies.get(text) : undefined;
    if (!frequency || isPadded) {
      this.lexicalTypes = this.lexicalTypes.filter(
        (type) =>
          text !== undefined && type.accepts(text) && !(isPadded && WHITESPACE_SENSITIVE_TYPE_NAMES.has(type.name)),
      );
    }
    frequency ??= isQuotable && text !== undefined ? this.insertValue(text) : undefined;
    if (!frequency) {
      this.isExhaustive = false;
      return;
    }
    frequency.occurrenceCount++;
    if (frequency.lastDocumentIndex !== documentIndex) frequency.documentCount++;
    frequency.lastDocumentIndex = documentIndex;
  }

  /** Adds the values of `other`. A member that has a value in both samples may count twice in `documentCount`. */
  addSample(other: ValueSample): void {
    this.lexicalTypes = this.lexicalTypes.filter((type) => other.lexicalTypes.includes(type));
    this.nonEmptyCount += other.nonEmptyCount;
    this.emptyCount += other.emptyCount;
    this.isExhaustive &&= other.isExhaustive;
    this.hasMisspelling ||= other.hasMisspelling;
    if (this.role === 'other') this.role = other.role;
    for (const value of other.rejectedValues) this.rejectedValues.add(value);
    for (const [value, { occurrenceCount, documentCount, lastDocumentIndex }] of other.frequencies) {
      const frequency = this.frequencies.get(value) ?? this.insertValue(value);
      this.isExhaustive &&= frequency !== undefined;
      if (!frequency) continue;
      frequency.occurrenceCount += occurrenceCount;
      frequency.documentCount += documentCount - Number(frequency.lastDocumentIndex === lastDocumentIndex);
      frequency.lastDocumentIndex = Math.max(frequency.lastDocumentIndex, lastDocumentIndex);
    }
  }

  /** Returns the keys of `frequencies`, those in the most members first. */
  getRankedValues(): string[] {
    return [...this.frequencies]
      .sort(
        ([valueA, a], [valueB, b]) =>
          b.documentCount - a.documentCount || b.occurrenceCount - a.occurrenceCount || compareText(valueA, valueB),
      )
      .map(([value]) => value);
  }

  private insertValue(value: string): ValueFrequency | undefined {
    if (this.frequencies.size >= MAX_SAMPLED_VALUE_COUNT) return undefined;
    const frequency = { occurrenceCount: 0, documentCount: 0, lastDocumentIndex: -1 };
    this.frequencies.set(internString(value), frequency);
    return frequency;
  }
}
