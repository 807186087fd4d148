import { getContentMetrics } from '../../statistics/content-metrics.ts';
import { computeEffectiveSampleSize } from '../../statistics/measures.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import { isAttribute } from '../../xml/names.ts';
import { isCodeRoot, isTestDataPath } from '../document-role.ts';
import type { DocumentContext } from '../types.ts';
import { scaleCount, type StructureFeatures } from './features.ts';

/** `vocabularyNovelty` counts singleton items in this many observations, which is also the weight of its prior. */
const NOVELTY_SAMPLE_SIZE = 500;
/** In an element with fewer observations, singleton items are expected and say nothing about the vocabulary. */
const MIN_OBSERVATION_COUNT = 10;

/** Returns the features that all violations in a document share. `view` must count `summary`. */
export function computeDocumentFeatures(
  { path, summary: { names, signatures } }: DocumentContext,
  view: StatisticsView,
): StructureFeatures {
  let [observationCount, singletonCount] = [NOVELTY_SAMPLE_SIZE, 0];
  for (const name of new Set(signatures.map((signature) => signature.name))) {
    const element = view.getElementStatistics(name)!;
    const sampleSize = computeEffectiveSampleSize(element);
    if (sampleSize < MIN_OBSERVATION_COUNT || getContentMetrics(element).vocabularyClass === 'map') continue;
    observationCount += sampleSize;
    singletonCount += getContentMetrics(element).singletonCount;
  }
  const parents = signatures.filter(({ items }) => items.length > 0 && !isAttribute(items.at(-1)!));
  // One signature with text may be the violation itself.
  const mixedCount = Math.max(0, parents.filter(({ hasText }) => hasText).length - 1);
  return {
    vocabularyNovelty: scaleCount((NOVELTY_SAMPLE_SIZE * singletonCount) / observationCount),
    proseShare: mixedCount / Math.max(1, parents.length),
    isCode: Number(isCodeRoot(names[0])),
    isTestData: Number(isTestDataPath(path)),
  };
}
