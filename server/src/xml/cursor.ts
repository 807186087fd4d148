import type { Span } from '../util/positions.ts';
import { Lexer, skipWhitespace, skipWhitespaceBackward, TokenKind, type AttributeToken } from './lexer.ts';

/** What is being typed at an offset. */
export interface CursorLocation {
  kind: 'element-name' | 'attribute-name' | 'attribute-value' | 'text';
  /** The name or value, including its part after the cursor. It may be empty. */
  span: Span;
  /** For a name: whether the rest of the tag or attribute exists, so that only the name is to be replaced. */
  isNameOnly: boolean;
  /** Offset of the `<` of the tag that contains the cursor. For `text`, the start of the character data. */
  tagStart: number;
  /**
   * The text with the incomplete markup at the cursor removed or terminated, so that it hides no sibling. Offsets
   * before the cursor are unchanged. It is the original text if nothing is incomplete.
   */
  repairedText: string;
}

/** Returns undefined in a comment, CDATA section, processing instruction, DOCTYPE or end tag. */
export function locateCursor(text: string, offset: number): CursorLocation | undefined {
  const lexer = new Lexer(text);
  let kind: TokenKind;
  do kind = lexer.readToken();
  while (lexer.end < offset && kind !== TokenKind.EndOfText);

  if (kind === TokenKind.LessThan && offset === lexer.end) return locateElementName(text, lexer.start, offset, false);
  if (kind === TokenKind.Text || kind === TokenKind.Whitespace) return locateText(text, lexer, offset);
  if (offset === lexer.end && lexer.isTerminated) {
    const nextKind = lexer.readToken();
    const isCharacterData = nextKind === TokenKind.Text || nextKind === TokenKind.Whitespace;
    return locateText(text, isCharacterData ? lexer : { start: offset, end: offset }, offset);
  }
  return kind === TokenKind.StartTag && offset > lexer.start ? locateInStartTag(text, lexer, offset) : undefined;
}

function locateText(text: string, { start, end }: Span, offset: number): CursorLocation {
  const span = {
    start: Math.min(skipWhitespace(text, start), offset),
    end: Math.max(skipWhitespaceBackward(text, end), offset),
  };
  return { kind: 'text', span, isNameOnly: false, tagStart: start, repairedText: text };
}

function locateInStartTag(text: string, tag: Lexer, offset: number): CursorLocation | undefined {
  const attributes = tag.attributes.slice(0, tag.attributeCount);
  /** Returns whether the tag is complete from `start` on. */
  const isCompleteFrom = (start: number): boolean =>
    tag.isTerminated && attributes.every((attribute) => attribute.start < start || attribute.isTerminated);
  if (offset <= tag.nameEnd) return locateElementName(text, tag.start, tag.nameEnd, isCompleteFrom(tag.nameEnd));

  const attribute = attributes.findLast(({ start }) => start < offset);
  if (attributes.some((other) => other.start < (attribute?.start ?? 0) && !other.isTerminated)) return undefined;
  if (attribute && offset <= attribute.nameEnd) {
    // `name |next=""` lexes as two attributes, so a token that extends past its name has a `=`.
    const isNameOnly = attribute.end > attribute.nameEnd;
    const span = { start: attribute.start, end: attribute.nameEnd };
    const isTagComplete = isCompleteFrom(attribute.end);
    const repairedText =
      attribute.isTerminated && isTagComplete ? text : replaceSpan(text, attribute, isTagComplete ? '' : '/>');
    return { kind: 'attribute-name', span, isNameOnly, tagStart: tag.start, repairedText };
  }
  if (attribute && offset <= attribute.end - (attribute.isTerminated ? 1 : 0)) {
    return locateAttributeValue(text, tag, attribute, offset);
  }
  const isAfterWhitespace = skipWhitespaceBackward(text, offset) < offset;
  if (!isAfterWhitespace || attribute?.isTerminated === false) return undefined;
  const span = { start: offset, end: offset };
  const repairedText = isCompleteFrom(offset) ? text : replaceSpan(text, span, '/>');
  return { kind: 'attribute-name', span, isNameOnly: false, tagStart: tag.start, repairedText };
}

/** A complete tag stays in `repairedText`, because it may have an end tag. */
function locateElementName(text: string, tagStart: number, nameEnd: number, isNameOnly: boolean): CursorLocation {
  const repairedText = isNameOnly ? text : replaceSpan(text, { start: tagStart, end: nameEnd }, '');
  return { kind: 'element-name', span: { start: tagStart + 1, end: nameEnd }, isNameOnly, tagStart, repairedText };
}

function locateAttributeValue(
  text: string,
  tag: Lexer,
  { valueStart, end, isTerminated, lessThanOffset }: AttributeToken,
  offset: number,
): CursorLocation | undefined {
  if (valueStart < 0 || offset < valueStart) return undefined;
  const hasClosingQuote = isTerminated && (lessThanOffset < 0 || lessThanOffset < offset);
  const span = { start: valueStart, end: hasClosingQuote ? end - 1 : offset };
  let repairedText = text;
  if (!hasClosingQuote) {
    const terminator = /^\s*\/?>/.test(text.slice(offset, end)) ? '' : '/>';
    repairedText = replaceSpan(text, { start: offset, end: offset }, text[valueStart - 1] + terminator);
  } else if (!tag.isTerminated) {
    repairedText = replaceSpan(text, { start: end, end }, '/>');
  }
  return { kind: 'attribute-value', span, isNameOnly: false, tagStart: tag.start, repairedText };
}

/** Pads `replacement` with spaces to the length of the span. */
function replaceSpan(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement.padEnd(end - start) + text.slice(end);
}
