import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import { parseDocument } from '../../server/src/xml/parser.ts';
import type { XmlElement } from '../../server/src/xml/tree.ts';

const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';

export type NameTree = [name: string, attributeNames: string[], children: NameTree[]];

/** Returns the expanded names that XRep's parser finds in `text`. */
export function parseNames(text: string): NameTree[] {
  const toNameTree = ({ name, attributes, children }: XmlElement): NameTree => [
    name,
    attributes.map((attribute) => attribute.name),
    children.map(toNameTree),
  ];
  return parseDocument(text).roots.map(toNameTree);
}

/** Returns the expanded names that xmldom finds in `text`. Throws on a fatal error. */
export function parseNamesWithXmldom(text: string): NameTree[] {
  const getName = ({ namespaceURI, localName }: Node): string => (namespaceURI ? `{${namespaceURI}}` : '') + localName;
  const toNameTrees = (parent: Node): NameTree[] =>
    [...parent.childNodes]
      .filter((node): node is Element => node.nodeType === node.ELEMENT_NODE)
      .map((element) => [
        getName(element),
        [...element.attributes]
          .filter(({ namespaceURI }) => namespaceURI !== XMLNS_NAMESPACE)
          .map((attribute) => `@${getName(attribute)}`),
        toNameTrees(element),
      ]);
  return toNameTrees(new DOMParser({ onError() {} }).parseFromString(text, 'text/xml'));
}
