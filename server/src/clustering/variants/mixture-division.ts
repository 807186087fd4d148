import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { hashPair, hashText } from '../../trees/structural-hash.ts';
import { sumValues } from '../../util/collections.ts';
import {
  agglomerateClusters,
  stopAboveDistance,
  stopAtCount,
  toMergedCluster,
  type Linkage,
} from '../agglomeration.ts';
import type { VariantParameters } from '../parameters.ts';
import type { ClusterModel } from '../types.ts';
import { findAlternative, findChoice } from './choice.ts';
import { FeatureEncoder, type FeatureVector } from './feature-encoder.ts';
import { Mixture, type Component } from './mixture.ts';
import { computeSplitScore } from './split-score.ts';

/** A component's document count is fractional. With less than this, it is empty. */
const MIN_DOCUMENT_COUNT = 0.5;

/** Returns the indices of `documents` in at most `maxPartCount` parts or, by default, in as many as the split score supports. */
export function divideByMixture(
  documents: IndexedDocument[],
  kind: Pick<ClusterModel, 'wildcards'>,
  parameters: VariantParameters,
  maxPartCount?: number,
): number[][] {
  const summaries = sampleDocuments(documents, parameters).map(({ summary }) => summary);
  const encoder = new FeatureEncoder(summaries, kind, parameters);
  const sample = summaries.map((summary) => encoder.encodeDocument(summary));
  const mixture = new Mixture(encoder, sample, parameters.priorElementCount);
  const components = fitComponents(mixture, encoder, sample, parameters, maxPartCount);
  const choice = components.length === 1 && !maxPartCount ? findChoice(encoder, sample, parameters) : undefined;
  if (components.length === 1 && !choice) return [[...documents.keys()]];

  const vectors =
    sample.length === documents.length ? sample : documents.map(({ summary }) => encoder.encodeDocument(summary));
  const labels = choice
    ? vectors.map((vector) => findAlternative(choice, encoder, vector))
    : mixture.classifyDocuments(components, vectors);
  return [...Map.groupBy(labels.keys(), (index) => labels[index]).values()];
}

/** Starts with too many components, and alternates between merging those with a low split score and running EM. */
function fitComponents(
  mixture: Mixture,
  encoder: FeatureEncoder,
  sample: FeatureVector[],
  parameters: VariantParameters,
  maxPartCount: number | undefined,
): Component[] {
  const { emIterationCount, initialComponentCount, minMemberCount, minMemberShare, minRemainingShare } = parameters;
  const minFinalCount = maxPartCount
    ? MIN_DOCUMENT_COUNT
    : Math.max(minMemberCount - MIN_DOCUMENT_COUNT, (minMemberShare / 2) * sample.length);
  const linkage: Linkage<Component> = {
    computeDistance: (a, b) => computeSplitScore(a, b, encoder, parameters),
    mergeClusters: (a, b) => mixture.mergeComponents(a, b),
  };
  const isFinal = maxPartCount ? stopAtCount(maxPartCount) : stopAboveDistance(parameters.minSplitScore);
  const seedCount = Math.max(Math.min(initialComponentCount, sample.length / 2), maxPartCount ?? 1);
  const seeds = selectSeeds(encoder, sample, seedCount).map((seed) => mixture.fitComponent([seed]));
  let components = mixture.runEmIterations(seeds, emIterationCount, MIN_DOCUMENT_COUNT);
  for (let step = 0; ; step++) {
    const { length } = components;
    const merged = agglomerateClusters(
      components.map(toMergedCluster),
      linkage,
      (minDistance, count) => isFinal(minDistance, count) || count <= minRemainingShare * length,
    );
    const isUnchanged = merged.length === length;
    if (step > 0 && isUnchanged) return components;
    // Small components survive the first step, so that they can merge into a large enough one.
    const minDocumentCount = step > 0 || isUnchanged ? minFinalCount : MIN_DOCUMENT_COUNT;
    components = mixture.runEmIterations(
      merged.map(({ cluster }) => cluster),
      emIterationCount,
      minDocumentCount,
    );
  }
}

/** Returns up to `count` distinct vectors of `sample`: those with the least hashes. */
function selectSeeds({ itemsets }: FeatureEncoder, sample: FeatureVector[], count: number): FeatureVector[] {
  const vectorsByHash = Map.groupBy(sample, ({ itemsetIds }) =>
    hashPair(0, sumValues(itemsetIds, (id) => itemsets[id].hash) | 0),
  );
  return Array.from(
    new Int32Array(vectorsByHash.keys()).sort().subarray(0, count),
    (hash) => vectorsByHash.get(hash)![0],
  );
}

/** Samples by the hash of the path, so that a change to one document does not change which others are sampled. */
function sampleDocuments(documents: IndexedDocument[], parameters: VariantParameters): IndexedDocument[] {
  const { maxSampleSize, minSampleSize, maxSampleSignatureCount } = parameters;
  const meanSignatureCount = sumValues(documents, ({ summary }) => summary.signatures.length) / documents.length;
  const targetSize = Math.min(maxSampleSize, Math.max(minSampleSize, maxSampleSignatureCount / meanSignatureCount));
  let stride = 1;
  while (documents.length / stride > targetSize) stride *= 2;
  return stride === 1 ? documents : documents.filter(({ path }) => hashPair(0, hashText(path)) % stride === 0);
}
