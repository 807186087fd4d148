/** Edits of namespace declarations. */
import type { Span } from '../../util/positions.ts';
import { Lexer } from '../../xml/lexer.ts';
import { getNameSpan } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { MarkupWriter } from '../markup/markup-writer.ts';
import type { NamespaceDeclaration } from '../markup/prefix-allocator.ts';
import type { FixContext } from './fix-context.ts';

/** Returns `declaration` as an attribute for the start tag of `element`, with a leading space. */
export function formatDeclaration(
  declaration: NamespaceDeclaration,
  element: XmlElement,
  { layout, preferredPrefixes }: FixContext,
): string {
  const writer = new MarkupWriter({ format: 'text', preferredPrefixes, quote: layout.getQuote(element) });
  return ` ${writer.writeDeclaration(declaration)}`;
}

/** Adds `declaration` to the start tag of `element`, which must not declare that prefix. */
export function createDeclarationInsertion(
  declaration: NamespaceDeclaration,
  element: XmlElement,
  context: FixContext,
): TextEdit {
  const { end } = getNameSpan(element);
  return { start: end, end, text: formatDeclaration(declaration, element, context) };
}

/** Returns the span of the attribute that declares `prefix` in the start tag of `element`, and its value's start. */
export function findDeclaration(
  text: string,
  element: XmlElement,
  prefix: string,
): (Span & { valueStart: number }) | undefined {
  const attributeName = prefix ? `xmlns:${prefix}` : 'xmlns';
  const startTag = text.slice(element.start, element.contentStart);
  if (!startTag.includes(attributeName)) return undefined;
  const lexer = new Lexer(startTag);
  lexer.readToken();
  const token = lexer.attributes.find(
    ({ start, nameEnd, isTerminated }) => isTerminated && startTag.slice(start, nameEnd) === attributeName,
  );
  const offset = element.start;
  return token && { start: offset + token.start, valueStart: offset + token.valueStart, end: offset + token.end };
}
