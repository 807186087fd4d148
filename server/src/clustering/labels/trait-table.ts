import { computeDepths } from '../../trees/flat-tree.ts';
import type { MergeTree } from '../../trees/merge-tree.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { getLocalName, isAttribute, type Name } from '../../xml/names.ts';
import { WILDCARD } from '../types.ts';

/** A condition on a document: it has a name anywhere (`<item>`, `@id`), or under one parent (`list/item`, `item/@id`). */
export interface Trait {
  label: string;
  hasParent: boolean;
  /** The least depth of a node that satisfies it. */
  depth: number;
}

/** The traits of a kind. They are defined on the text of their labels, so that a label is true as it is read. */
export class TraitTable {
  readonly traits: Trait[] = [];
  private readonly tree: MergeTree;
  /** Two trait ids for each node, without and with the parent; -1 where there is none. */
  private readonly traitIds: Int32Array;

  constructor(tree: MergeTree) {
    this.tree = tree;
    const { names, parents } = tree;
    const depths = computeDepths(tree);
    const idByLabel = new Map<string, number>();
    const idsByNames = new Map<Name, Map<Name, number[]>>();
    const addTrait = (label: string, hasParent: boolean, node: number): number =>
      getOrInsertComputed(idByLabel, label, () => this.traits.push({ label, hasParent, depth: depths[node] }) - 1);
    const addNodeTraits = (node: number, parentName: Name): number[] => {
      const step = `${isAttribute(names[node]) ? '@' : ''}${getLocalName(names[node])}`;
      const id = addTrait(isAttribute(names[node]) ? step : `<${step}>`, false, node);
      return parentName === '' || parentName === WILDCARD
        ? [id]
        : [id, addTrait(`${getLocalName(parentName)}/${step}`, true, node)];
    };

    this.traitIds = new Int32Array(2 * names.length).fill(-1);
    for (let node = 0; node < names.length; node++) {
      if (names[node] === WILDCARD) continue;
      const parentName = parents[node] < 0 ? '' : names[parents[node]];
      const idsByName = getOrInsertComputed(idsByNames, parentName, () => new Map<Name, number[]>());
      getOrInsertComputed(idsByName, names[node], () => addNodeTraits(node, parentName)).forEach((id, index) => {
        this.traitIds[2 * node + index] = id;
        this.traits[id].depth = Math.min(this.traits[id].depth, depths[node]);
      });
    }
  }

  /** Returns the share of `members` that have each trait. */
  computeShares(members: number[]): Float64Array {
    const { entryStarts, entryNodes } = this.tree;
    const { traitIds } = this;
    const counts = new Float64Array(this.traits.length);
    const lastMembers = new Int32Array(this.traits.length).fill(-1);
    for (const member of members) {
      for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) {
        for (let index = 0; index < 2; index++) {
          const id = traitIds[2 * entryNodes[entry] + index];
          if (id < 0 || lastMembers[id] === member) continue;
          lastMembers[id] = member;
          counts[id]++;
        }
      }
    }
    return counts.map((count) => count / members.length);
  }
}
