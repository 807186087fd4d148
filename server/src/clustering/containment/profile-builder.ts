import type { PathSummary } from '../../trees/flat-tree.ts';
import { buildMergeTree, type MergeTree } from '../../trees/merge-tree.ts';
import { hashPair } from '../../trees/structural-hash.ts';
import { countValues, findMinBy } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { WILDCARD, type Profile } from '../types.ts';
import type { NameHasher } from './name-hasher.ts';
import { appendEdge, createEmptyProfile, getLogCount, MIXED_ROOTS } from './profile.ts';

/** Builds the profile of any subset of a merge tree's members. */
export class ProfileBuilder {
  /** By node: the hash of the edge from its parent. */
  readonly edgeHashes: Int32Array;
  private readonly tree: MergeTree;
  private readonly hasher: NameHasher;
  private readonly names: Name[];
  /** The distinct edge hashes, in ascending order. An edge id is an index into this array. */
  private readonly edges: Int32Array;
  /** By node: the id of its edge, and of the edge that starts its branch, which is -1 above the branches. */
  private readonly edgeIds: Int32Array;
  private readonly branchEdgeIds: Int32Array;
  /** By edge id; all 0 between calls. */
  private readonly support: Int32Array;
  private readonly weights: Int32Array;
  private readonly branchWeights: Int32Array;
  /** By edge id: the value of `visitCount` when a member last had the edge. */
  private readonly lastVisits: Int32Array;
  private visitCount = 0;
  /** The profile of all members, which both clustering and the resulting model usually need. */
  private wholeProfile: Profile | undefined;

  /** @param names By node, the names to use in place of `tree.names`. */
  constructor(tree: MergeTree, hasher: NameHasher, names = tree.names) {
    this.tree = tree;
    this.hasher = hasher;
    this.names = names;
    const { parents } = tree;
    const nameHashes = new Int32Array(names.length);
    this.edgeHashes = new Int32Array(names.length);
    for (let node = 0; node < names.length; node++) {
      const { nameHash, isGlobalAttribute } = hasher.hashName(names[node]);
      nameHashes[node] = nameHash;
      this.edgeHashes[node] = hashPair(
        isGlobalAttribute || parents[node] < 0 ? 0 : nameHashes[parents[node]],
        nameHash,
      );
    }
    this.edges = sortDistinct(this.edgeHashes);
    this.edgeIds = new Int32Array(names.length);
    this.branchEdgeIds = new Int32Array(names.length);
    for (let node = 0; node < names.length; node++) {
      this.edgeIds[node] = findSortedIndex(this.edges, this.edgeHashes[node]);
      const parentBranch = parents[node] < 0 ? -1 : this.branchEdgeIds[parents[node]];
      // A wildcard does not discriminate, so the branches start beneath it.
      const startsBranch = parents[node] >= 0 && parentBranch < 0 && names[node] !== WILDCARD;
      this.branchEdgeIds[node] = startsBranch ? this.edgeIds[node] : parentBranch;
    }
    this.support = new Int32Array(this.edges.length);
    this.weights = new Int32Array(this.edges.length);
    this.branchWeights = new Int32Array(this.edges.length);
    this.lastVisits = new Int32Array(this.edges.length);
  }

  /** `members` must be distinct. */
  buildProfile(members: readonly number[]): Profile {
    if (members.length < this.tree.memberCount) return this.computeProfile(members);
    return (this.wholeProfile ??= this.computeProfile(members));
  }

  /** Records the result of merging the profiles of all members, so that `buildProfile` need not compute it again. */
  setWholeProfile(profile: Profile): void {
    this.wholeProfile = profile;
  }

  private computeProfile(members: readonly number[]): Profile {
    const { edges, support, weights, branchWeights } = this;
    const usedEdgeIds: number[] = [];
    // In ascending order, the entries are read sequentially.
    for (const member of members.length > 1 ? new Int32Array(members).sort() : members)
      this.accumulateMember(member, usedEdgeIds);
    const profile = this.createRootProfile(members);
    for (const id of new Int32Array(usedEdgeIds).sort()) {
      appendEdge(profile, edges[id], support[id], weights[id], branchWeights[id]);
      support[id] = weights[id] = branchWeights[id] = 0;
    }
    return profile;
  }

