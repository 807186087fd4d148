import type { IndexedDocument } from '../summary/indexed-document.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { ListMemo } from '../util/list-memo.ts';
import { ClusterAssigner } from './assignment.ts';
import { FeatureExtractor, type ClusterFeatures } from './cluster-features.ts';
import { assignClusterIds, createVariantId, listKindKeys, type IdentifiedCluster } from './cluster-ids.ts';
import { DocumentCluster, measureCluster, type MeasuredCluster } from './cluster.ts';

import { compareByPath, sortBySize } from './documents.ts';
import { describeKind, listKindLabels, type KindDescription } from './labels/kind-labels.ts';
import { getFileName, WorkspacePatternCounts } from './labels/path-patterns.ts';
import { UniqueLabelAllocator } from './labels/unique-labels.ts';
import { createVariantLabels } from './labels/variant-labels.ts';
import { CLUSTERING_PARAMETERS, type ClusteringParameters } from './parameters.ts';
import { getStrategy } from './strategies.ts';
import type { Partitioner } from './strategy.ts';
import type { Cluster, ClusteringOptions, Partition } from './types.ts';
import { divideIntoVariants } from './variants/division.ts';

/** What is retained of a kind for as long as its members do not change. */
interface MeasuredKind<D extends IndexedDocument> extends MeasuredCluster<D> {
  description: KindDescription;
  idKeys: string[];
  /** The cluster that was last returned for it. */
  cluster?: Cluster<D>;
}

/**
 * Clusters successive versions of a set of documents, reusing results for the document objects that are unchanged.
 * Only the ids depend on earlier calls: a cluster inherits the id of its predecessor.
 */
export class Clusterer<D extends IndexedDocument> {
  private readonly options: ClusteringOptions;
  private readonly parameters: ClusteringParameters;
  private readonly partitioner: Partitioner<D>;
  private readonly extractor: FeatureExtractor;
  /** Cleared after each run. */
  private featureMemo = new ListMemo<D, ClusterFeatures>();
  private kindMemo = new ListMemo<D, MeasuredKind<D>>();
  private readonly variantsByKind = new WeakMap<Cluster<D>, Cluster<D>[]>();
  private previousKinds: IdentifiedCluster[] = [];
  /** By kind id. Each `id` is the suffix of a variant's id. */
  private previousVariants = new Map<string, IdentifiedCluster[]>();

  constructor(options: ClusteringOptions, parameters = CLUSTERING_PARAMETERS) {
    this.options = options;
    this.parameters = parameters;
    this.extractor = new FeatureExtractor(parameters);
    this.partitioner = getStrategy(options.distance).createPartitioner({
      clusterCount: options.clusters,
      parameters,
      getFeatures: (documents: D[]) => this.getFeatures(documents),
    });
  }

  /** A kind whose members, id and name are those of the previous call is the same object. */
  clusterKinds(documents: D[]): Partition<D> {
    const { cacheVersion } = this.partitioner;
    const memberLists = this.partitioner.partitionDocuments(documents.toSorted(compareByPath));
    if (this.partitioner.cacheVersion !== cacheVersion) this.kindMemo = new ListMemo();
    const lists = sortBySize(memberLists.flatMap((members) => this.removeDisjointMembers(members)));
    const measuredKinds = lists
      .filter((members) => this.isCluster(members))
      .map((members) => this.measureKind(members));
    this.kindMemo.endRun();
    this.featureMemo = new ListMemo();

    const kinds = this.labelKinds(measuredKinds, documents);
    const assigner = new ClusterAssigner(
      kinds.map(({ model }) => model),
      this.parameters,
    );
    const unclustered = lists
      .filter((members) => !this.isCluster(members))
      .map(([document]) => {
        const nearest = assigner.findNearestCluster(document.summary);
        return { document, nearest: nearest?.cluster, distance: nearest?.distance ?? 1 };
      });
    return { kinds, unclustered };
  }

  /**
   * Returns the variants of `kind`, largest first, which are computed on the first call. They cover all its members.
   * The result is empty if the kind does not divide, or the number of clusters is fixed.
   */
  clusterVariants(kind: Cluster<D>): Cluster<D>[] {
    if (this.options.clusters !== undefined || kind.members.length < 2 * this.parameters.variants.minMemberCount)
      return [];
    return getOrInsertComputed(this.variantsByKind, kind, () => this.computeVariants(kind));
  }

  /** Unless the number of clusters is fixed, a single document is unclustered. */
  private isCluster(members: D[]): boolean {
    return members.length > 1 || this.options.clusters !== undefined;
  }

