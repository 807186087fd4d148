/** The logic of `misplaced-element` and `misplaced-attribute`. */
import { getContentMetrics } from '../../statistics/content-metrics.ts';
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { computeEffectiveSampleSize, computeShare } from '../../statistics/measures.ts';
import { DOCUMENT, type ElementSignature } from '../../summary/signature.ts';
import { findMinBy } from '../../util/collections.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan, isElement, type XmlNode } from '../../xml/spans.ts';
import { findLastIndexBefore, type XmlElement } from '../../xml/tree.ts';
import { composeMessage, describeRatio, listNames, type Message } from '../message.ts';
import type { Occurrence, SignatureViolation, ViolationTarget } from '../rule.ts';
import {
  computeContentMismatch,
  computeDisplacement,
  computeRarityFeatures,
  describeRarity,
} from '../structure/evidence.ts';
import { scaleCount } from '../structure/features.ts';
import { getSibling, type NodeIndex } from '../structure/node-index.ts';
import type { ItemUsage, SignatureContext } from '../structure/signature-context.ts';

/** The relation of a destination to the element that has the misplaced node. */
type Relation = 'parent' | 'child' | 'sibling';

export interface MisplacementDetails {
  destination: Name;
  relation: Relation;
  /** The misplaced names that a destination has at most once. */
  singleNames: Name[];
  /** Whether the element may have several children named `destination`. */
  isDestinationRepeated: boolean;
}

interface Placement {
  usage: ItemUsage;
  destination: Name;
  relation: Relation;
  statistics: ElementStatistics;
  /** Ratio of the node's frequencies in the destination and here. */
  ratio: number;
}

/** In a list or in text, an item can be misplaced although its element has too few peers to make it rare. */
export function selectMisplaceableItems({ signature, minorityItems, rareItems }: SignatureContext): ItemUsage[] {
  return signature.repeated.length > 0 || signature.hasText ? minorityItems : rareItems;
}

/**
 * Returns violations for those `items` that are usual in the element's parent, in a child or in a sibling. Items with
 * the same destination form one violation, since a tag that was closed early or late misplaces them all.
 */
export function findMisplacements(
  items: readonly ItemUsage[],
  context: SignatureContext,
): SignatureViolation<MisplacementDetails>[] {
  const { signature, rareItems, parameters } = context;
  if (items.length === 0 || signature.name === DOCUMENT || rareItems.length > parameters.maxRareItemCount) return [];
  const placements = items.flatMap((usage) => findPlacements(usage, context));
  if (placements.length === 0) return [];
  const groups = Map.groupBy(placements, ({ relation, destination }) => `${relation} ${destination}`);
  // An element that shares no content with those in the destination is another type with the same name.
  return Array.from(groups.values(), (group) => createViolation(group, context)).filter(
    ({ features }) => features.contentMismatch! < 1,
  );
}

function findPlacements(usage: ItemUsage, context: SignatureContext): Placement[] {
  const { signature, element, view, parameters } = context;
  const { name } = usage;
  if (usage.statistics !== element) return [];
  const { parents } = view.getNameStatistics(name)!;
  const localCount = parents.get(signature.name)!.occurrenceCount;
  // In an element that otherwise holds only text, a child is suspect even if that mistake is common.
  const isInText =
    !isAttribute(name) && context.metrics.childNameCount === 1 && 2 * element.textCount > element.occurrenceCount;
  const minCount = isInText ? localCount + 1 : parameters.minFrequencyRatio * localCount;
  const placements: Placement[] = [];
  for (const [destination, { occurrenceCount }] of parents.entries().take(parameters.maxParentCount)) {
    if (occurrenceCount < minCount) break;
    const relation = destination === DOCUMENT || destination === name ? undefined : findRelation(destination, context);
    if (!relation || (relation === 'sibling' && isAttribute(name))) continue;
    const statistics = view.getElementStatistics(destination, getDestinationParent(relation, signature))!;
    const item = statistics.items.get(name);
    if (!item || (isAttribute(name) && computeShare(item, statistics) < parameters.minAttributeDestinationShare))
      continue;
    placements.push({ usage, destination, relation, statistics, ratio: occurrenceCount / localCount });
  }
  return placements;
}

/** Returns the name of the destination's parent, if the signature tells it. */
function getDestinationParent(relation: Relation, { name, parent }: ElementSignature): Name | undefined {
  return { parent: undefined, child: name, sibling: parent }[relation];
}

function findRelation(destination: Name, { signature, element, view }: SignatureContext): Relation | undefined {
  if (destination === signature.parent) return 'parent';
  if (element.items.has(destination)) return 'child';
  const isSibling = signature.parent !== DOCUMENT && view.countNodes(destination, signature.parent) > 0;
  return isSibling ? 'sibling' : undefined;
}

