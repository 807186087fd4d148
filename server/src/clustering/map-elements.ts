import type { MergeTree } from '../trees/merge-tree.ts';
import { hashPair } from '../trees/structural-hash.ts';
import {
  createKeyTest,
  EMPTY_CONTENT,
  type ChildNameUsage,
  type KeyLikeParameters,
} from '../vocabulary/key-like-names.ts';
import { isAttribute, type Name } from '../xml/names.ts';
import { WILDCARD, type Wildcards } from './types.ts';
import { generalizeName } from './wildcards.ts';

/** Each round can detect map-like elements beneath the keys that the previous round found. */
const MAX_ROUND_COUNT = 4;

/** The name ids of the parent of the roots and of `WILDCARD`. */
const DOCUMENT_ID = 0;
const WILDCARD_ID = 1;

/** Finds the elements of `tree` whose child names are keys. */
export function detectMapElements(tree: MergeTree, parameters: KeyLikeParameters): Wildcards {
  const wildcards: Wildcards = { fixedChildNamesByParent: new Map() };
  if (tree.memberCount < 2) return wildcards;
  const detector = new MapElementDetector(tree, parameters);
  let generalizedNames = tree.names;
  for (let round = 0; round < MAX_ROUND_COUNT; round++) {
    const fixedChildNamesByParent = detector.findFixedChildNames(generalizedNames);
    if (fixedChildNamesByParent.size === 0) break;
    wildcards.fixedChildNamesByParent = fixedChildNamesByParent;
    const previousNames = generalizedNames;
    generalizedNames = generalizeNodeNames(wildcards, tree);
    if (generalizedNames.every((name, node) => name === previousNames[node])) break;
  }
  if (wildcards.fixedChildNamesByParent.has(WILDCARD))
    wildcards.vocabulary = new Set(generalizedNames.filter((name) => !isAttribute(name)));
  return wildcards;
}

function generalizeNodeNames(wildcards: Wildcards, { names, parents }: MergeTree): Name[] {
  const cluster = { wildcards };
  const generalizedNames: Name[] = [];
  names.forEach((name, node) =>
    generalizedNames.push(generalizeName(cluster, parents[node] < 0 ? '' : generalizedNames[parents[node]], name)),
  );
  return generalizedNames;
}

/** Interns the names once for all rounds, since a tree of keys has about as many names as nodes. */
class MapElementDetector {
  private readonly tree: MergeTree;
  private readonly parameters: KeyLikeParameters;
  private readonly elementNodes: number[] = [];
  /** By name id. */
  private readonly names: Name[] = ['', WILDCARD];
  /** By node. */
  private readonly nameIds: Int32Array;
  private readonly contentKeys: Int32Array;

  constructor(tree: MergeTree, parameters: KeyLikeParameters) {
    this.tree = tree;
    this.parameters = parameters;
    this.nameIds = new Int32Array(tree.names.length);
    this.contentKeys = new Int32Array(tree.names.length).fill(EMPTY_CONTENT);
    const idByName = new Map<Name, number>();
    tree.names.forEach((name, node) => {
      let id = idByName.get(name);
      if (id === undefined) idByName.set(name, (id = this.names.push(name) - 1));
      this.nameIds[node] = id;
      if (tree.parents[node] >= 0) this.contentKeys[tree.parents[node]] += hashPair(1, id);
      if (!isAttribute(name)) this.elementNodes.push(node);
    });
  }

  /** `generalizedNames` has the name of each node under the wildcards of the previous round. */
  findFixedChildNames(generalizedNames: Name[]): Wildcards['fixedChildNamesByParent'] {
    const { parents, counts, memberCount } = this.tree;
    const { minUniformSingletonCount, minRecurringKeyCount } = this.parameters;
    const getNameId = (node: number): number =>
      node < 0 ? DOCUMENT_ID : generalizedNames[node] === WILDCARD ? WILDCARD_ID : this.nameIds[node];
    const occurrenceCounts = new Int32Array(this.names.length);
    const childPathCounts = new Int32Array(this.names.length);
    const singletonPathCounts = new Int32Array(this.names.length);
    occurrenceCounts[DOCUMENT_ID] = memberCount;
    for (const node of this.elementNodes) {
      occurrenceCounts[getNameId(node)] += counts[node];
      childPathCounts[getNameId(parents[node])]++;
      if (counts[node] === 1) singletonPathCounts[getNameId(parents[node])]++;
    }
    // Path counts are upper bounds of name counts, and exclude most parents cheaply.
    const candidates = this.elementNodes.filter((node) => {
      const parent = getNameId(parents[node]);
      return (
        singletonPathCounts[parent] > (parent === DOCUMENT_ID ? 0 : minUniformSingletonCount) ||
        childPathCounts[parent] >= minRecurringKeyCount
      );
    });
    const fixedChildNamesByParent: Wildcards['fixedChildNamesByParent'] = new Map();
    for (const [parent, childNodes] of Map.groupBy(candidates, (node) => getNameId(parents[node]))) {
      const usages = this.countChildNames(childNodes);
      const children = [...usages.values()];
      const areAllRootsDistinct = parent === DOCUMENT_ID && children.every(({ count }) => count === 1);
      const isKey = areAllRootsDistinct
        ? () => true
        : createKeyTest(children, occurrenceCounts[parent], this.parameters);
      if (!isKey) continue;
      const fixedNames = usages.keys().filter((id) => !isKey(usages.get(id)!));
      fixedChildNamesByParent.set(this.names[parent], new Set(fixedNames.map((id) => this.names[id])));
    }
    return fixedChildNamesByParent;
  }

  private countChildNames(childNodes: number[]): Map<number, ChildNameUsage> {
    const { counts, repeats, firstMembers } = this.tree;
    const usages = new Map<number, ChildNameUsage>();
    for (const node of childNodes) {
      const usage = usages.get(this.nameIds[node]);
      const contentKey = this.contentKeys[node];
      if (usage) {
        usage.count += counts[node];
        usage.isRepeated ||= repeats[node];
        if (usage.contentKey !== contentKey) usage.contentKey = undefined;
      } else {
        const documentId = firstMembers[node];
        usages.set(this.nameIds[node], { count: counts[node], isRepeated: repeats[node], contentKey, documentId });
      }
    }
    return usages;
  }
}