  /** Splits off each of `documents` that shares no path with their representative. */
  private removeDisjointMembers(documents: D[]): D[][] {
    if (!this.partitioner.removesDisjointMembers || documents.length < 2)
      return documents.length > 0 ? [documents] : [];
    const { members } = this.measureKind(documents);
    const disjointMembers = members.slice(members.findLastIndex(({ distance }) => distance < 1) + 1);
    if (disjointMembers.length === 0) return [documents];
    const disjoint = new Set(disjointMembers.map(({ document }) => document));
    const remaining = documents.filter((document) => !disjoint.has(document));
    return [...this.removeDisjointMembers(remaining), ...Array.from(disjoint, (document) => [document])];
  }

  private getFeatures(documents: D[]): ClusterFeatures {
    return this.featureMemo.getOrCompute(documents, () => this.extractor.extractKindFeatures(documents));
  }

  private measureKind(documents: D[]): MeasuredKind<D> {
    return this.kindMemo.getOrCompute(documents, () => {
      const features = this.getFeatures(documents);
      const cluster = this.measureDocuments(documents, features);
      const typicalPath = cluster.members[0].document.path;
      const description = describeKind(documents, features.tree, typicalPath, this.parameters.labels);
      return { ...cluster, description, idKeys: listKindKeys(features.tree) };
    });
  }

  private measureDocuments(documents: D[], features: ClusterFeatures): MeasuredCluster<D> {
    const representative = this.partitioner.computeRepresentative(documents, features);
    return measureCluster(documents, features, representative, this.options.distance, this.parameters.outliers);
  }

  private labelKinds(kinds: MeasuredKind<D>[], documents: D[]): Cluster<D>[] {
    const { labels: parameters } = this.parameters;
    const allocateLabels = (candidates: string[][]): string[] => {
      const isEstablished = (_: unknown, index: number): boolean =>
        kinds[index].model.size >= parameters.minEstablishedSize;
      const allocator = new UniqueLabelAllocator(candidates.filter(isEstablished));
      return candidates.map((labels) => allocator.allocateLabel(labels));
    };
    const workspaceCounts = new WorkspacePatternCounts(documents);
    const names = allocateLabels(
      kinds.map(({ description }) => listKindLabels(description, workspaceCounts, parameters)),
    );
    const keys = allocateLabels(kinds.map(({ idKeys }) => idKeys));
    const ids = assignClusterIds(
      kinds.map((kind, index) => ({ key: keys[index], documents: kind.documents })),
      this.previousKinds,
    );
    this.previousKinds = kinds.map((kind, index) => ({ id: ids[index], documents: kind.documents }));
    const currentIds = new Set(ids);
    for (const id of this.previousVariants.keys()) if (!currentIds.has(id)) this.previousVariants.delete(id);

    return kinds.map((kind, index) => {
      if (kind.cluster?.model.id !== ids[index] || kind.cluster.model.name !== names[index])
        kind.cluster = new DocumentCluster(kind, { id: ids[index], name: names[index] });
      return kind.cluster;
    });
  }

  private computeVariants({ model: kind, members }: Cluster<D>): Cluster<D>[] {
    const extractFeatures = (documents: D[]): ClusterFeatures =>
      this.extractor.extractVariantFeatures(documents, kind.wildcards);
    const documents = members.map(({ document }) => document).sort(compareByPath);
    const features = extractFeatures(documents);
    const parts = divideIntoVariants(documents, features, this.parameters.variants);
    if (parts.length < 2) return [];
    for (const part of parts) part.sort((a, b) => a - b);
    parts.sort((a, b) => b.length - a.length || a[0] - b[0]);

    const labels = createVariantLabels(features.tree, parts, this.parameters.labels);
    const allocator = new UniqueLabelAllocator(labels.map((label) => [label]));
    const variants = parts.map((part, index) => {
      const partDocuments = part.map((member) => documents[member]);
      const variant = this.measureDocuments(partDocuments, extractFeatures(partDocuments));
      const { path } = variant.members[0].document;
      const candidates = ['', `like ${getFileName(path)}`, `like ${path}`]
        .map((example) => [labels[index], example].filter(Boolean).join(', '))
        .filter(Boolean);
      return { ...variant, key: allocator.allocateLabel(candidates) };
    });
    const suffixes = assignClusterIds(variants, this.previousVariants.get(kind.id) ?? []);
    this.previousVariants.set(
      kind.id,
      variants.map((variant, index) => ({ id: suffixes[index], documents: variant.documents })),
    );
    return variants.map((variant, index) => {
      const traits = variant.key;
      return new DocumentCluster(variant, {
        id: createVariantId(kind.id, suffixes[index]),
        name: `${kind.name} · ${traits}`,
        traits,
      });
    });
  }
}
