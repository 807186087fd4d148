import type { AssociationMiner, AssociationRule } from '../../statistics/association-rules.ts';
import { getContentMetrics, type ContentMetrics } from '../../statistics/content-metrics.ts';
import type { ElementSet, ElementStatistics, ItemStatistics } from '../../statistics/element-statistics.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import { DOCUMENT, type ElementSignature } from '../../summary/signature.ts';
import { isInclusion, type Name } from '../../xml/names.ts';
import type { DiagnosticParameters } from '../parameters.ts';

/** A discriminator and its value. */
export interface Condition {
  attribute: Name;
  value: string;
}

/** The elements named `name` that meet all the optional restrictions. A message and its example share one. */
export interface Population {
  name: Name;
  parent?: Name;
  condition?: Condition;
  /** A child or attribute that they have. */
  antecedent?: Name;
}

/** A child or attribute of the checked signature, with its frequency in `population`. */
export interface ItemUsage {
  name: Name;
  item: ItemStatistics;
  population: Population;
  statistics: ElementStatistics;
}

/** A usual child or attribute that the checked signature lacks. */
export interface Absence extends Omit<AssociationRule, 'population'> {
  population: Population;
  statistics: ElementStatistics;
}

/** A signature and what the rules know about it. `view` counts the signature. */
export interface SignatureContext {
  signature: ElementSignature;
  view: StatisticsView;
  parameters: DiagnosticParameters;
  /** Statistics and metrics of all elements with the signature's name. */
  element: ElementStatistics;
  metrics: ContentMetrics;
  /** Whether the element has a discriminator value that too few others share to form a population. */
  isRareType: boolean;
  /** The items that few documents have, which is every item if the element is in few documents. */
  minorityItems: ItemUsage[];
  /** The `minorityItems` that few of the elements have. */
  rareItems: ItemUsage[];
  absences: Absence[];
}

interface ElementType {
  population: Population;
  statistics: ElementStatistics;
  dependentItems: ReadonlySet<Name>;
}

/** @param value The value of the element's discriminator, if it has one. */
export function createSignatureContext(
  signature: ElementSignature,
  value: string | undefined,
  view: StatisticsView,
  miner: AssociationMiner,
  parameters: DiagnosticParameters,
): SignatureContext {
  const element = view.getElementStatistics(signature.name)!;
  const anyType = value === undefined ? undefined : getElementType(signature.name, value, view);
  const isRareType = anyType !== undefined && anyType.statistics.occurrenceCount <= parameters.minFrequencyRatio;
  const type = isRareType ? undefined : anyType;

  const minorityItems: ItemUsage[] = [];
  for (const name of signature.items) {
    const isTyped = type?.dependentItems.has(name) === true;
    const statistics = isTyped ? type.statistics : element;
    const item = statistics.items.get(name)!;
    if (!isMinority(item, statistics, parameters) || isInclusion(name)) continue;
    minorityItems.push({ name, item, statistics, population: isTyped ? type.population : { name: signature.name } });
  }
  return {
    signature,
    view,
    parameters,
    element,
    metrics: getContentMetrics(element),
    isRareType,
    minorityItems,
    rareItems: minorityItems.filter((usage) => isRare(usage, parameters)),
    absences: findAbsences(signature, element, type, miner),
  };
}

export function isMinority(part: ElementSet, whole: ElementSet, parameters: DiagnosticParameters): boolean {
  const { maxMinorityDocumentCount, maxMinorityDocumentShare } = parameters;
  const maxDocumentCount = Math.max(maxMinorityDocumentCount, maxMinorityDocumentShare * whole.documentCount);
  // The first test avoids counting the documents of a frequent item.
  return part.rows[0].documentIds.length <= maxDocumentCount && part.documentCount <= maxDocumentCount;
}

/** A mistake is often copied within its document, so a lead in documents or in elements is sufficient. */
export function isOutnumbered(
  rare: ElementSet,
  usual: ElementSet,
  { minFrequencyRatio }: DiagnosticParameters,
): boolean {
  return (
    usual.occurrenceCount >= minFrequencyRatio * rare.occurrenceCount ||
    usual.documentCount >= minFrequencyRatio * rare.documentCount
  );
}

/** An item that a few large documents use throughout is part of their vocabulary. */
function isRare({ item, statistics }: ItemUsage, parameters: DiagnosticParameters): boolean {
  const maxOccurrenceCount = Math.max(
    parameters.maxRareOccurrenceCount,
    parameters.maxRareShare * statistics.occurrenceCount,
  );
  return item.occurrenceCount <= maxOccurrenceCount && isOutnumbered(item, statistics, parameters);
}

function getElementType(name: Name, value: string, view: StatisticsView): ElementType | undefined {
  const { attribute, dependentItems } = view.getDiscriminator(name)!;
  const statistics = view.getTypeStatistics(name, value);
  return statistics && { population: { name, condition: { attribute, value } }, statistics, dependentItems };
}

/** Returns the strongest violated association rule for each absent item. Only `type` is evidence for its dependent items. */
function findAbsences(
  signature: ElementSignature,
  element: ElementStatistics,
  type: ElementType | undefined,
  miner: AssociationMiner,
): Absence[] {
  const { name, parent } = signature;
  if (name === DOCUMENT) return [];
  const absences = new Map<Name, Absence>();
  const local = element.selectByParent(parent)!;
  const addAbsences = (statistics: ElementStatistics, population: Population): void => {
    for (const rule of miner.findViolatedRules(signature, statistics)) {
      const { consequent, antecedent, strength } = rule;
      const isTyped = type?.dependentItems.has(consequent) ?? false;
      // In another parent the name may denote another type, so some element in this parent must have the item.
      if (isTyped !== (statistics === type?.statistics) || !local.items.has(consequent)) continue;
      if (strength <= (absences.get(consequent)?.strength ?? 0)) continue;
      absences.set(consequent, { ...rule, statistics, population: { ...population, antecedent } });
    }
  };
  addAbsences(element, { name });
  if (local !== element) addAbsences(local, { name, parent });
  if (type) addAbsences(type.statistics, type.population);
  return [...absences.values()];
}
