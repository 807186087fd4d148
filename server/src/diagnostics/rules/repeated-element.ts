import { computeShare, subtractFrequency } from '../../statistics/measures.ts';
import { findMinBy, sumValues } from '../../util/collections.ts';
import { normalizeName } from '../../vocabulary/name-similarity.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { composeMessage, describeRatio, listNames, type Message } from '../message.ts';
import type { SignatureRule } from '../rule.ts';
import { computeEvidenceFeatures, scaleCount, type StructureFeatures } from '../structure/features.ts';
import type { SignatureContext } from '../structure/signature-context.ts';

/** A wider record is no further evidence. */
const MAX_RECORD_WIDTH = 15;
const LIST_ENDING = /^(?:e?s|list|set|group|lib)$/;

/** `details` tells whether an element with other content, or in another document, has the same repeat. */
export const repeatedElementRule: SignatureRule<boolean> = {
  id: 'repeated-element',
  scope: 'signature',
  defaultSeverity: 'warning',
  description: 'An element is repeated where its peers occur once.',
  help: 'Many programs read only the first or the last of two elements. The rule also covers a key that a table gives twice. Merge or remove one, or accept the finding.',

  check(context) {
    const { signature, element, metrics, view, parameters } = context;
    // Each branch of a template may hold the child.
    if (signature.hasUnexpandedContent || signature.repeated.length === 0) return [];
    const isTable = isTableOfKeys(context);
    const names = signature.repeated.filter((name) => {
      const item = element.items.get(name)!;
      const isOnlyException =
        item.repeated.occurrenceCount === 1 && item.occurrenceCount > parameters.minFrequencyRatio;
      const isRare =
        (isTable && item.occurrenceCount < metrics.childNameCount) ||
        isOnlyException ||
        computeShare(item.repeated, item) <= parameters.maxRepeatShare;
      // A wrapper that is named after its child holds a list, however short the lists have been.
      return isRare && !isListOf(signature.name, name);
    });
    if (names.length === 0) return [];

    // Several repeated names are one mistake: two records were joined.
    const name = findMinBy(names, (candidate) => -element.items.get(candidate)!.occurrenceCount)!;
    const item = element.items.get(name)!;
    const single = subtractFrequency(item, item.repeated);
    const keyCount = isTable ? metrics.childNameCount - names.length : 0;
    const isKeyEvidence = keyCount > single.occurrenceCount;
    const support = isKeyEvidence ? { occurrenceCount: keyCount, distinctCount: keyCount } : single;
    // A repeat is often copied within its document, so the documents are the independent exceptions.
    const { documentCount } = item.repeated;
    const features = computeEvidenceFeatures(support, item.documentCount, {
      occurrenceCount: documentCount,
      distinctCount: documentCount,
    });
    const listCount = metrics.repeatedNameCount - names.length;
    // For a table, the width is the support already.
    features.recordWidth = isKeyEvidence
      ? 0
      : scaleCount(Math.min((metrics.childNameCount - listCount) / (1 + listCount), MAX_RECORD_WIDTH));
    features.repeatCopies = scaleCount(item.repeated.occurrenceCount / documentCount);
    features.isRareType = Number(context.isRareType);
    const parents = view.getNameStatistics(name)!.parents.keys().take(parameters.maxParentCount);
    features.isListItem = Number(
      parents.some(
        (parent) =>
          parent !== signature.name && view.getElementStatistics(parent)!.items.get(name)!.repeated.distinctCount > 0,
      ),
    );

    const parent = { name: signature.name };
    const evidence: Message = isKeyEvidence
      ? composeMessage`The other ${keyCount} names in ${parent} occur once.`
      : composeMessage`${describeRatio(single, item)} ${parent} with ${{ name }} have it once.`;
    return [
      {
        names,
        details: item.repeated.distinctCount > 1,
        isCountExceeded: true,
        features,
        describe: () => composeMessage`${listNames(names)} ${names.length > 1 ? 'are' : 'is'} repeated. ${evidence}`,
        example: isKeyEvidence ? undefined : { population: parent, item: name, isSingle: true },
      },
    ];
  },

  locate({ names, details: hasPrecedent }, element, nodes) {
    const copies = nodes.getChildren(element, names[0]);
    const features = compareCopies(copies, nodes.text);
    features.isValueList = hasPrecedent ? features.differsInText || features.differsInAttributes : 0;
    const isIdentical = readMarkup(copies[0], nodes.text) === readMarkup(copies[1], nodes.text);
    return [
      {
        span: getNameSpan(copies[1]),
        features,
        fixDescriptors: names.length > 1 ? [] : [{ action: 'remove', isSpeculative: !isIdentical || hasPrecedent }],
      },
    ];
  },
};

/** Returns whether `parent` is `child` with an ending, as `authors` and `authorList` are for `author`. */
function isListOf(parent: Name, child: Name): boolean {
  const [parentName, childName] = [parent, child].map((name) => normalizeName(name).folded);
  return parentName.startsWith(childName) && LIST_ENDING.test(parentName.slice(childName.length));
}

/** Returns whether the element has many different children, and hardly any element repeats one. */
function isTableOfKeys({ signature, element, metrics, parameters }: SignatureContext): boolean {
  const childCount = sumValues(signature.items, (name) => Number(!isAttribute(name)));
  const isRarelyRepeated = (name: Name): boolean =>
    element.items.get(name)!.repeated.distinctCount <= parameters.maxMinorityDocumentCount;
  return (
    childCount >= parameters.minTableSize * signature.repeated.length &&
    metrics.childNameCount >= parameters.minTableSize * metrics.repeatedNameCount &&
    signature.repeated.every(isRarelyRepeated)
  );
}

function compareCopies(copies: readonly XmlElement[], text: string): StructureFeatures {
  const attributeLists = copies.map(({ attributes }) =>
    attributes
      .map(({ start, end }) => text.slice(start, end))
      .sort()
      .join(' '),
  );
  const texts = copies.map((copy) => (copy.hasText ? text.slice(copy.contentStart, copy.contentEnd).trim() : ''));
  return {
    differsInAttributes: Number(new Set(attributeLists).size === copies.length),
    differsInText: Number(new Set(texts).size === copies.length),
    nodeCount: scaleCount(copies.length - 1),
  };
}

function readMarkup({ start, end }: XmlElement, text: string): string {
  return text.slice(start, end);
}
