/** The logic of `misspelt-element` and `misspelt-attribute`. */
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { findMostFrequentItems } from '../../statistics/measures.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import {
  classifyEdit,
  EditKind,
  isPluralPair,
  mayBeAnotherWord,
  normalizeName,
  type NormalizedName,
} from '../../vocabulary/name-similarity.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { composeMessage, describeRatio, describeTimes, type Message } from '../message.ts';
import type { Occurrence, SignatureViolation, ViolationTarget } from '../rule.ts';
import { computeContentMismatch, computeDisplacement, describeRarity, isDeclaredName } from '../structure/evidence.ts';
import { scaleCount } from '../structure/features.ts';
import type { NodeIndex } from '../structure/node-index.ts';
import type { ItemUsage, SignatureContext } from '../structure/signature-context.ts';

interface SpellingCandidate {
  usualName: Name;
  editKind: EditKind;
}

/** The items of one element that could be the correct spelling of another, and the memoized matches among them. */
interface Dictionary {
  entries: NormalizedName[];
  candidatesByName: Map<Name, SpellingCandidate[]>;
}

/** Returns a violation for each of `items` and each more frequent item of the element that it resembles. */
export function findMisspellings(
  items: readonly ItemUsage[],
  context: SignatureContext,
): SignatureViolation<FixDescriptor>[] {
  if (items.length === 0) return [];
  const { signature, element, view, parameters } = context;
  return items.flatMap((usage) => {
    if (usage.statistics !== element) return [];
    const candidates = findSpellingCandidates(usage.name, element, context).filter(({ usualName }) => {
      const isRecurring = usage.item.documentCount >= parameters.maxMinorityDocumentCount;
      const minRatio = isRecurring ? parameters.minFrequencyRatio : parameters.minSpellingRatio;
      const isMoreFrequent =
        view.countNodes(usualName, signature.name) >= minRatio * view.countNodes(usage.name, signature.name);
      return (
        isMoreFrequent ||
        element.items.get(usualName)!.documentCount >= parameters.minFrequencyRatio * usage.item.documentCount
      );
    });
    if (candidates.length === 0) return findNeighbourMisspelling(usage, context) ?? [];
    const isAmbiguous = candidates.length > 1 && candidates[1].editKind === candidates[0].editKind;
    return candidates.slice(0, 2).flatMap((candidate) => createViolation(usage, candidate, isAmbiguous, context) ?? []);
  });
}

export function locateMisspelling(
  { names, details }: ViolationTarget<FixDescriptor>,
  element: XmlElement,
  nodes: NodeIndex,
): Occurrence[] {
  return nodes.getNodes(element, names[0]).map((node) => ({ span: getNameSpan(node), fixDescriptors: [details] }));
}

/** Returns the items that resemble `name`: the most similar first, then the most frequent. */
function findSpellingCandidates(
  name: Name,
  element: ElementStatistics,
  { parameters }: SignatureContext,
): SpellingCandidate[] {
  const { entries, candidatesByName } = element.derive(createDictionary);
  if (entries.length === 0) return [];
  return getOrInsertComputed(candidatesByName, name, () => {
    const normalizedName = normalizeName(name);
    const candidates: SpellingCandidate[] = [];
    for (let index = 0; index < Math.min(entries.length, parameters.maxSpellingCandidateCount); index++) {
      const editKind = classifyEdit(normalizedName, entries[index]);
      if (editKind !== EditKind.None && getNamespace(name) === entries[index].namespace)
        candidates.push({ usualName: entries[index].name, editKind });
    }
    return candidates.sort((a, b) => b.editKind - a.editKind);
  });
}

function createDictionary({ items }: ElementStatistics): Dictionary {
  const recurringItems = new Map(
    items.entries().filter(([, item]) => item.occurrenceCount > 2 || item.repeated.occurrenceCount > 0),
  );
  return { entries: findMostFrequentItems(recurringItems).map(normalizeName), candidatesByName: new Map() };
}

