import { isAttribute, type Name } from '../xml/names.ts';
import type { XmlElement } from '../xml/tree.ts';

/** The parent name of a root element. It also names the document node, whose child is the root. */
export const DOCUMENT: Name = '';

/** The local structure of an element. Statistics and rules work on signatures, which are far fewer than elements. */
export interface ElementSignature {
  /** Equal for equal signatures, across interners and threads. */
  key: string;
  parent: Name;
  name: Name;
  /** The distinct attribute names, then the distinct child names, in order of first occurrence. */
  items: Name[];
  /** The child names that occur more than once. */
  repeated: Name[];
  hasText: boolean;
  hasUnexpandedContent: boolean;
}

export interface SignatureCounts {
  signatures: ElementSignature[];
  /** The number of elements with the signature at the same index. */
  signatureCounts: number[];
}

export function getChildNames(signature: ElementSignature): Name[] {
  return signature.items.filter((name) => !isAttribute(name));
}

/** Returns the signature under which a summary counts `element`. */
export function computeSignature(element: XmlElement): ElementSignature {
  const names = [
    element.parent?.name ?? DOCUMENT,
    element.name,
    ...new Set(element.attributes.map(({ name }) => name)),
  ];
  const childCounts = new Map<Name, number>();
  for (const { name } of element.children) {
    const previousCount = childCounts.get(name) ?? 0;
    childCounts.set(name, previousCount + 1);
    if (previousCount < 2) names.push(name);
  }
  return createSignature(names, element.hasText, element.hasUnexpandedContent);
}

/** @param names The parent name, the element name, and the item names; a repeated child is listed twice. */
export function createSignature(names: Name[], hasText: boolean, hasUnexpandedContent: boolean): ElementSignature {
  const allItems = names.slice(2);
  const distinctItems = new Set(allItems);
  const hasRepeats = distinctItems.size < allItems.length;
  return {
    key: `${Number(hasText)} ${Number(hasUnexpandedContent)} ${names.join(' ')}`,
    parent: names[0],
    name: names[1],
    items: hasRepeats ? [...distinctItems] : allItems,
    repeated: hasRepeats ? allItems.filter((name) => !distinctItems.delete(name)) : [],
    hasText,
    hasUnexpandedContent,
  };
}

/** Returns the signature of a document node with the root element `root`. */
export function createDocumentSignature(root: Name): ElementSignature {
  return {
    key: root,
    parent: DOCUMENT,
    name: DOCUMENT,
    items: [root],
    repeated: [],
    hasText: false,
    hasUnexpandedContent: false,
  };
}
