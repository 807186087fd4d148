import { parseDocument } from '../../../server/src/xml/parser.ts';
import { getEndNameSpan, getNameSpan, isElement, type XmlNode } from '../../../server/src/xml/spans.ts';
import { walkElements } from '../../../server/src/xml/tree.ts';

export type NodeKind = 'element' | 'attribute';

/** Returns the first node of `kind` for each pair of owner name and name in `text`. */
export function listDistinctNodes(text: string, kind: NodeKind): XmlNode[] {
  const nodes = new Map<string, XmlNode>();
  walkElements(parseDocument(text).roots, {
    open(element) {
      const owner = kind === 'element' ? element.parent : element;
      for (const node of kind === 'element' ? [element] : element.attributes)
        nodes.getOrInsert(`${owner?.name} ${node.name}`, node);
    },
    close() {},
  });
  return [...nodes.values()];
}

/** Returns `text` with a letter appended to the name of `node`. */
export function misspellName(text: string, node: XmlNode): string {
  const endNameSpan = isElement(node) ? getEndNameSpan(node) : undefined;
  const offsets = endNameSpan ? [endNameSpan.end, getNameSpan(node).end] : [getNameSpan(node).end];
  return offsets.reduce((edited, offset) => `${edited.slice(0, offset)}q${edited.slice(offset)}`, text);
}
