/** The logic of `missing-element` and `missing-attribute`. */
import { getContentMetrics } from '../../statistics/content-metrics.ts';
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { computeShare, subtractFrequency } from '../../statistics/measures.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { isAttribute, XML_NAMESPACE, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { composeMessage, describeRatio } from '../message.ts';
import type { Occurrence, SignatureViolation, ViolationTarget } from '../rule.ts';
import { describePopulation } from '../structure/evidence.ts';
import { computeEvidenceFeatures, scaleCount, type StructureFeatures } from '../structure/features.ts';
import { getSibling, type NodeIndex } from '../structure/node-index.ts';
import type { Absence, SignatureContext } from '../structure/signature-context.ts';

const XML_LANG: Name = `@{${XML_NAMESPACE}}lang`;

/** Returns a violation for each of `absences` for which the element has no alternative. */
export function findMissingItems(
  absences: readonly Absence[],
  context: SignatureContext,
): SignatureViolation<undefined>[] {
  const { signature, element, parameters } = context;
  if (absences.length === 0 || absences.length > parameters.maxRareItemCount) return [];
  const possibleAlternatives = signature.items.length > parameters.statistics.maxPairedItemCount ? [] : signature.items;
  return absences.flatMap((absence) => {
    const { consequent: name, population, statistics, jointSupport, antecedentSupport } = absence;
    const peers = population.condition ? statistics : element.selectByParent(signature.parent)!;
    if (possibleAlternatives.some((other) => isAlternative(other, name, peers))) return [];
    return {
      names: [name],
      details: undefined,
      isAbsence: true,
      features: computeAbsenceFeatures(absence, context),
      describe: () =>
        composeMessage`${{ name }} is missing: ${describeRatio(jointSupport, antecedentSupport)} ${describePopulation(population)} have it.`,
      example: { population, item: name },
    };
  });
}

function computeAbsenceFeatures(absence: Absence, context: SignatureContext): StructureFeatures {
  const { consequent: name, population, statistics, jointSupport, antecedentSupport } = absence;
  const { signature, view, absences, rareItems } = context;
  const item = statistics.items.get(name)!;
  const isSameKind = (other: Name): boolean => isAttribute(other) === isAttribute(name);
  const documentCount = Math.min(item.documentCount, jointSupport.distinctCount);
  const features = computeEvidenceFeatures(
    jointSupport,
    documentCount,
    subtractFrequency(antecedentSupport, jointSupport),
    'missingSupport',
  );
  features.hasCondition = Number(population.condition !== undefined);
  features.isRareType = Number(context.isRareType);
  features.requiredItemShare =
    (getContentMetrics(statistics).requiredCount -
      Number(statistics.complete.distinctCount - item.complete.distinctCount <= 1)) /
    statistics.items.size;
  features.overallRarity = scaleCount(1 / computeShare(item, statistics));
  features.hasTextInstead = Number(signature.hasText && !isAttribute(name) && !signature.items.some(isSameKind));
  features.isContainer = Number(
    !isAttribute(name) && getContentMetrics(view.getElementStatistics(name, signature.name)!).childNameCount > 0,
  );
  features.isListItem = Number(computeShare(item.repeated.complete, item) > context.parameters.maxRepeatShare);
  features.absentShare = (absences.length - 1) / (absences.length + signature.items.length);
  features.rareItemShare = rareItems.length / Math.max(1, signature.items.length);
  return features;
}

/** Returns whether `present` recurs, and most elements with it lack `absent`. */
function isAlternative(present: Name, absent: Name, element: ElementStatistics): boolean {
  const item = element.items.get(present)!;
  if (item.distinctCount < 2) return false;
  return getOrInsertComputed(element.derive(createAlternativeTable), `${present} ${absent}`, () => {
    const jointCount = item.select(({ items }) => items.includes(absent)).distinctCount;
    return 2 * jointCount < Math.min(item.complete.distinctCount, element.items.get(absent)!.complete.distinctCount);
  });
}

function createAlternativeTable(): Map<string, boolean> {
  return new Map();
}

export function locateMissingItem({ names }: ViolationTarget, element: XmlElement, nodes: NodeIndex): Occurrence[] {
  const [name] = names;
  if (name === XML_LANG && isUntranslatedOriginal(element, nodes)) return [];
  // An element that was closed before its children must not be given blank copies of them.
  const isClosedEarly =
    element.children.length === 0 &&
    element.parent &&
    nodes.getNodes(element.parent, name).some(({ start }) => start >= element.end);
  return [
    {
      span: getNameSpan(element),
      fixDescriptors: isClosedEarly ? [] : [{ action: 'insert', names }],
    },
  ];
}

/** Returns whether `element` is the first of a run of translations, which inherits its language. */
function isUntranslatedOriginal(element: XmlElement, nodes: NodeIndex): boolean {
  const next = getSibling(element, 1);
  return next?.name === element.name && nodes.hasNode(next, XML_LANG) && getSibling(element, -1)?.name !== element.name;
}
