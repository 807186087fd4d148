import { computePreferredPrefixes } from '../statistics/prefix-table.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import { computeRoots, toFlatTree, toNestedTree } from '../trees/flat-tree.ts';
import { buildMergeTree } from '../trees/merge-tree.ts';
import { countValues, createRange, sumValues } from '../util/collections.ts';
import type { ClusterFeatures } from './cluster-features.ts';
import { getRootName } from './documents.ts';
import type { OutlierParameters } from './parameters.ts';
import { getStrategy } from './strategies.ts';
import type { RepresentativeResult } from './strategy.ts';
import type { Cluster, ClusterMember, ClusterMergeTree, ClusterModel, DistanceName } from './types.ts';
import { computeDistanceQuantiles, computeOutlierThreshold } from './typicality.ts';
import { createNameMapper } from './wildcards.ts';

/** A cluster before it has an id and a name. It depends only on its own members. */
export interface MeasuredCluster<D extends IndexedDocument> {
  /** Sorted by path. */
  documents: D[];
  model: Omit<ClusterModel, 'id' | 'name' | 'traits'>;
  members: ClusterMember<D>[];
}

export function measureCluster<D extends IndexedDocument>(
  documents: D[],
  { tree, wildcards, profileBuilder }: ClusterFeatures,
  { representative, distances }: RepresentativeResult,
  distanceName: DistanceName,
  parameters: OutlierParameters,
): MeasuredCluster<D> {
  const members = documents
    .map((document, index) => ({ document, distance: distances[index] }))
    .sort((a, b) => a.distance - b.distance);
  const sortedDistances = members.map(({ distance }) => distance);
  const { isGeneralized } = getStrategy(distanceName);
  const forest = toNestedTree(representative);
  const rootCounts = isGeneralized ? undefined : countValues(documents.map(getRootName));
  const model = {
    size: documents.length,
    distance: distanceName,
    representative: forest,
    roots: forest.map(({ name }) => ({
      name,
      memberCount: rootCounts ? (rootCounts.get(name) ?? 0) : tree.support[tree.paths.find(-1, name)!],
    })),
    wildcards,
    isGeneralized,
    profile: profileBuilder.buildProfile(createRange(documents.length)),
    prefixes: computePreferredPrefixes(documents.map(({ summary }) => summary)),
    meanDistance: sumValues(sortedDistances, (distance) => distance) / documents.length,
    outlierThreshold: computeOutlierThreshold(sortedDistances, parameters),
    distanceQuantiles: computeDistanceQuantiles(sortedDistances),
  };
  return { documents, model, members };
}

export class DocumentCluster<D extends IndexedDocument> implements Cluster<D> {
  readonly model: ClusterModel;
  readonly members: ClusterMember<D>[];
  /** An ECMAScript private field, so that deep equality ignores whether the tree has been built. */
  #mergeTree: ClusterMergeTree | undefined;

  constructor({ model, members }: MeasuredCluster<D>, labels: Pick<ClusterModel, 'id' | 'name' | 'traits'>) {
    this.model = { ...labels, ...model };
    this.members = members;
  }

  getMergeTree(): ClusterMergeTree {
    if (this.#mergeTree) return this.#mergeTree;
    const { isGeneralized, wildcards, representative } = this.model;
    const summaries = this.members.map(({ document }) => document.summary);
    const tree = buildMergeTree(summaries, isGeneralized ? createNameMapper(wildcards) : undefined);
    const nodes = tree.paths.findAll(toFlatTree(representative)).filter((node) => node !== undefined);
    return (this.#mergeTree = { ...tree, roots: computeRoots(tree), representativeNodes: new Set(nodes) });
  }
}
