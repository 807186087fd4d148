import type { DocumentSummary } from '../summary/document-summary.ts';
import type { Name } from '../xml/names.ts';

/** A tree or a forest as parallel arrays. A parent precedes its children, and the parent of a root is -1. */
export interface FlatTree {
  names: Name[];
  parents: number[];
}

/** The distinct paths of one or more documents, with their occurrence counts. */
export type PathSummary = Pick<DocumentSummary, 'names' | 'parents' | 'repeats' | 'counts'>;

/** A node of a representative: an element or, under the `paths` distance, an attribute. */
export interface RepresentativeNode {
  name: Name;
  children: RepresentativeNode[];
}

/** Returns the tree of all elements of a document, in document order. */
export function buildElementTree({ names, parents, elements }: DocumentSummary): FlatTree {
  if (!elements)
    throw new Error('buildElementTree: summary.elements is undefined; summarize the document with keepElements: true.');
  const lastElementByPath = new Array<number>(names.length);
  const tree: FlatTree = { names: [], parents: [] };
  elements.forEach((path, element) => {
    tree.names.push(names[path]);
    tree.parents.push(parents[path] < 0 ? -1 : lastElementByPath[parents[path]]);
    lastElementByPath[path] = element;
  });
  return tree;
}

/** Returns `tree` with its nodes numbered in breadth-first order, as in the paper. */
export function toLevelOrder(tree: FlatTree): FlatTree {
  return selectNodes(tree, listSubtree(groupChildren(tree), -1).slice(1));
}

/** Returns the children of each non-leaf node. The roots are the children of -1. */
export function groupChildren({ parents }: FlatTree): Map<number, number[]> {
  return Map.groupBy(parents.keys(), (node) => parents[node]);
}

/** Returns `root` and its descendants in breadth-first order. */
export function listSubtree(childrenByNode: Map<number, number[]>, root: number): number[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenByNode.get(node) ?? []) nodes.push(child);
  return nodes;
}

/** Returns the tree of `nodes`, in that order. Each node must follow its parent. */
export function selectNodes({ names, parents }: FlatTree, nodes: number[]): FlatTree {
  const indexByNode = new Map<number, number>();
  nodes.forEach((node, index) => indexByNode.set(node, index));
  return {
    names: nodes.map((node) => names[node]),
    parents: nodes.map((node) => indexByNode.get(parents[node]) ?? -1),
  };
}

/** Returns the root of each node. */
export function computeRoots({ parents }: FlatTree): number[] {
  const roots: number[] = [];
  parents.forEach((parent, node) => roots.push(parent < 0 ? node : roots[parent]));
  return roots;
}

/** Returns the depth of each node, which is 0 for a root. */
export function computeDepths({ parents }: FlatTree): number[] {
  const depths: number[] = [];
  for (const parent of parents) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return depths;
}

/** Returns the number of children of each node. */
export function countChildren({ parents }: FlatTree): Int32Array {
  const counts = new Int32Array(parents.length);
  for (const parent of parents) if (parent >= 0) counts[parent]++;
  return counts;
}

/** Returns the names from the root down to `node`. */
export function getNodePath({ names, parents }: FlatTree, node: number): Name[] {
  const path: Name[] = [];
  for (let ancestor = node; ancestor >= 0; ancestor = parents[ancestor]) path.push(names[ancestor]);
  return path.reverse();
}

export function toNestedTree({ names, parents }: FlatTree): RepresentativeNode[] {
  const roots: RepresentativeNode[] = [];
  const nodes = names.map((name): RepresentativeNode => ({ name, children: [] }));
  nodes.forEach((node, index) => (parents[index] < 0 ? roots : nodes[parents[index]].children).push(node));
  return roots;
}

/** Returns the forest of `roots` with its nodes numbered in depth-first order. */
export function toFlatTree(roots: RepresentativeNode[]): FlatTree {
  const tree: FlatTree = { names: [], parents: [] };
  const appendNodes = (nodes: RepresentativeNode[], parent: number): void => {
    for (const { name, children } of nodes) {
      tree.parents.push(parent);
      appendNodes(children, tree.names.push(name) - 1);
    }
  };
  appendNodes(roots, -1);
  return tree;
}
