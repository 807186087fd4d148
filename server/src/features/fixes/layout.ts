import type { Span } from '../../util/positions.ts';
import { skipWhitespaceBackward, tokenizeSpan, TokenKind } from '../../xml/lexer.ts';
import { XML_NAMESPACE } from '../../xml/names.ts';
import { isDirectiveComment } from '../../xml/templates.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import { findPartitionPoint, getPreviousSibling, type XmlElement } from '../../xml/tree.ts';
import type { Quote } from '../markup/escaping.ts';

/** Returns markup for a first line that is indented by `indent`; undefined if it does not start a line. */
export type MarkupBlock = (indent: string | undefined) => string;

/** A span to replace with `prefix`, then each new block preceded by `separator`, then `suffix`. */
export interface InsertionPoint extends Span {
  prefix: string;
  suffix: string;
  separator: string;
  /** Undefined if the blocks share a line with their siblings. */
  indent: string | undefined;
}

const DEFAULT_INDENT_UNIT = '  ';
const XML_SPACE = `@{${XML_NAMESPACE}}space`;
const TRAILING_COMMENT = /([ \t]*)<!--(?:(?!-->).)*-->(?=[ \t]*[\r\n])/y;
const LINE_END = /[ \t]*[\r\n]/y;
const SINGLE_LINE_BREAK = /^[ \t]*\r?\n[ \t]*$/;

