/** Repeats the paper's experiment on synthetic data, and prints the table in docs/algorithm.md. */
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import { computeIntraClusterDistance } from '../../../server/src/clustering/comparison.ts';
import type { ClusteringOptions } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import { findMostFrequent, sumValues } from '../../../server/src/util/collections.ts';
import { DocumentGenerator } from './generator.ts';

const TAUS = [0.3, 0.5, 0.8];
const SEEDS = [1, 2, 3];
const CLASS_COUNT = 7;
const DOCUMENTS_PER_CLASS = 200;

const METHODS: [label: string, options: ClusteringOptions][] = [
  ['`leaf-paths`, 7 clusters', { distance: 'leaf-paths', clusters: CLASS_COUNT }],
  ['`paths`, variants', { distance: 'paths' }],
];

interface LabeledDocument extends IndexedDocument {
  classIndex: number;
  byteCount: number;
}

function generateDocuments(seed: number, tau: number): LabeledDocument[] {
  const summarizer = new Summarizer({ keepElements: true });
  return new DocumentGenerator(seed)
    .generateCollection(tau, CLASS_COUNT, DOCUMENTS_PER_CLASS)
    .map(({ text, classIndex }, index) => ({
      path: `${index}.xml`,
      summary: summarizer.summarizeText(text).summary,
      classIndex,
      byteCount: text.length,
    }));
}

/** Returns the cluster count, precision, recall, F and IC. An unclustered document counts as a cluster. */
function evaluateMethod(documents: LabeledDocument[], options: ClusteringOptions): number[] {
  const clusterer = new Clusterer<LabeledDocument>(options);
  const { kinds, unclustered } = clusterer.clusterKinds(documents);
  const clusters = kinds.flatMap((kind) =>
    clusterer.clusterVariants(kind).length > 0 ? clusterer.clusterVariants(kind) : [kind],
  );
  const memberLists = [...clusters.map(({ members }) => members), ...unclustered.map((member) => [member])];
  const assignments = memberLists.flatMap((members, clusterIndex) =>
    members.map(({ document }) => ({ clusterIndex, classIndex: document.classIndex })),
  );
  type Key = 'clusterIndex' | 'classIndex';
  const computePurity = (groupKey: Key, valueKey: Key): number =>
    sumValues(
      Map.groupBy(assignments, (assignment) => assignment[groupKey]).values(),
      (group) => findMostFrequent(group.map((assignment) => assignment[valueKey]))![1],
    ) / assignments.length;
  const precision = computePurity('clusterIndex', 'classIndex');
  const recall = computePurity('classIndex', 'clusterIndex');
  const fMeasure = (2 * precision * recall) / (precision + recall);
  return [memberLists.length, precision, recall, fMeasure, computeIntraClusterDistance(clusters)];
}

console.log('| τ | Method | Mean size | Clusters | Precision | Recall | F | IC |\n|---|---|---|---|---|---|---|---|');
for (const tau of TAUS) {
  const collections = SEEDS.map((seed) => generateDocuments(seed, tau));
  const meanKilobytes = sumValues(collections.flat(), ({ byteCount }) => byteCount) / collections.flat().length / 1000;
  for (const [label, options] of METHODS) {
    const results = collections.map((documents) => evaluateMethod(documents, options));
    const means = results[0].map((_, column) =>
      (sumValues(results, (result) => result[column]) / results.length).toFixed(column === 0 ? 1 : 3),
    );
    console.log(`| ${[tau, label, `${meanKilobytes.toFixed(2)} KB`, ...means].join(' | ')} |`);
  }
}
