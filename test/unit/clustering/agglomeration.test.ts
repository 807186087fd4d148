import { expect, test } from 'vitest';
import {
  agglomerateClusters,
  agglomerateToCount,
  stopAtCount,
  toMergedCluster,
  type MergedCluster,
} from '../../../server/src/clustering/agglomeration.ts';
import { CandidateIndex } from '../../../server/src/clustering/candidate-index.ts';
import { agglomerateWithIndex, type IndexedLinkage } from '../../../server/src/clustering/indexed-agglomeration.ts';
import { createRange } from '../../../server/src/util/collections.ts';

/** A cluster is a list of points on a line, and is located at the first. Its feature is that point's hundred. */
const LINKAGE: IndexedLinkage<number[]> = {
  computeDistance: ([a], [b]) => Math.abs(a - b),
  mergeClusters: (a, b) => [...a, ...b],
  absorbClusters: (cluster, others) => cluster.concat(...others),
  getFeatures: ([point]) => [Math.floor(point / 100)],
  getDocumentCount: ({ length }) => length,
};

function createInputs(points: number[]): MergedCluster<number[]>[] {
  return points.map((point) => toMergedCluster([point]));
}

function listPoints(clusters: MergedCluster<number[]>[]): number[][] {
  return clusters.map(({ inputs }) => inputs.flat().sort((a, b) => a - b)).sort(([a], [b]) => a - b);
}

test('merges the closest pair first', () => {
  const mergeDistances: number[] = [];
  const [{ cluster }] = agglomerateClusters(createInputs([0, 20, 1, 22, 5]), LINKAGE, (distance, count) => {
    mergeDistances.push(distance);
    return stopAtCount(1)(distance, count);
  });
  expect(mergeDistances).toEqual([1, 2, 5, 15]);
  expect(cluster).toEqual([20, 22, 5, 0, 1]);
});

test('assigns the clusters beyond the batch to the nearest result when the count is fixed', () => {
  const clusters = [0, 100, 1, 101, 30, 80].map((point) => [point]);
  expect(listPoints(agglomerateToCount(clusters, LINKAGE, 2, 4))).toEqual([
    [0, 1, 30],
    [80, 100, 101],
  ]);
});

test('finds clusters whose inputs are more than a batch apart', () => {
  const inputs = createInputs([0, 100, 1, 200, 2, 101, 300, 102, 400, 3, 500]);
  expect(listPoints(agglomerateWithIndex(inputs, LINKAGE, 5, 4))).toEqual([
    [0, 1, 2, 3],
    [100, 101, 102],
    [200],
    [300],
    [400],
    [500],
  ]);
});

test('merges a cluster with more neighbors than a batch holds, in a linear number of distance computations', () => {
  let computationCount = 0;
  const starLinkage: IndexedLinkage<number[]> = {
    ...LINKAGE,
    computeDistance: (a, b) => (computationCount++, a.includes(0) || b.includes(0) ? 1 : Infinity),
    getFeatures: () => [0],
  };
  expect(listPoints(agglomerateWithIndex(createInputs(createRange(1000)), starLinkage, 1, 4))).toEqual([
    createRange(1000),
  ]);
  expect(computationCount).toBeLessThan(10 * 1000);
});

test('ranks a candidate that shares a rare feature above those that share frequent ones', () => {
  const featureSets = [...createRange(100).map(() => [1, 2, 3]), [1, 7], [1, 2, 3, 7], [8]];
  const index = new CandidateIndex(featureSets);
  expect(index.findCandidates(101, 2)).toEqual([100, 0]);
  expect(index.findCandidates(102, 2)).toEqual([]);
});
