import type { Span } from '../util/positions.ts';
import { XmlElement, type XmlAttribute } from './tree.ts';

export type XmlNode = XmlElement | XmlAttribute;

export function isElement(node: XmlNode): node is XmlElement {
  return node instanceof XmlElement;
}

/** Returns the span of the attribute's name, or of the name in the element's start tag. */
export function getNameSpan(node: XmlNode): Span {
  const start = node.start + (isElement(node) ? '<'.length : 0);
  return { start, end: start + node.qualifiedName.length };
}

/** Returns the span of the name in the element's end tag; undefined if it has no end tag. */
export function getEndNameSpan({ contentEnd, end, qualifiedName }: XmlElement): Span | undefined {
  const start = contentEnd + '</'.length;
  return contentEnd < end ? { start, end: start + qualifiedName.length } : undefined;
}
