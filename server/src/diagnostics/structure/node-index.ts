import { getOrInsertComputed } from '../../util/collections.ts';
import { skipWhitespace } from '../../xml/lexer.ts';
import type { Name } from '../../xml/names.ts';
import { isElement, type XmlNode } from '../../xml/spans.ts';
import { findLastIndexBefore, type XmlAttribute, type XmlElement } from '../../xml/tree.ts';

/** Lookups in one syntax tree, which keep the time to locate many violations in one element linear. */
export class NodeIndex {
  readonly text: string;
  private readonly nodesByParent = new Map<XmlElement, Map<Name, XmlNode[]>>();

  constructor(text: string) {
    this.text = text;
  }

  /** Returns the attributes or children of `parent` that are named `name`, in document order. */
  getNodes(parent: XmlElement, name: Name): readonly XmlNode[] {
    const groupNodes = (): Map<Name, XmlNode[]> =>
      Map.groupBy([...parent.attributes, ...parent.children], (node: XmlAttribute | XmlElement) => node.name);
    return getOrInsertComputed(this.nodesByParent, parent, groupNodes).get(name) ?? [];
  }

  /** `name` must be an element name. */
  getChildren(parent: XmlElement, name: Name): readonly XmlElement[] {
    return this.getNodes(parent, name) as XmlElement[];
  }

  /** Returns whether `node` is an element that character data follows. */
  isInline(node: XmlNode): boolean {
    return isElement(node) && this.text[skipWhitespace(this.text, node.end)] !== '<';
  }

  hasNode(parent: XmlElement, name: Name): boolean {
    return this.getNodes(parent, name).length > 0;
  }
}

/** Returns the sibling that is `offset` positions after `element`. */
export function getSibling(element: XmlElement, offset: number): XmlElement | undefined {
  const siblings = element.parent?.children ?? [];
  return siblings[findLastIndexBefore(siblings, element.start) + 1 + offset];
}
