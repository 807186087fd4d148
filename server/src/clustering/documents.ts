import type { IndexedDocument } from '../summary/indexed-document.ts';
import { compareText, type Name } from '../xml/names.ts';

export function compareByPath(a: IndexedDocument, b: IndexedDocument): number {
  return compareText(a.path, b.path);
}

/** Sorts `lists` in place by descending length, and then by the path of the first document. */
export function sortBySize<D extends IndexedDocument>(lists: D[][]): D[][] {
  return lists.sort((a, b) => b.length - a.length || compareByPath(a[0], b[0]));
}

/** Returns the name of the document's first root, or the empty string if it has no element. */
export function getRootName({ summary }: IndexedDocument): Name {
  return summary.names[0] ?? '';
}

/** Replaces the numbers in the namespace of `name` by 0, so that all versions of a vocabulary have the same names. */
export function removeNamespaceVersion(name: Name): Name {
  const end = name.lastIndexOf('}');
  return end < 0 ? name : name.slice(0, end).replace(/\d+/g, '0') + name.slice(end);
}

/** Groups `documents` by their version-independent root name. The keys are in ascending order. */
export function partitionByRootName<D extends IndexedDocument>(documents: D[]): Map<Name, D[]> {
  const keyByRoot = new Map<Name, Name>();
  const partitions = Map.groupBy(documents, (document) => {
    const root = getRootName(document);
    let key = keyByRoot.get(root);
    if (key === undefined) keyByRoot.set(root, (key = removeNamespaceVersion(root)));
    return key;
  });
  return new Map([...partitions].sort(([a], [b]) => compareText(a, b)));
}
