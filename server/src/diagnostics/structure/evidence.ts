/** Features and sentences that several structural rules share. */
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { subtractFrequency } from '../../statistics/measures.ts';
import { getLocalName, isAttribute, type Name } from '../../xml/names.ts';
import { composeMessage, describeRatio, type Message } from '../message.ts';
import { computeEvidenceFeatures, scaleCount, type StructureFeatures, type SupportFeature } from './features.ts';
import type { ItemUsage, Population, SignatureContext } from './signature-context.ts';

/** Returns the features of `usage` as an exception to its population. `explainedCount` of the rare items are part of the violation. */
export function computeRarityFeatures(
  { name, item, statistics }: ItemUsage,
  context: SignatureContext,
  supportFeature: SupportFeature,
  explainedCount = 1,
): StructureFeatures {
  const { signature, element, metrics, rareItems, view } = context;
  const features = computeEvidenceFeatures(
    subtractFrequency(statistics, item),
    statistics.documentCount,
    item,
    supportFeature,
  );
  features.vocabularySize = scaleCount(
    isAttribute(name) ? element.items.size - metrics.childNameCount : metrics.childNameCount,
  );
  features.elementParents = scaleCount(view.getNameStatistics(signature.name)!.parents.size);
  features.otherRareItems = scaleCount(1 + rareItems.length - explainedCount);
  features.hasKeyLikeNames = Number(!isAttribute(name) && metrics.vocabularyClass !== 'closed');
  features.isRareType = Number(context.isRareType);
  features.parentDiversity = scaleCount(view.getNameStatistics(name)!.parents.size - 1);
  return features;
}

/** Returns the `displacement` feature of a violation that accounts for the absence of `name`. */
export function computeDisplacement(name: Name | undefined, { absences }: SignatureContext): number {
  const absence = absences.find(({ consequent }) => consequent === name);
  return absence ? 1 + scaleCount(absence.strength) / 2 : 0;
}

export function isDeclaredName(name: Name, { view }: SignatureContext): boolean {
  return view.isDeclared(getLocalName(name));
}

/** Returns the share of the content of `actual`, its item names and its text, that no element of `expected` has. */
export function computeContentMismatch(
  actual: ElementStatistics | undefined,
  expected: ElementStatistics | undefined,
): number {
  if (!actual || !expected) return 0;
  let mismatchCount = Number(actual.textCount > 0 && expected.textCount === 0);
  for (const name of actual.items.keys()) if (!expected.items.has(name)) mismatchCount++;
  return mismatchCount / Math.max(1, actual.items.size + Math.sign(actual.textCount));
}

/** Returns a noun phrase such as `<field> in <table> with type="list"`. */
export function describePopulation({ name, parent, condition, antecedent }: Population): Message {
  return [
    { name },
    ...(parent ? composeMessage` in ${{ name: parent }}` : []),
    ...(condition ? composeMessage` with ${{ name: condition.attribute }}="${condition.value}"` : []),
    ...(antecedent ? composeMessage` ${condition ? 'and' : 'with'} ${{ name: antecedent }}` : []),
  ];
}

/** Returns the sentence that states how rare `usage` is. */
export function describeRarity({ name, item, statistics, population }: ItemUsage, { view }: SignatureContext): Message {
  if (statistics.documentCount > 1 && view.getNameStatistics(name)!.documentCount === 1) {
    return composeMessage`${{ name }} is in no other file.`;
  }
  if (item.occurrenceCount === 1) return composeMessage`No other ${describePopulation(population)} has ${{ name }}.`;
  return composeMessage`Only ${describeRatio(item, statistics)} ${describePopulation(population)} have ${{ name }}.`;
}
