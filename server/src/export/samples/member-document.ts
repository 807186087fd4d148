import { decodeHTMLStrict } from 'entities/decode';
import { Summarizer } from '../../summary/summarize.ts';
import { parseFieldKey } from '../../summary/value-fields.ts';
import { ValueReader } from '../../summary/value-summary.ts';
import type { Name } from '../../xml/names.ts';
import { parseDocument } from '../../xml/parser.ts';
import { EntityTable, hasEntityReference } from '../../xml/references.ts';
import type { XmlAttribute, XmlDocument, XmlElement } from '../../xml/tree.ts';
import { decodeValue } from '../../xml/values.ts';
import type { ObservedValue } from './value-sample.ts';

const NON_CHARACTER_DATA = /<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>/gs;
const CONTENT_PART = /<!--.*?-->|<\?.*?\?>|<!\[CDATA\[(.*?)\]\]>|([^<]+)/gs;
const NAMED_REFERENCE = /&[^\s#&;<]+;/g;

/** A parsed member, with its values as a validator sees them. */
export class MemberDocument {
  readonly document: XmlDocument;
  /** The text before the root element. */
  readonly prolog: string;
  private readonly entities: EntityTable;
  /** For each attribute name, or '' for text, the offsets of the elements whose value the value summary retains. */
  private readonly quotableOffsets = new Map<Name, Set<number>>();

  constructor(text: string) {
    this.document = parseDocument(text);
    this.prolog = text.slice(0, this.document.roots[0]?.start);
    this.entities = new EntityTable(this.prolog);
    const reader = new ValueReader(new Summarizer().summarizeDocument(this.document).values);
    reader.fields.forEach((field, fieldIndex) => {
      const { attribute } = parseFieldKey(field);
      const offsets = this.quotableOffsets.get(attribute) ?? new Set();
      this.quotableOffsets.set(attribute, offsets);
      for (let index = reader.getFirstIndex(fieldIndex); index < reader.getEndIndex(fieldIndex); index++)
        if (!reader.isOpaque(index)) offsets.add(reader.getElementStart(index));
    });
  }

  /** Whether the text has one root element and no error that makes its tree unreliable. */
  get isWellFormed(): boolean {
    return !this.document.parseError && this.document.roots.length === 1;
  }

  getAttributeValue(element: XmlElement, { name, valueStart, end }: XmlAttribute): ObservedValue {
    return this.createValue(decodeValue(this.document.text.slice(valueStart, end - 1)), element, name);
  }

  /** `element` must have no children. */
  getTextValue(element: XmlElement): ObservedValue {
    const content = this.document.text.slice(element.contentStart, element.contentEnd);
    if (element.hasSimpleContent) return this.createValue(decodeValue(content), element, '');
    const parts = Array.from(
      content.matchAll(CONTENT_PART),
      ([, cdata, raw = '']): string | undefined => cdata ?? decodeValue(raw),
    );
    return this.createValue(parts.includes(undefined) ? undefined : parts.join(''), element, '');
  }

  /**
   * Returns whether the content of `element` before the child at `childIndex` refers to an entity that may expand to
   * elements. An internal entity without markup does not, nor does one that is named like an HTML character.
   */
  hasMarkupEntityBefore(element: XmlElement, childIndex: number): boolean {
    if (!element.hasUnexpandedContent) return false;
    const { children, contentStart, contentEnd } = element;
    const gap = this.document.text.slice(
      children[childIndex - 1]?.end ?? contentStart,
      children[childIndex]?.start ?? contentEnd,
    );
    if (!hasEntityReference(gap)) return false;
    return gap
      .replace(NON_CHARACTER_DATA, '')
      .matchAll(NAMED_REFERENCE)
      .some(([reference]) => !this.isTextEntity(reference));
  }

  private isTextEntity(reference: string): boolean {
    const expansion = this.entities.expandReferences(reference);
    if (expansion !== undefined) return !hasEntityReference(reference) || !expansion.includes('<');
    return decodeHTMLStrict(reference) !== reference && !this.prolog.includes(` ${reference.slice(1, -1)} `);
  }

  private createValue(decoded: string | undefined, element: XmlElement, attributeName: Name): ObservedValue {
    const text = decoded?.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
    return {
      text,
      isQuotable: this.quotableOffsets.get(attributeName)?.has(element.start) ?? false,
      isPadded: text !== decoded,
    };
  }
}