/** Creates edits that follow the indentation and line ends of one text. */
export class Layout {
  readonly newline: string;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
    this.newline = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  }

  /** Returns the whitespace before `offset` on its line; undefined if anything else precedes `offset` there. */
  getIndent(offset: number): string | undefined {
    let start = offset;
    while (this.text[start - 1] === ' ' || this.text[start - 1] === '\t') start--;
    return start === 0 || this.text[start - 1] === '\n' ? this.text.slice(start, offset) : undefined;
  }

  /** Returns one level of indentation in or around `element`; undefined if its content shares a line with its tags. */
  getIndentUnit(element: XmlElement): string | undefined {
    for (let child: XmlElement | undefined = element.children[0] ?? element; child?.parent; child = child.parent) {
      const [childIndent, parentIndent] = [this.getIndent(child.start), this.getIndent(child.parent.start)];
      if (childIndent === undefined) return undefined;
      if (parentIndent !== undefined && childIndent.startsWith(parentIndent)) {
        return childIndent.slice(parentIndent.length);
      }
    }
    return DEFAULT_INDENT_UNIT;
  }

  /** Returns the quote of the first attribute of `element`, or a double quote. */
  getQuote({ attributes }: XmlElement): Quote {
    return attributes.length > 0 && this.text[attributes[0].end - 1] === "'" ? "'" : '"';
  }

  /** Returns the span of adjacent `siblings`, with the comments directly above the first and after the last. */
  getSpanWithComments(siblings: readonly XmlElement[]): Span {
    const [first, last] = [siblings[0], siblings.at(-1)!];
    if (first.parent!.hasText || this.getIndent(first.start) === undefined)
      return { start: first.start, end: last.end };
    const previous = getPreviousSibling(first);
    const gap = { start: previous ? previous.end : first.parent!.contentStart, end: first.start };
    let commentStart: number | undefined;
    for (const { kind, start, end } of tokenizeSpan(this.text, gap)) {
      if (kind === TokenKind.Whitespace && SINGLE_LINE_BREAK.test(this.text.slice(start, end))) continue;
      const isAttached =
        kind === TokenKind.Comment && this.getIndent(start) !== undefined && !isDirectiveComment(this.text, start);
      commentStart = isAttached ? (commentStart ?? start) : undefined;
    }
    return { start: commentStart ?? first.start, end: this.skipTrailingComment(last.end) };
  }

  /** Deletes `span`, and its line if nothing else is on it. */
  createDeletion({ start, end }: Span): TextEdit {
    const indent = this.getIndent(start);
    LINE_END.lastIndex = end;
    if (indent === undefined || !LINE_END.test(this.text)) return { start, end, text: '' };
    const lineStart = start - indent.length;
    return { start: Math.max(lineStart - (this.text[lineStart - 2] === '\r' ? 2 : 1), 0), end, text: '' };
  }

  /** Deletes `attribute` and the whitespace before it. */
  createAttributeDeletion({ start, end }: Span): TextEdit {
    const isFollowedByName = !/[\s/>]/.test(this.text[end] ?? '>');
    return { start: isFollowedByName ? start : skipWhitespaceBackward(this.text, start), end, text: '' };
  }

  /** Returns `span`, which holds `elements`, as a block. Lines inside text and attribute values keep their indentation. */
  extractBlock({ start, end }: Span, elements: readonly XmlElement[]): MarkupBlock {
    const source = this.text.slice(start, end);
    const oldIndent = this.getIndent(start);
    const parent = elements[0].parent!;
    if (oldIndent === undefined || hasSignificantWhitespace(parent)) return () => source;
    const verbatimSpans = elements.flatMap(findVerbatimSpans);
    return (indent = oldIndent) =>
      source.replace(/\n[ \t]*(?=\S)/g, (lineStart, index: number) => {
        const offset = start + index;
        const isVerbatim =
          verbatimSpans[findPartitionPoint(verbatimSpans, (span) => span.end <= offset)]?.start <= offset;
        return isVerbatim || !lineStart.startsWith(oldIndent, 1)
          ? lineStart
          : `\n${indent}${lineStart.slice(1 + oldIndent.length)}`;
      });
  }

  /** Returns the point in `parent` after its child `previous`, or before its first child if `previous` is undefined. */
  getChildInsertionPoint(parent: XmlElement, previous: XmlElement | undefined): InsertionPoint {
    const neighbor = previous ?? parent.children[0];
    if (neighbor) {
      const offset = this.skipTrailingComment(previous?.end ?? parent.contentStart);
      return this.createInsertionPoint({ start: offset, end: offset }, this.getIndent(neighbor.start));
    }
    const parentIndent = hasSignificantWhitespace(parent) ? undefined : this.getIndent(parent.start);
    const indentUnit = this.getIndentUnit(parent);
    const indent = parentIndent === undefined || indentUnit === undefined ? undefined : parentIndent + indentUnit;
    const endTagLine = indent === undefined ? '' : this.newline + parentIndent;
    if (parent.contentEnd === parent.end) {
      const span = { start: skipWhitespaceBackward(this.text, parent.end - '/>'.length), end: parent.end };
      const suffix = `${endTagLine}</${parent.qualifiedName}>`;
      return { ...this.createInsertionPoint(span, indent), prefix: '>', suffix };
    }
    const start = indent === undefined ? parent.contentEnd : skipWhitespaceBackward(this.text, parent.contentEnd);
    return { ...this.createInsertionPoint({ start, end: parent.contentEnd }, indent), suffix: endTagLine };
  }

  /** Returns the point after the attribute `previous`, or after the element's name if `previous` is undefined. */
  getAttributeInsertionPoint(element: XmlElement, previous: Span | undefined): InsertionPoint {
    const { start, qualifiedName, attributes } = element;
    const offset = previous?.end ?? start + '<'.length + qualifiedName.length;
    const neighbor = previous === attributes[0] ? (attributes[1] ?? previous) : (previous ?? attributes[0]);
    const point = this.createInsertionPoint({ start: offset, end: offset }, neighbor && this.getIndent(neighbor.start));
    return { ...point, separator: point.separator || ' ' };
  }

  /** Returns a point whose blocks each start a line at `indent`, or share one line if `indent` is undefined. */
  createInsertionPoint({ start, end }: Span, indent: string | undefined): InsertionPoint {
    return { start, end, prefix: '', suffix: '', separator: indent === undefined ? '' : this.newline + indent, indent };
  }

  private skipTrailingComment(offset: number): number {
    TRAILING_COMMENT.lastIndex = offset;
    const match = TRAILING_COMMENT.exec(this.text);
    return match && !isDirectiveComment(this.text, offset + match[1].length) ? offset + match[0].length : offset;
  }
}

export function createInsertion(point: InsertionPoint, blocks: readonly MarkupBlock[]): TextEdit {
  const { start, end, prefix, suffix, separator, indent } = point;
  return { start, end, text: prefix + blocks.map((block) => separator + block(indent)).join('') + suffix };
}

/** Returns whether `element` is, or is inside, an element that has text or `xml:space`. */
export function hasSignificantWhitespace(element: XmlElement | undefined): boolean {
  return element !== undefined && (preservesWhitespace(element) || hasSignificantWhitespace(element.parent));
}

function preservesWhitespace({ hasText, attributes }: XmlElement): boolean {
  return hasText || attributes.some(({ name }) => name === XML_SPACE);
}

/** Returns the spans in `element` whose whitespace is data, in document order. */
function findVerbatimSpans(element: XmlElement): Span[] {
  const contentSpans =
    preservesWhitespace(element) || element.hasSimpleContent
      ? [{ start: element.contentStart, end: element.contentEnd }]
      : element.children.flatMap(findVerbatimSpans);
  return [...element.attributes, ...contentSpans];
}
