import { WILDCARD, type ClusterModel } from '../clustering/types.ts';
import type { MarkupElement } from '../features/markup/markup-tree.ts';
import { MarkupWriter } from '../features/markup/markup-writer.ts';
import { getUndeclaredPrefix } from '../features/markup/prefix-allocator.ts';
import type { RepresentativeNode } from '../trees/flat-tree.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../xml/names.ts';
import { hasEntityReference } from '../xml/references.ts';
import { toNcName, XMLNS_NAMESPACE } from './name-syntax.ts';

/** Stands for `WILDCARD`, which is not an XML name. */
const WILDCARD_ELEMENT_NAME = '_any';
/** The document element of a representative that has several roots. */
const FOREST_ELEMENT_NAME = '_forest';
/** Followed by a prefix that the members use without declaring it. */
const UNDECLARED_NAMESPACE_STEM = 'urn:undeclared:';

/**
 * Returns `representative` as a namespace-well-formed document with empty attributes, for display. `createTemplate`
 * returns a document to edit.
 */
export function writeRepresentativeXml({
  representative,
  prefixes,
}: Pick<ClusterModel, 'representative' | 'prefixes'>): string {
  const preferredPrefixes = new Map(Array.from(prefixes, ([namespace, prefix]) => [namespace, toNcName(prefix)]));

  function toWritableName(name: Name): Name {
    const undeclaredPrefix = getUndeclaredPrefix(name);
    let namespace = getNamespace(name);
    let localName = name === WILDCARD ? WILDCARD_ELEMENT_NAME : getLocalName(name);
    if (undeclaredPrefix !== undefined) {
      localName = localName.slice(undeclaredPrefix.length + 1);
      namespace = UNDECLARED_NAMESPACE_STEM + toNcName(undeclaredPrefix);
      preferredPrefixes.set(namespace, toNcName(undeclaredPrefix));
    } else if (namespace === XMLNS_NAMESPACE) {
      namespace = `${UNDECLARED_NAMESPACE_STEM}xmlns`;
    } else if (hasEntityReference(namespace)) {
      namespace = namespace.replaceAll('&', '%26');
    }
    return `${isAttribute(name) ? '@' : ''}${namespace && `{${namespace}}`}${toNcName(localName)}`;
  }

  function toMarkupElement({ name, children }: RepresentativeNode): MarkupElement {
    const attributeNames = children
      .filter((child) => isAttribute(child.name))
      .map((child) => toWritableName(child.name));
    return {
      name: toWritableName(name),
      attributes: Array.from(new Set(attributeNames), (attributeName) => ({ name: attributeName, value: '' })),
      children: children.filter((child) => !isAttribute(child.name)).map(toMarkupElement),
    };
  }

  const root = toMarkupElement(
    representative.length === 1 ? representative[0] : { name: FOREST_ELEMENT_NAME, children: representative },
  );
  return `${new MarkupWriter({ format: 'text', preferredPrefixes }).writeElement(root)!}\n`;
}
