import type { ElementSet, ElementStatistics } from '../../statistics/element-statistics.ts';
import { subtractFrequency } from '../../statistics/measures.ts';
import { getChildNames } from '../../summary/signature.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import { composeMessage, describeRatio } from '../message.ts';
import type { SignatureRule } from '../rule.ts';
import { computeEvidenceFeatures } from '../structure/features.ts';

export const extraElementRule: SignatureRule<undefined> = {
  id: 'extra-element',
  scope: 'signature',
  defaultSeverity: 'warning',
  description: 'An element has two children where its peers choose one.',
  help: 'Elements of this name hold one child out of several alternatives. Remove one of the two, or accept the finding.',

  check({ signature, element, metrics, parameters }) {
    if (
      signature.hasUnexpandedContent ||
      signature.repeated.length > 0 ||
      metrics.childNameCount < parameters.minChoiceNameCount
    )
      return [];
    const names = getChildNames(signature);
    if (names.length !== 2) return [];
    const exceptions = element.derive(selectMultiChildElements);
    const isAlternative = (name: Name): boolean =>
      !isAttribute(name) &&
      element.items.get(name)!.distinctCount > parameters.minFrequencyRatio * exceptions.distinctCount;
    if (
      !names.every(isAlternative) ||
      element.items.keys().filter(isAlternative).take(parameters.minChoiceNameCount).toArray().length <
        parameters.minChoiceNameCount
    )
      return [];

    const support = subtractFrequency(element, exceptions);
    const [first, second] = names.map((name) => ({ name }));
    const parent = { name: signature.name };
    return [
      {
        names,
        details: undefined,
        isCountExceeded: true,
        features: computeEvidenceFeatures(support, element.documentCount, exceptions),
        describe: () =>
          composeMessage`${second} is a sibling of ${first}. ${describeRatio(support, element)} ${parent} have at most one child.`,
        example: { population: parent, item: names[0], isSingle: true },
      },
    ];
  },

  locate(_, { children }) {
    return [{ span: getNameSpan(children[1]), fixDescriptors: [{ action: 'remove', isSpeculative: true }] }];
  },
};

function selectMultiChildElements(element: ElementStatistics): ElementSet {
  return element.select((signature) => signature.repeated.length > 0 || getChildNames(signature).length > 1);
}
