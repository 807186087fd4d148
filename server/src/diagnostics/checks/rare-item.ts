/** The logic of `unexpected-element` and `unexpected-attribute`. */
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { computeShare, findMostFrequentItems } from '../../statistics/measures.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { compareNames, EditKind } from '../../vocabulary/name-similarity.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { composeMessage, describeRatio, listNames, type Message } from '../message.ts';
import type { DiagnosticParameters } from '../parameters.ts';
import type { Occurrence, SignatureViolation, ViolationTarget } from '../rule.ts';
import { MAX_INCONCLUSIVE_SCORE, MIN_LOW_CONFIDENCE_SCORE } from '../score.ts';
import {
  computeDisplacement,
  computeRarityFeatures,
  describePopulation,
  describeRarity,
  isDeclaredName,
} from '../structure/evidence.ts';
import type { NodeIndex } from '../structure/node-index.ts';
import { isOutnumbered, type ItemUsage, type SignatureContext } from '../structure/signature-context.ts';

/** The usual name that the rare one replaces, if there is one. */
export type ReplacedName = Name | undefined;

const MAX_SUGGESTED_NAME_COUNT = 3;

export function findUnexpectedItems(
  items: readonly ItemUsage[],
  context: SignatureContext,
): SignatureViolation<ReplacedName>[] {
  const { signature, element, metrics, view, parameters } = context;
  if (items.length === 0 || signature.name === DOCUMENT || context.rareItems.length > parameters.maxRareItemCount)
    return [];
  return items.flatMap((usage) => {
    const { name, item, population } = usage;
    const isSurprising =
      context.absences.length > 0 ||
      usage.statistics.occurrenceCount >= parameters.minUnexpectedRatio * item.distinctCount;
    const isKey = !isAttribute(name) && metrics.vocabularyClass !== 'closed';
    if (!isSurprising || isKey || (!population.condition && item.documentCount > parameters.maxMinorityDocumentCount))
      return [];
    const content = [...(view.getElementStatistics(name, signature.name)?.items.keys() ?? [])];
    const displacedName = findDisplacedName(usage, context);
    // That is a misspelling. If its rule is off, the usual name is reported as missing.
    if (displacedName && compareNames(name, displacedName) >= EditKind.Substitution) return [];
    const equivalentName = displacedName ? undefined : findEquivalentSibling(usage, content, context);
    const replacedName = displacedName ?? equivalentName;
    const usualNames = listUsualNames(usage, context);

    const features = computeRarityFeatures(usage, context, 'unexpectedSupport');
    // Many elements share attribute names, so the other uses of one that replaces a usual one are no evidence.
    if (displacedName && isAttribute(name)) features.parentDiversity = 0;
    features.isUnexplained = Number(!replacedName);
    features.displacement = displacedName
      ? computeDisplacement(displacedName, context)
      : Number(equivalentName !== undefined);
    features.hasOwnStructure = Number(
      !equivalentName && content.some((inner) => !isAttribute(inner) && !element.items.has(inner)),
    );
    features.isDeclared = Number(isDeclaredName(name, context));
    features.hasCondition = Number(population.condition !== undefined);
    const exampleItem = replacedName ?? usualNames.at(0);
    return {
      names: [name],
      details: replacedName,
      explainedNames: replacedName ? [replacedName] : [],
      features,
      maxScore: replacedName ? undefined : getMaxUnexplainedScore(usage, context),
      describe: () => describeUnexpectedItem(usage, replacedName, usualNames, context),
      example: exampleItem === undefined ? undefined : { population, item: exampleItem },
    };
  });
}

/**
 * A rare name that replaces none is valid more often than not, so it is at most a hint. Where other
 * singletons show that new names are frequent, it is reported only in an edit.
 */
function getMaxUnexplainedScore({ item, statistics }: ItemUsage, { metrics, parameters }: SignatureContext): number {
  const otherSingletonCount = metrics.singletonCount - Number(item.distinctCount === 1);
  const exceptionCount = item.distinctCount + otherSingletonCount ** 2;
  const isSurprising = statistics.occurrenceCount > parameters.minUnexpectedRatio * exceptionCount;
  return isSurprising ? MAX_INCONCLUSIVE_SCORE : MIN_LOW_CONFIDENCE_SCORE;
}

