/** Spans and decoding of attribute values and character data. */
import { decodeXML } from 'entities/decode';
import type { Span } from '../util/positions.ts';
import { skipWhitespace, skipWhitespaceBackward, tokenizeSpan, TokenKind } from './lexer.ts';
import { hasEntityReference } from './references.ts';
import type { XmlAttribute, XmlElement } from './tree.ts';

const TEMPLATE_DELIMITER = /\{[{%#]|<[%#?]/;
const SPECIAL_CHARACTER = /[&{<]/;

/** Returns the span between the quotes of `attribute`. */
export function getAttributeValueSpan({ valueStart, end }: XmlAttribute): Span {
  return { start: valueStart, end: end - 1 };
}

/** Returns the content of `element` without surrounding whitespace; undefined unless `element.hasSimpleContent`. */
export function getTextValueSpan(text: string, element: XmlElement): Span | undefined {
  return element.hasSimpleContent ? trimSpan(text, element.contentStart, element.contentEnd) : undefined;
}

/** Returns the runs of character data and the CDATA sections directly in `element`, without surrounding whitespace. */
export function findTextSpans(text: string, element: XmlElement): Span[] {
  if (!element.hasText) return [];
  const { children, contentStart, contentEnd } = element;
  const gaps = Array.from({ length: children.length + 1 }, (_, index) =>
    trimSpan(text, children[index - 1]?.end ?? contentStart, children[index]?.start ?? contentEnd),
  );
  return gaps
    .filter(({ start, end }) => start < end)
    .flatMap((gap) => [...tokenizeSpan(text, gap)])
    .filter(({ kind }) => kind === TokenKind.Text || kind === TokenKind.Cdata)
    .map(({ start, end }) => trimSpan(text, start, end));
}

/**
 * Resolves the character references and predefined entities in `rawValue`. Returns undefined if the value is unknown,
 * because `rawValue` has another entity reference or a template tag.
 */
export function decodeValue(rawValue: string): string | undefined {
  if (!SPECIAL_CHARACTER.test(rawValue)) return rawValue;
  return TEMPLATE_DELIMITER.test(rawValue) || hasEntityReference(rawValue) ? undefined : decodeXML(rawValue);
}

/** Returns the span from `start` to `end` without its leading and trailing whitespace. */
export function trimSpan(text: string, start: number, end: number): Span {
  const trimmedStart = Math.min(skipWhitespace(text, start), end);
  return { start: trimmedStart, end: Math.max(skipWhitespaceBackward(text, end), trimmedStart) };
}
