import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { computeShare, findMostFrequentItems } from '../../statistics/measures.ts';
import { sortByPrecedence } from '../../statistics/sibling-order.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { EMPTY_PLACEHOLDER, type MarkupElement } from './markup-tree.ts';
import { SKELETON_PARAMETERS } from './parameters.ts';

/**
 * Returns a new element `name` for a parent `parentName`, with the attributes and descendants that nearly all such
 * elements have in `statistics`. Every value is an empty placeholder.
 */
export function buildElementSkeleton(
  name: Name,
  parentName: Name,
  statistics: StatisticsView,
  { minItemShare, maxItemCount } = SKELETON_PARAMETERS,
): MarkupElement {
  let remainingItemCount = maxItemCount;

  function selectItems(elementStatistics: ElementStatistics): Name[] {
    const itemNames = findMostFrequentItems(elementStatistics.items)
      .slice(0, remainingItemCount)
      .filter((itemName) => computeShare(elementStatistics.items.get(itemName)!, elementStatistics) >= minItemShare);
    remainingItemCount -= itemNames.length;
    return sortByPrecedence(elementStatistics, itemNames);
  }

  function buildElement(elementName: Name, ancestorNames: readonly Name[]): MarkupElement {
    const elementStatistics =
      statistics.getElementStatistics(elementName, ancestorNames.at(-1)) ??
      statistics.getElementStatistics(elementName);
    const itemNames = elementStatistics && !ancestorNames.includes(elementName) ? selectItems(elementStatistics) : [];
    const children = itemNames
      .filter((itemName) => !isAttribute(itemName))
      .map((childName) => buildElement(childName, [...ancestorNames, elementName]));
    const hasText = children.length === 0 && !(elementStatistics && isUsuallyEmpty(elementStatistics));
    return {
      name: elementName,
      attributes: itemNames.filter(isAttribute).map((itemName) => ({ name: itemName, value: EMPTY_PLACEHOLDER })),
      children,
      text: hasText ? EMPTY_PLACEHOLDER : undefined,
    };
  }

  return buildElement(name, [parentName]);
}

function isUsuallyEmpty({ textCount, items, occurrenceCount }: ElementStatistics): boolean {
  let contentCount = textCount;
  for (const [name, item] of items) if (!isAttribute(name)) contentCount += item.occurrenceCount;
  return 2 * contentCount < occurrenceCount;
}
