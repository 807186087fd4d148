import { isInsideReference } from '../../xml/references.ts';
import { isElement } from '../../xml/spans.ts';
import { decodeValue, getAttributeValueSpan } from '../../xml/values.ts';
import { escapeXmlValue, type Quote } from '../markup/escaping.ts';
import type { FixContext, FixPlan } from './fix-context.ts';

/**
 * Replaces `context.span` with the escaped `value`. Returns undefined if the span is outside an attribute value or
 * simple content, contains an entity reference or a template tag, or splits a reference.
 */
export function planValueReplacement(value: string, { text, span, node }: FixContext): FixPlan | undefined {
  if (isElement(node) && !node.hasSimpleContent) return undefined;
  const valueSpan = isElement(node) ? { start: node.contentStart, end: node.contentEnd } : getAttributeValueSpan(node);
  if (span.start < valueSpan.start || span.end > valueSpan.end) return undefined;
  const splitsReference = [span.start, span.end].some((offset) => isInsideReference(text, offset));
  if (splitsReference || decodeValue(text.slice(span.start, span.end)) === undefined) return undefined;
  const quote = isElement(node) ? undefined : (text[valueSpan.end] as Quote);
  const edits = [{ start: span.start, end: span.end, text: escapeXmlValue(value, quote) }];
  return { title: `Change to "${value}"`, edits, canBeSafe: true };
}
