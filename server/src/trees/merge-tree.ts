import { sumValues } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import { selectNodes, type FlatTree, type PathSummary } from './flat-tree.ts';
import { PathTable } from './path-table.ts';

/**
 * The union of the paths of a list of documents, its members. A node is a distinct path and a member is an index into
 * that list. Nodes are in order of first appearance.
 */
export interface MergeTree extends PathSummary {
  /** Finds a node by its parent and name. `names` and `parents` are this table's arrays. */
  paths: PathTable;
  memberCount: number;
  /** By node: the number of members that have it. */
  support: number[];
  /** By node: the number of members that have it more than once in one parent element. */
  repeatSupport: number[];
  /** By node: the first member that has it. */
  firstMembers: number[];
  /** Member `m` owns the entries from `entryStarts[m]` up to `entryStarts[m + 1]`, one for each of its nodes. */
  entryStarts: Int32Array;
  entryNodes: Int32Array;
  /** By entry: the number of occurrences of the node in the member. */
  entryCounts: Int32Array;
  /** By entry: 1 if the member has the node more than once in one parent element, else 0. */
  entryRepeats: Uint8Array;
}

/** Returns the name under which to merge `name`. `parentName` is already mapped, and is the empty string for a root. */
export type NameMapper = (parentName: Name, name: Name) => Name;

/** Builds the merge tree of `summaries`. A name that `mapName` replaces stands for many, so its node counts as repeated. */
export function buildMergeTree(summaries: readonly PathSummary[], mapName?: NameMapper): MergeTree {
  const builder = new MergeTreeBuilder(summaries.length, countPaths(summaries));
  for (const summary of summaries) builder.addSummary(summary, mapName);
  return builder.tree;
}

/**
 * Returns a tree equal to `buildMergeTree(summaries)`. The members that `summaries` and `previousSummaries` share at
 * their start and end are copied from `previousTree`, the tree of the latter, which is several times faster.
 */
export function rebuildMergeTree(
  summaries: readonly PathSummary[],
  previousSummaries: readonly PathSummary[],
  previousTree: MergeTree,
): MergeTree {
  const offset = previousSummaries.length - summaries.length;
  let start = 0;
  let end = summaries.length;
  while (start < end && summaries[start] === previousSummaries[start]) start++;
  while (end > start && end + offset > start && summaries[end - 1] === previousSummaries[end - 1 + offset]) end--;
  const changedSummaries = summaries.slice(start, end);
  const previousEntryCount = previousTree.entryStarts[previousTree.memberCount];
  const builder = new MergeTreeBuilder(summaries.length, previousEntryCount + countPaths(changedSummaries));
  builder.copyMembers(previousTree, 0, start);
  for (const summary of changedSummaries) builder.addSummary(summary);
  builder.copyMembers(previousTree, end + offset, previousSummaries.length);
  return builder.tree;
}

function countPaths(summaries: readonly PathSummary[]): number {
  return sumValues(summaries, ({ names }) => names.length);
}

class MergeTreeBuilder {
  readonly tree: MergeTree;
  private member = 0;
  private entryCount = 0;
  /** By node: its entry in the last member that had it. */
  private readonly lastEntries: number[] = [];
  /** By path of the summary that is being added: its node. */
  private readonly summaryNodes: number[] = [];

  constructor(memberCount: number, maxEntryCount: number) {
    const paths = new PathTable();
    this.tree = {
      paths,
      names: paths.names,
      parents: paths.parents,
      repeats: [],
      counts: [],
      memberCount,
      support: [],
      repeatSupport: [],
      firstMembers: [],
      entryStarts: new Int32Array(memberCount + 1),
      entryNodes: new Int32Array(maxEntryCount),
      entryCounts: new Int32Array(maxEntryCount),
      entryRepeats: new Uint8Array(maxEntryCount),
    };
  }

