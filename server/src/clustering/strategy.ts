import type { DocumentSummary } from '../summary/document-summary.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import type { FlatTree } from '../trees/flat-tree.ts';
import type { DistanceFunction } from '../trees/path-distance.ts';
import type { ClusterFeatures } from './cluster-features.ts';
import type { ClusteringParameters } from './parameters.ts';

/** Everything that depends on the `distance` option. `strategies.ts` maps each distance name to one of these. */
export interface ClusteringStrategy {
  /** Whether summaries must be created with `keepElements`. */
  requiresElements: boolean;
  /** Whether distances replace key-like names by `WILDCARD`. */
  isGeneralized: boolean;
  /** Whether trees with different roots can be at a distance of less than 1. */
  matchesAcrossRoots: boolean;
  /** Returns the tree of a document that the distance compares. */
  getTree(summary: DocumentSummary): FlatTree;
  createDistanceFunction(reference: FlatTree): DistanceFunction;
  /** The result gives the distances of `computeRepresentative` for any document. */
  createRepresentativeDistanceFunction(representative: FlatTree): DistanceFunction;
  /** Returns whether a document that was not clustered belongs to a cluster. */
  acceptsDocument(fit: DocumentFit, parameters: ClusteringParameters): boolean;
  createPartitioner<D extends IndexedDocument>(context: PartitionerContext<D>): Partitioner<D>;
}

export interface DocumentFit {
  /** Distance to the cluster's representative. */
  distance: number;
  /** Result of `computeKindDistance` for the document's profile and the cluster's. */
  kindDistance: number;
}

export interface PartitionerContext<D extends IndexedDocument> {
  /** A fixed number of clusters, or undefined for the stopping rule. */
  clusterCount: number | undefined;
  parameters: ClusteringParameters;
  /** Memoized for one run. */
  getFeatures(documents: D[]): ClusterFeatures;
}

/** Partitions successive versions of a document set, and owns the caches that make that incremental. */
export interface Partitioner<D extends IndexedDocument> {
  /** Returns the members of each cluster. Both `documents` and each result are sorted by path. */
  partitionDocuments(documents: D[]): D[][];
  computeRepresentative(documents: D[], features: ClusterFeatures): RepresentativeResult;
  /** Whether a member at distance 1 from its representative is removed from the cluster. */
  removesDisjointMembers: boolean;
  /** Changes when `computeRepresentative` would give a different result for the same documents. */
  cacheVersion: number;
}

export interface RepresentativeResult {
  representative: FlatTree;
  /** By member. */
  distances: number[];
}
