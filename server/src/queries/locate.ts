import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import { generalizeName } from '../clustering/wildcards.ts';
import type { NodeReference, Range } from '../protocol/index.ts';
import { PathTable } from '../trees/path-table.ts';
import { toRanges } from '../util/positions.ts';
import { parseDocument } from '../xml/parser.ts';
import { getNameSpan, isElement, type XmlNode } from '../xml/spans.ts';
import type { XmlDocument, XmlElement } from '../xml/tree.ts';
import { decodeValue, getAttributeValueSpan, getTextValueSpan } from '../xml/values.ts';
import { findNode, getNodeIds, getValueSelector } from './node-ids.ts';

/**
 * Returns the range of the name of the first occurrence of `target` in `file`.
 * @param text The current text, if the file is open.
 */
export function locateTarget(
  { snapshot }: QueryContext,
  { file, text, target }: { file: string; text?: string; target: NodeReference | { name: string } },
): Range | null {
  const document = parseDocument(text ?? snapshot.readText(file));
  let occurrence: XmlNode | undefined;
  if ('name' in target) {
    occurrence = iterateNodes(document.roots).find(([{ name }]) => name === target.name)?.[0];
  } else {
    const cluster = snapshot.model.findCluster(target.clusterId)?.cluster;
    occurrence = cluster && (findValue(cluster, target, document) ?? findPath(cluster, target.nodeId, document));
  }
  return occurrence ? toRanges(document.text, [getNameSpan(occurrence)])[0] : null;
}

/** Returns the first occurrence of the path `nodeId`, or else that of its nearest ancestor that `document` has. */
function findPath(cluster: FileCluster, nodeId: string, document: XmlDocument): XmlNode | undefined {
  const paths = new PathTable();
  const pathByElement = new Map<XmlNode | undefined, number>();
  const firstOccurrences: XmlNode[] = [];
  for (const [node, parent] of iterateNodes(document.roots)) {
    const parentPath = pathByElement.get(parent) ?? -1;
    const path = paths.add(parentPath, generalizeName(cluster.model, paths.names[parentPath] ?? '', node.name));
    pathByElement.set(node, path);
    firstOccurrences[path] ??= node;
  }

  const occurrenceById = new Map(getNodeIds(paths).map((id, path) => [id, firstOccurrences[path]]));
  const tree = cluster.getMergeTree();
  let occurrence = occurrenceById.get(nodeId);
  for (let node = findNode(cluster, nodeId) ?? -1; node >= 0 && !occurrence; node = tree.parents[node])
    occurrence = occurrenceById.get(getNodeIds(tree)[node]);
  return occurrence;
}

function findValue(cluster: FileCluster, { nodeId, value }: NodeReference, document: XmlDocument): XmlNode | undefined {
  const treeNode = value === undefined ? undefined : findNode(cluster, nodeId);
  if (treeNode === undefined) return undefined;
  const { owner, name } = getValueSelector(cluster.getMergeTree(), treeNode);
  return iterateNodes(document.roots).find(([node, parent]) => {
    if (node.name !== name || (parent?.name ?? '') !== owner) return false;
    const span = isElement(node) ? getTextValueSpan(document.text, node) : getAttributeValueSpan(node);
    return span !== undefined && decodeValue(document.text.slice(span.start, span.end))?.trim() === value;
  })?.[0];
}

/** Yields the elements and attributes under `roots` in document order, each with its parent element. */
function* iterateNodes(roots: XmlElement[]): Generator<[node: XmlNode, parent: XmlElement | undefined]> {
  const stack = roots.toReversed();
  for (let element = stack.pop(); element; element = stack.pop()) {
    yield [element, element.parent];
    for (const attribute of element.attributes) yield [attribute, element];
    for (const child of element.children.toReversed()) stack.push(child);
  }
}
