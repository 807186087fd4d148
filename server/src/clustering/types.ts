import type { IndexedDocument } from '../summary/indexed-document.ts';
import type { RepresentativeNode } from '../trees/flat-tree.ts';
import type { MergeTree } from '../trees/merge-tree.ts';
import type { Name } from '../xml/names.ts';

export type PaperDistance = 'leaf-paths' | 'tags';
export type DistanceName = 'paths' | PaperDistance;

export interface ClusteringOptions {
  distance: DistanceName;
  /** A fixed number of clusters, which replaces the stopping rule. */
  clusters?: number;
}

/** Replaces a key-like name. */
export const WILDCARD = '*';

/** The map-like elements of a cluster: those whose child names are keys. */
export interface Wildcards {
  /** By map-like element, its child names that are not keys. The element may be `WILDCARD`, or '' for the roots. */
  fixedChildNamesByParent: Map<Name, Set<Name>>;
  /** All element names that are not keys. Defined only if `WILDCARD` is itself map-like. */
  vocabulary?: Set<Name>;
}

/** The weighted edges of a set of documents. An edge is a parent's name with a child's or an attribute's. */
export interface Profile {
  documentCount: number;
  /** Hashes of the documents' root name and of its most frequent namespace, without version numbers. */
  rootHash: number;
  namespaceHash: number;
  /** Edge hashes, in ascending order. The other arrays are parallel to this one. */
  edges: number[];
  /** Number of documents that have the edge. */
  support: number[];
  /** Sum over the documents of the logarithm of the edge's occurrence count. */
  weights: number[];
  totalWeight: number;
  /** For an edge from a root, the weight of the whole branch; otherwise 0. */
  branchWeights: number[];
  totalBranchWeight: number;
}

/** A kind or a variant without its members. It is plain data, so it can be sent between threads. */
export interface ClusterModel {
  id: string;
  name: string;
  /** For a variant, what distinguishes it within its kind, such as "with <range>". */
  traits?: string;
  /** Number of members. */
  size: number;
  distance: DistanceName;
  /** A forest, since a kind may have several roots. The most frequent root is first under the `paths` distance. */
  representative: RepresentativeNode[];
  /** The roots of `representative`, in the same order, each with the number of members that have it. */
  roots: { name: Name; memberCount: number }[];
  wildcards: Wildcards;
  /** Whether `representative` and the distances to it use `WILDCARD` for key-like names. */
  isGeneralized: boolean;
  profile: Profile;
  /** The members' most frequent prefix for each namespace. */
  prefixes: Map<string, string>;
  meanDistance: number;
  /** A member at a greater distance is a distance outlier. */
  outlierThreshold: number;
  /** Ascending member distances: all of them, or 100 evenly spaced order statistics of a larger cluster. */
  distanceQuantiles: number[];
}

export interface ClusterMember<D extends IndexedDocument = IndexedDocument> {
  document: D;
  /** Distance to the representative. */
  distance: number;
}

/** The merge tree of a cluster, generalized like its representative. Member `m` is `cluster.members[m]`. */
export interface ClusterMergeTree extends MergeTree {
  /** By node: its root. A node's share within a forest is `support[node] / support[roots[node]]`. */
  roots: number[];
  /** The nodes of the representative, parents first and siblings in their usual order. */
  representativeNodes: Set<number>;
}

export interface Cluster<D extends IndexedDocument = IndexedDocument> {
  model: ClusterModel;
  /** In ascending order of distance. */
  members: ClusterMember<D>[];
  /** Returns the merge tree of `members`, which the cluster builds on the first call and retains. */
  getMergeTree(): ClusterMergeTree;
}

export interface UnclusteredDocument<D extends IndexedDocument = IndexedDocument> extends ClusterMember<D> {
  /** Undefined, with `distance` 1, if the document shares nothing with any representative. */
  nearest: ClusterModel | undefined;
}

export interface Partition<D extends IndexedDocument = IndexedDocument> {
  /** In descending order of size. */
  kinds: Cluster<D>[];
  unclustered: UnclusteredDocument<D>[];
}

export interface Assignment {
  /** The document's cluster if `isMember`, and otherwise the nearest cluster. */
  cluster: ClusterModel;
  isMember: boolean;
  distance: number;
}