function createViolation(
  usage: ItemUsage,
  { usualName, editKind }: SpellingCandidate,
  isAmbiguous: boolean,
  context: SignatureContext,
): SignatureViolation<FixDescriptor> | undefined {
  const { signature, element, metrics, view, parameters, rareItems } = context;
  const { name, item } = usage;
  const usual = element.items.get(usualName)!;
  const content = view.getElementStatistics(name, signature.name);
  const contentMismatch = computeContentMismatch(content, view.getElementStatistics(usualName, signature.name));
  // A root with other content, or with none, starts another kind of document.
  if (signature.name === DOCUMENT && (content!.items.size === 0 || contentMismatch > 0.5)) return undefined;

  const otherDocumentCount = view.getNameStatistics(name)!.documentCount - item.documentCount;
  const hasBothNames = usual.repeated.occurrenceCount === 0 && signature.items.includes(usualName);
  const isEstablished =
    otherDocumentCount > 0 &&
    otherDocumentCount >=
      Math.min(
        view.getNameStatistics(usualName)!.documentCount / parameters.minFrequencyRatio,
        parameters.minEstablishedDocumentCount,
      );
  // Two words that differ by a letter, such as `weight` and `height`, can be siblings.
  if (hasBothNames && editKind < EditKind.Typo && (otherDocumentCount > 0 || editKind === EditKind.Distant))
    return undefined;
  const hasChildren = content?.items.keys().some((itemName) => !isAttribute(itemName)) ?? false;
  const isAnotherWord = isPluralPair(name, usualName)
    ? !hasChildren
    : otherDocumentCount > 0 || mayBeAnotherWord(name, usualName);
  const isSpeculative =
    isAmbiguous ||
    (editKind !== EditKind.Style &&
      item.documentCount > 1 &&
      Math.min(getLocalName(name).length, getLocalName(usualName).length) <= parameters.maxShortNameLength) ||
    contentMismatch > 0 ||
    isAnotherWord;
  return {
    names: [name],
    details: hasBothNames
      ? { action: 'remove', isSpeculative: true }
      : { action: 'rename', to: usualName, isSpeculative },
    explainedNames: [usualName],
    features: {
      isSingleEdit: Number(editKind >= EditKind.Substitution),
      isTypo: Number(editKind >= (isEstablished ? EditKind.Style : EditKind.Typo)),
      hasOtherInitial: Number(
        editKind === EditKind.Substitution &&
          getLocalName(name)[0].toLowerCase() !== getLocalName(usualName)[0].toLowerCase(),
      ),
      spellingRatio: scaleCount(view.countNodes(usualName, signature.name) / view.countNodes(name, signature.name)),
      spellingDocuments: scaleCount(item.documentCount),
      distantCopies: editKind === EditKind.Distant ? scaleCount(item.occurrenceCount / item.documentCount) : 0,
      isEstablished: Number(isEstablished),
      hasBothNames: Number(hasBothNames),
      jointUses: signature.items.includes(usualName)
        ? scaleCount(item.select(({ items }) => items.includes(usualName)).distinctCount)
        : 0,
      displacement: computeDisplacement(usualName, context),
      contentMismatch,
      otherRareItems: editKind >= EditKind.Typo ? 0 : scaleCount(rareItems.length),
      hasKeyLikeNames: Number(!isAttribute(name) && metrics.vocabularyClass !== 'closed'),
      isDeclared: Number(isDeclaredName(name, context)),
    },
    describe: () => describeMisspelling(usage, usualName, context),
    example: { population: { name: signature.name }, item: usualName },
  };
}

function describeMisspelling(usage: ItemUsage, usualName: Name, context: SignatureContext): Message {
  const { signature, element, view, parameters } = context;
  const usual = element.items.get(usualName)!;
  const [parent, rareName, frequentName] = [signature.name, usage.name, usualName].map((name) => ({ name }));
  if (usual.occurrenceCount >= parameters.minFrequencyRatio * usage.item.occurrenceCount) {
    return composeMessage`${describeRarity(usage, context)} ${describeRatio(usual, element)} ${parent} have ${frequentName}.`;
  }
  const [rareTimes, usualTimes] = [usage.name, usualName].map((name) =>
    describeTimes(view.countNodes(name, signature.name)),
  );
  return composeMessage`In ${parent}, ${rareName} occurs ${rareTimes} and ${frequentName} ${usualTimes}.`;
}

/** Compares a long name that no other file has with the items of the element's parent and children. */
function findNeighbourMisspelling(
  usage: ItemUsage,
  context: SignatureContext,
): SignatureViolation<FixDescriptor> | undefined {
  const { signature, element, metrics, view, parameters, rareItems } = context;
  const { name } = usage;
  const isEligible =
    metrics.vocabularyClass === 'closed' &&
    rareItems.length <= parameters.maxRareItemCount &&
    rareItems.includes(usage) &&
    getLocalName(name).length >= parameters.minDistinctiveNameLength;
  if (!isEligible || signature.name === DOCUMENT || view.getNameStatistics(name)!.documentCount > 1) return undefined;
  for (const neighbour of [
    signature.parent,
    ...element.items
      .keys()
      .filter((item) => !isAttribute(item))
      .take(parameters.maxParentCount),
  ]) {
    const statistics = view.getElementStatistics(neighbour)!;
    const candidate = findSpellingCandidates(name, statistics, context).at(0);
    if (candidate?.editKind !== EditKind.Typo || neighbour === DOCUMENT) continue;
    const { usualName } = candidate;
    return {
      names: [name],
      details: { action: 'rename', to: usualName, isSpeculative: true },
      features: {
        isSingleEdit: 1,
        isTypo: 1,
        spellingRatio: scaleCount(view.countNodes(usualName, neighbour)),
        isDeclared: Number(isDeclaredName(name, context)),
      },
      describe: () =>
        composeMessage`${describeRarity(usage, context)} ${describeRatio(statistics.items.get(usualName)!, statistics)} ${{ name: neighbour }} have ${{ name: usualName }}.`,
      example: { population: { name: neighbour }, item: usualName },
    };
  }
  return undefined;
}
