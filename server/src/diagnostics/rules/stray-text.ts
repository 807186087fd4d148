import type { ElementSet, ElementStatistics } from '../../statistics/element-statistics.ts';
import { findMostFrequentItems, subtractFrequency } from '../../statistics/measures.ts';
import { getChildNames } from '../../summary/signature.ts';
import { isPlaceholder } from '../../summary/value-types.ts';
import { sumValues } from '../../util/collections.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { findTextSpans } from '../../xml/values.ts';
import { composeMessage, describeRatio } from '../message.ts';
import type { SignatureRule } from '../rule.ts';
import { computeEvidenceFeatures, scaleCount } from '../structure/features.ts';
import { isMinority, isOutnumbered } from '../structure/signature-context.ts';

/** The name in the suppression key, as in XPath. */
const TEXT_NODE: Name = 'text()';
const ALPHANUMERIC_RUN = /[\p{L}\p{N}]{2}/u;

export const strayTextRule: SignatureRule<undefined> = {
  id: 'stray-text',
  scope: 'signature',
  defaultSeverity: 'warning',
  description: 'An element has text where its peers have only child elements.',
  help: 'The text may be an accidental keystroke, the remainder of a comment, or a value that lacks its element. Remove it or enclose it in an element, or accept the finding.',

  check({ signature, element, metrics, view, parameters, isRareType, absences }) {
    if (!signature.hasText || signature.hasUnexpandedContent || metrics.childNameCount === 0) return [];
    const { withText, withOnlyChildren, usualChild } = element.derive(classifyContent);
    if (!isMinority(withText, element, parameters)) return [];
    const childNames = getChildNames(signature);
    const parent = { name: signature.name };
    // In this parent, the name may denote a text element.
    if (childNames.length === 0 && !withOnlyChildren.rows.some(({ payload }) => payload.parent === signature.parent))
      return [];

    // A list that has no peers is compared with the gaps between its own children.
    const isOnlyList =
      element.occurrenceCount < parameters.minTableSize &&
      withText.occurrenceCount === 1 &&
      signature.repeated.length > 0;
    const childCount = isOnlyList ? sumValues(childNames, (name) => view.countNodes(name, signature.name)) : 0;
    const isListEvidence = childCount >= parameters.minTableSize;
    if (
      !isListEvidence &&
      (withOnlyChildren.rows.length === 0 || !isOutnumbered(withText, withOnlyChildren, parameters))
    )
      return [];

    const support = isListEvidence ? { occurrenceCount: childCount, distinctCount: 1 } : withOnlyChildren;
    const features = computeEvidenceFeatures(support, element.documentCount, withText);
    features.isOnlyText = Number(childNames.length === 0);
    features.isRareType = Number(isRareType);
    features.parentDiversity =
      childNames.length === 0 ? scaleCount(view.getNameStatistics(signature.name)!.parents.size) : 0;
    const evidence = isListEvidence
      ? composeMessage`${parent} holds ${childCount} elements.`
      : composeMessage`${describeRatio(subtractFrequency(element, withText), element)} ${parent} have no text of their own.`;
    return [
      {
        names: [TEXT_NODE],
        details: undefined,
        explainedNames:
          childNames.length === 0
            ? absences.map(({ consequent }) => consequent).filter((name) => !isAttribute(name))
            : [],
        features,
        describe: () => composeMessage`Text is directly in ${parent}. ${evidence}`,
        example: isListEvidence ? undefined : { population: parent, item: usualChild },
      },
    ];
  },

  locate(_, element, { text }) {
    const spans = findTextSpans(text, element);
    // Text in most gaps between the children is mixed content.
    if (spans.length > 1 && 3 * spans.length > element.children.length) return [];
    return spans
      .filter(({ start, end }) => !isPlaceholder(text.slice(start, end)))
      .map((span) => ({
        span,
        features: { nodeCount: scaleCount(spans.length) },
        fixDescriptors: [
          { action: 'remove-text', isSpeculative: ALPHANUMERIC_RUN.test(text.slice(span.start, span.end)) },
        ],
      }));
  },
};

function classifyContent(element: ElementStatistics): {
  withText: ElementSet;
  withOnlyChildren: ElementSet;
  usualChild: Name;
} {
  return {
    withText: element.select(({ hasText }) => hasText),
    withOnlyChildren: element.select(({ hasText, items }) => !hasText && items.some((name) => !isAttribute(name))),
    usualChild: findMostFrequentItems(element.items).find((name) => !isAttribute(name))!,
  };
}