  addSummary({ names, parents, counts, repeats }: PathSummary, mapName?: NameMapper): void {
    const { tree, lastEntries, summaryNodes } = this;
    const { support, entryNodes, entryCounts, entryRepeats } = tree;
    const start = this.entryCount;
    for (let index = 0; index < names.length; index++) {
      const parent = parents[index] < 0 ? -1 : summaryNodes[parents[index]];
      const name = mapName ? mapName(parent < 0 ? '' : tree.names[parent], names[index]) : names[index];
      const node = (summaryNodes[index] = this.addNode(parent, name));
      if (lastEntries[node] < start) {
        entryNodes[this.entryCount] = node;
        lastEntries[node] = this.entryCount++;
        support[node]++;
      }
      const entry = lastEntries[node];
      entryCounts[entry] += counts[index];
      tree.counts[node] += counts[index];
      if ((repeats[index] || name !== names[index]) && entryRepeats[entry] === 0) {
        entryRepeats[entry] = 1;
        tree.repeatSupport[node]++;
        tree.repeats[node] = true;
      }
    }
    tree.entryStarts[++this.member] = this.entryCount;
  }

  /** Adds the members of `source` from `startMember` up to `endMember`. */
  copyMembers(source: MergeTree, startMember: number, endMember: number): void {
    const { support, counts, repeats, repeatSupport, entryStarts, entryNodes, entryCounts, entryRepeats } = this.tree;
    const [startEntry, endEntry] = [source.entryStarts[startMember], source.entryStarts[endMember]];
    entryCounts.set(source.entryCounts.subarray(startEntry, endEntry), this.entryCount);
    entryRepeats.set(source.entryRepeats.subarray(startEntry, endEntry), this.entryCount);
    const nodeBySourceNode = new Int32Array(source.names.length).fill(-1);
    let entry = this.entryCount;
    for (let member = startMember; member < endMember; member++) {
      for (let sourceEntry = source.entryStarts[member]; sourceEntry < source.entryStarts[member + 1]; sourceEntry++) {
        const sourceNode = source.entryNodes[sourceEntry];
        let node = nodeBySourceNode[sourceNode];
        if (node < 0) {
          const parent = source.parents[sourceNode] < 0 ? -1 : nodeBySourceNode[source.parents[sourceNode]];
          node = nodeBySourceNode[sourceNode] = this.addNode(parent, source.names[sourceNode]);
        }
        support[node]++;
        counts[node] += entryCounts[entry];
        repeatSupport[node] += entryRepeats[entry];
        entryNodes[entry++] = node;
      }
      entryStarts[++this.member] = entry;
    }
    this.entryCount = entry;
    repeatSupport.forEach((count, node) => (repeats[node] = count > 0));
  }

  private addNode(parent: number, name: Name): number {
    const { tree } = this;
    const node = tree.paths.add(parent, name);
    if (node === tree.support.length) {
      tree.repeats.push(false);
      tree.counts.push(0);
      tree.support.push(0);
      tree.repeatSupport.push(0);
      tree.firstMembers.push(this.member);
      this.lastEntries.push(-1);
    }
    return node;
  }
}

/** Returns the number of distinct paths of `member`. */
export function getMemberSize({ entryStarts }: MergeTree, member: number): number {
  return entryStarts[member + 1] - entryStarts[member];
}

/** Returns the number of `members` that have each node. */
export function countSupport({ names, entryStarts, entryNodes }: MergeTree, members: readonly number[]): Int32Array {
  const support = new Int32Array(names.length);
  for (const member of members)
    for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) support[entryNodes[entry]]++;
  return support;
}

/** Returns the nodes of `member`, parents first, as a view of `tree.entryNodes`. */
export function getMemberNodes({ entryNodes, entryStarts }: MergeTree, member: number): Int32Array {
  return entryNodes.subarray(entryStarts[member], entryStarts[member + 1]);
}

export function getMemberTree(tree: MergeTree, member: number): FlatTree {
  return selectNodes(tree, [...getMemberNodes(tree, member)]);
}

/** Returns the members that have a node for which `isMatch` is true, in ascending order. */
export function findMembersWithNode(tree: MergeTree, isMatch: (node: number) => boolean): number[] {
  const members: number[] = [];
  for (let member = 0; member < tree.memberCount; member++)
    if (getMemberNodes(tree, member).some(isMatch)) members.push(member);
  return members;
}