  /**
   * The result gives the share of a member's edges and branches that `profile` has. It approximates one
   * direction of `computeContainment` without building the member's profile. `profile` must come from this builder.
   */
  createCoverageFunction({ edges, support, documentCount }: Profile): (member: number) => number {
    const { entryStarts, entryNodes, entryCounts } = this.tree;
    const { edgeIds, branchEdgeIds } = this;
    const presence = new Float64Array(this.edges.length);
    edges.forEach((edge, index) => {
      presence[findSortedIndex(this.edges, edge)] = getLogCount(support[index]) / getLogCount(documentCount);
    });
    return (member) => {
      let coveredWeight = 0;
      let totalWeight = 0;
      for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) {
        const edgeId = edgeIds[entryNodes[entry]];
        const branchEdgeId = branchEdgeIds[entryNodes[entry]];
        const weight = getEdgeWeight(entryCounts[entry]);
        coveredWeight += weight * (presence[edgeId] + presence[branchEdgeId < 0 ? edgeId : branchEdgeId]);
        totalWeight += 2 * weight;
      }
      return coveredWeight / totalWeight;
    };
  }

  /** Adds `member` to the sums by edge id, and appends the edges that it is the first to have to `usedEdgeIds`. */
  private accumulateMember(member: number, usedEdgeIds: number[]): void {
    const { edgeIds, branchEdgeIds, support, weights, branchWeights, lastVisits } = this;
    const { entryStarts, entryNodes, entryCounts } = this.tree;
    const visit = ++this.visitCount;
    for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) {
      const node = entryNodes[entry];
      const id = edgeIds[node];
      if (lastVisits[id] !== visit && support[id]++ === 0) usedEdgeIds.push(id);
      lastVisits[id] = visit;
      const weight = getEdgeWeight(entryCounts[entry]);
      weights[id] += weight;
      if (branchEdgeIds[node] >= 0) branchWeights[branchEdgeIds[node]] += weight;
    }
  }

  /** Returns a profile of `members` with its root and namespace, and no edges. */
  private createRootProfile(members: readonly number[]): Profile {
    const { entryStarts, entryNodes } = this.tree;
    const roots = members.map((member) =>
      entryStarts[member] < entryStarts[member + 1] ? entryNodes[entryStarts[member]] : -1,
    );
    const countByNamespace = new Map<number, number>();
    let rootHash: number | undefined;
    for (const [root, count] of countValues(roots)) {
      const { nameHash, namespaceHash } = this.hasher.hashName(root < 0 ? '' : this.names[root]);
      rootHash = (rootHash ?? nameHash) === nameHash ? nameHash : MIXED_ROOTS;
      countByNamespace.set(namespaceHash, (countByNamespace.get(namespaceHash) ?? 0) + count);
    }
    const [namespaceHash] = findMinBy(countByNamespace, ([, count]) => -count)!;
    return createEmptyProfile(members.length, rootHash!, namespaceHash);
  }
}

export function buildDocumentProfile(paths: PathSummary, hasher: NameHasher): Profile {
  return new ProfileBuilder(buildMergeTree([paths]), hasher).buildProfile([0]);
}

function sortDistinct(values: Int32Array): Int32Array {
  const sorted = values.slice().sort();
  let length = 0;
  for (let index = 0; index < sorted.length; index++)
    if (length === 0 || sorted[index] !== sorted[length - 1]) sorted[length++] = sorted[index];
  return sorted.subarray(0, length);
}

/** Returns the index of `value`, which must be in `sorted`, by binary search. */
function findSortedIndex(sorted: Int32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the bit length of `occurrenceCount`. Sums of integers are exact, so they do not depend on member order. */
function getEdgeWeight(occurrenceCount: number): number {
  return 32 - Math.clz32(occurrenceCount);
}