function createViolation(
  group: readonly Placement[],
  context: SignatureContext,
): SignatureViolation<MisplacementDetails> {
  const { signature, element, metrics, view } = context;
  const strongest = findMinBy(group, ({ ratio }) => -ratio)!;
  const { usage, destination, relation, statistics } = strongest;
  const names = group.map((placement) => placement.usage.name);
  const isChild = !isAttribute(usage.name);

  const isWrapper = isChild && relation === 'child' && getContentMetrics(statistics).childNameCount === names.length;
  const features = computeRarityFeatures(usage, context, 'misplacedSupport', names.length);
  features.destinationRarity = scaleCount(1 / computeShare(statistics.items.get(usage.name)!, statistics));
  features.isWrapperDestination = Number(isWrapper);
  // In a list that has no peers, the records are the evidence.
  if (relation === 'child' && !context.rareItems.includes(usage))
    features.misplacedSupport = scaleCount(computeEffectiveSampleSize(statistics.items.get(usage.name)!));
  features.isSiblingDestination = Number(relation === 'sibling');
  features.isChildDestination = Number(relation === 'child');
  features.isInlineNesting = Number(
    isChild && relation !== 'child' && 2 * statistics.textCount > statistics.occurrenceCount,
  );
  const isInLeaf = isChild && relation !== 'child' && metrics.childNameCount === names.length;
  features.isInTextElement = Number(
    isInLeaf && !features.isInlineNesting && 2 * element.textCount > element.occurrenceCount,
  );
  features.containerSize = features.vocabularySize;
  features.isRecurring = Number(usage.item.documentCount > 1);
  features.isAttribute = Number(!isChild);
  features.hasSeveralParents = Number(isChild && view.getNameStatistics(usage.name)!.parents.size > 2);
  features.isSelfNested = Number(relation === 'parent' && names.includes(signature.name));
  features.displacement = relation === 'child' ? computeDisplacement(destination, context) : 0;
  features.contentMismatch = computeContentMismatch(
    view.getElementStatistics(usage.name, signature.name),
    view.getElementStatistics(usage.name, destination),
  );
  return {
    names,
    details: {
      destination,
      relation,
      // A wrapper of one name is a list, even if no list has had two items yet.
      singleNames:
        isWrapper && names.length === 1
          ? []
          : names.filter((name) => statistics.items.get(name)!.repeated.occurrenceCount === 0),
      isDestinationRepeated: (element.items.get(destination)?.repeated.occurrenceCount ?? 0) > 0,
    },
    explainedNames: relation === 'child' ? [destination] : [],
    features,
    describe: () => describeMisplacement(names, strongest, context),
    example: { population: { name: destination, parent: getDestinationParent(relation, signature) }, item: usage.name },
  };
}

function describeMisplacement(
  names: readonly Name[],
  { usage, destination, relation, statistics }: Placement,
  context: SignatureContext,
): Message {
  const { name } = usage;
  const rarity = context.rareItems.includes(usage)
    ? describeRarity(usage, context)
    : composeMessage`${{ name }} is directly in ${{ name: context.signature.name }}.`;
  const [subject, object] = names.length > 1 ? [listNames(names), [{ name }]] : [['It'], ['it']];
  const article = { parent: 'the enclosing ', child: '', sibling: 'the sibling ' }[relation];
  const evidence =
    statistics.occurrenceCount > 1
      ? composeMessage`: ${describeRatio(statistics.items.get(name)!, statistics)} have ${object}`
      : [];
  return composeMessage`${rarity} ${subject} may belong ${isAttribute(name) ? 'on' : 'in'} ${article}${{ name: destination }}${evidence}.`;
}

/** Returns nothing if the destination has the nodes already: they are then surplus, not misplaced. */
export function locateMisplacement(
  { names, details }: ViolationTarget<MisplacementDetails>,
  element: XmlElement,
  nodes: NodeIndex,
): Occurrence[] {
  const { destination, relation, singleNames, isDestinationRepeated } = details;
  const misplacedNodes = names.flatMap((name) => nodes.getNodes(element, name)).sort((a, b) => a.start - b.start);
  const [first, last] = [misplacedNodes[0], misplacedNodes.at(-1)!];
  const target = findDestination(element, first, details, nodes);

  const fixDescriptors: FixDescriptor[] = [];
  const isDoubleWrapped =
    relation === 'parent' &&
    names[0] === element.name &&
    element.children.length === 1 &&
    element.attributes.length === 0;
  if (target && !singleNames.some((name) => nodes.hasNode(target, name)))
    fixDescriptors.push({ action: 'move', names, into: target.start, isSpeculative: isDoubleWrapped });
  // Before the first record or after the last, a field may describe the list itself.
  const isBetweenRecords =
    isDestinationRepeated &&
    isElement(first) &&
    isElement(last) &&
    [getSibling(first, -1), getSibling(last, 1)].filter((sibling) => sibling?.name === destination).length >=
      (names.length > 1 ? 1 : 2);
  if (relation === 'child' && isElement(first) && (!target || isBetweenRecords))
    fixDescriptors.push({ action: 'wrap', names, wrapper: destination });
  if (fixDescriptors.length === 0) return [];
  const isAdjacent =
    !target ||
    !isElement(first) ||
    !isElement(last) ||
    isNextTo(target, relation === 'sibling' ? [element, element] : [first, last]);
  return [
    {
      span: getNameSpan(first),
      features: {
        isInline: Number(nodes.isInline(first)),
        needsWrapper: Number(!target),
        isNotAdjacent: Number(!isAdjacent),
      },
      fixDescriptors,
    },
  ];
}

/** Returns the parent, or else the last destination before `node`, or else the first after it. */
function findDestination(
  element: XmlElement,
  node: XmlNode,
  { destination, relation }: MisplacementDetails,
  nodes: NodeIndex,
): XmlElement | undefined {
  if (relation === 'parent') return element.parent;
  const candidates = nodes.getChildren(relation === 'child' ? element : element.parent!, destination);
  return candidates[Math.max(0, findLastIndexBefore(candidates, node.start))];
}

/** Returns whether moving one tag would put the elements from `first` to `last` in `target`. */
function isNextTo(target: XmlElement, [first, last]: XmlElement[]): boolean {
  const [previous, next] = [getSibling(first, -1), getSibling(last, 1)];
  return target === first.parent?.parent ? !previous || !next : previous === target || next === target;
}