/** Marks only the first node with the name. Neither fix is safe: the name may be valid, and removing it loses content. */
export function locateUnexpectedItem(
  { names, details }: ViolationTarget<ReplacedName>,
  element: XmlElement,
  nodes: NodeIndex,
): Occurrence[] {
  const [node] = nodes.getNodes(element, names[0]);
  const fixDescriptors: FixDescriptor[] = [{ action: 'remove', isSpeculative: true }];
  if (details) fixDescriptors.unshift({ action: 'rename', to: details, isSpeculative: true });
  return [{ span: getNameSpan(node), features: { isInline: Number(nodes.isInline(node)) }, fixDescriptors }];
}

function isUsualItem(name: Name, statistics: ElementStatistics, parameters: DiagnosticParameters): boolean {
  const item = statistics.items.get(name);
  return item !== undefined && computeShare(item, statistics) >= parameters.statistics.minAssociationShare;
}

function rankItems({ items }: ElementStatistics): Name[] {
  return findMostFrequentItems(items);
}

function listUsualNames({ name, item, statistics }: ItemUsage, { parameters }: SignatureContext): Name[] {
  return statistics
    .derive(rankItems)
    .values()
    .take(parameters.maxSpellingCandidateCount)
    .filter(
      (other) =>
        isAttribute(other) === isAttribute(name) && isOutnumbered(item, statistics.items.get(other)!, parameters),
    )
    .take(MAX_SUGGESTED_NAME_COUNT)
    .toArray();
}

/** Returns the only usual name that is absent here and from no more elements than have the rare name. */
function findDisplacedName(
  { name, item, statistics }: ItemUsage,
  { absences, parameters }: SignatureContext,
): ReplacedName {
  const displaced = absences.filter(
    ({ consequent, antecedentSupport, jointSupport }) =>
      isAttribute(consequent) === isAttribute(name) &&
      isUsualItem(consequent, statistics, parameters) &&
      antecedentSupport.occurrenceCount - jointSupport.occurrenceCount <= item.occurrenceCount,
  );
  return displaced.length === 1 ? displaced[0].consequent : undefined;
}

/** Returns the only usual sibling name whose elements mostly have all of `content`, if it is absent here. */
function findEquivalentSibling(
  { name, statistics }: ItemUsage,
  content: readonly Name[],
  context: SignatureContext,
): ReplacedName {
  const { signature, view, parameters } = context;
  const firstChild = content.find((inner) => !isAttribute(inner));
  if (!firstChild) return undefined;
  const hasContent = (sibling: ElementStatistics | undefined): boolean =>
    sibling !== undefined &&
    content.every((inner) => sibling.items.has(inner) && computeShare(sibling.items.get(inner)!, sibling) > 0.5);
  const siblings = view
    .getNameStatistics(firstChild)!
    .parents.keys()
    .take(parameters.maxParentCount)
    .filter(
      (other) =>
        other !== name && statistics.items.has(other) && hasContent(view.getElementStatistics(other, signature.name)),
    )
    .toArray();
  const isEquivalent =
    siblings.length === 1 && !signature.items.includes(siblings[0]) && isUsualItem(siblings[0], statistics, parameters);
  return isEquivalent ? siblings[0] : undefined;
}

function describeUnexpectedItem(
  usage: ItemUsage,
  replacedName: ReplacedName,
  usualNames: readonly Name[],
  context: SignatureContext,
): Message {
  const { name, item, statistics } = usage;
  const population = describePopulation(usage.population);
  if (replacedName) {
    return composeMessage`${describeRarity(usage, context)} ${describeRatio(statistics.items.get(replacedName)!, statistics)} ${population} have ${{ name: replacedName }} instead.`;
  }
  if (usualNames.length === 0)
    return composeMessage`${{ name }} is in only ${describeRatio(item, statistics)} ${population}.`;
  const otherCount = statistics.occurrenceCount - item.occurrenceCount;
  return composeMessage`${describeRarity(usage, context)} The other ${otherCount} ${{ name: usage.population.name }} use names such as ${listNames(usualNames)}.`;
}
