import { classifyChildNames, type VocabularyClass } from '../vocabulary/key-like-names.ts';
import { isAttribute } from '../xml/names.ts';
import type { ElementStatistics } from './element-statistics.ts';

/** How constrained the content of an element is, which determines how much an exception means. */
export interface ContentMetrics {
  /** Number of items that only one signature in one document has. */
  singletonCount: number;
  /** Number of items that at most one signature in one document lacks. */
  requiredCount: number;
  childNameCount: number;
  /** Number of child names that some element repeats. */
  repeatedNameCount: number;
  vocabularyClass: VocabularyClass;
}

export function getContentMetrics(element: ElementStatistics): ContentMetrics {
  return element.derive(computeContentMetrics);
}

function computeContentMetrics(element: ElementStatistics): ContentMetrics {
  let [singletonCount, requiredCount] = [0, 0];
  const children = [];
  for (const [name, item] of element.items) {
    if (item.distinctCount === 1) singletonCount++;
    if (element.complete.distinctCount - item.complete.distinctCount <= 1) requiredCount++;
    if (!isAttribute(name)) children.push({ count: item.distinctCount, isRepeated: item.repeated.distinctCount > 0 });
  }
  return {
    singletonCount,
    requiredCount,
    childNameCount: children.length,
    repeatedNameCount: children.filter(({ isRepeated }) => isRepeated).length,
    vocabularyClass: classifyChildNames(children, element.distinctCount),
  };
}
