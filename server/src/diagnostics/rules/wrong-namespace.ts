import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import { findMostFrequentItems } from '../../statistics/measures.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { areNamespacesSimilar } from '../../vocabulary/name-similarity.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import { composeMessage, describeNamespace, describeRatio, type Message } from '../message.ts';
import type { SignatureRule, SignatureViolation } from '../rule.ts';
import { computeDisplacement } from '../structure/evidence.ts';
import { scaleCount } from '../structure/features.ts';
import { isOutnumbered, type ItemUsage, type SignatureContext } from '../structure/signature-context.ts';

/** `details` is the usual namespace. */
export const wrongNamespaceRule: SignatureRule<string> = {
  id: 'wrong-namespace',
  scope: 'signature',
  defaultSeverity: 'warning',
  description: 'A name is in another namespace than the same name in other files.',
  help: 'A namespace is compared as text, so https for http, a missing xmlns or a missing prefix makes a different name, which most programs ignore. Correct the declaration or the prefix, or accept the finding.',
  relatedRuleIds: ['misspelt-element', 'misspelt-attribute', 'unexpected-element', 'unexpected-attribute'],

  check(context) {
    return context.minorityItems.flatMap((usage) => {
      const usualName = findUsualItem(usage, context) ?? findPrefixedAttribute(usage, context);
      return (usualName && createViolation(usage, usualName, context)) || [];
    });
  },

  locate({ names, details: namespace }, element, nodes) {
    return nodes
      .getNodes(element, names[0])
      .map((node) => ({ span: getNameSpan(node), fixDescriptors: [{ action: 'set-namespace', namespace }] }));
  },
};

/** Returns `name` without its namespace, and without its prefix if that is undeclared. */
function removeNamespace(name: Name): Name {
  const localName = getLocalName(name);
  return (isAttribute(name) ? '@' : '') + localName.slice(localName.indexOf(':') + 1);
}

/** Groups the items by local name, most frequent first. It is empty if no item has a namespace or a prefix. */
function groupByLocalName({ items }: ElementStatistics): Map<Name, Name[]> {
  const hasNamespace = items.keys().some((name) => /[{:]/.test(name));
  return Map.groupBy(hasNamespace ? findMostFrequentItems(items) : [], removeNamespace);
}

/** Returns the more frequent item of the element that has the same local name. */
function findUsualItem(
  { name, item }: ItemUsage,
  { signature, element, parameters }: SignatureContext,
): Name | undefined {
  const groups = element.derive(groupByLocalName);
  const usualName = groups.size > 0 ? groups.get(removeNamespace(name))![0] : name;
  if (usualName === name || signature.items.includes(usualName) || getLocalName(usualName).includes(':'))
    return undefined;
  return isOutnumbered(item, element.items.get(usualName)!, parameters) ? usualName : undefined;
}

/** For an attribute without a prefix, returns the same name in the namespace of the other attributes, if that is usual. */
function findPrefixedAttribute(
  { name, item }: ItemUsage,
  { signature, view, parameters }: SignatureContext,
): Name | undefined {
  if (!isAttribute(name) || name[1] === '{' || item.occurrenceCount > 1) return undefined;
  const prefixed = signature.items.slice(0, parameters.maxRareItemCount).find((other) => other[1] === '{');
  const usualName = prefixed && `@{${getNamespace(prefixed)}}${getLocalName(name)}`;
  if (!usualName || signature.items.includes(usualName) || view.getNameStatistics(name)!.occurrenceCount > 1)
    return undefined;
  const usualCount = view.getNameStatistics(usualName)?.documentCount ?? 0;
  return usualCount >= parameters.minFrequencyRatio ? usualName : undefined;
}

function createViolation(
  usage: ItemUsage,
  usualName: Name,
  context: SignatureContext,
): SignatureViolation<string> | undefined {
  const { signature, element, view } = context;
  const { name, item } = usage;
  const [namespace, usualNamespace] = [getNamespace(name), getNamespace(usualName)];
  // Namespaces that are equal apart from their digits are versions of one vocabulary.
  if (namespace.replace(/\d+/g, '') === usualNamespace.replace(/\d+/g, '')) return undefined;
  const contentMismatch = compareLocalContent(
    view.getElementStatistics(name, signature.name),
    view.getElementStatistics(usualName),
  );
  if (contentMismatch > 0.5) return undefined;

  const usual = element.items.get(usualName);
  const [rareUses, usualUses] = [view.getNameStatistics(name)!, view.getNameStatistics(usualName)!];
  const isNearMiss = !namespace || areNamespacesSimilar(namespace, usualNamespace);
  const evidence: Message = usual
    ? composeMessage`${describeRatio(usual, signature.name === DOCUMENT ? { ...usual, occurrenceCount: usual.occurrenceCount + item.occurrenceCount } : element)} ${{ name: signature.name }} have it in`
    : composeMessage`${usualUses.documentCount} files have it in`;
  return {
    names: [name],
    details: usualNamespace,
    explainedNames: [usualName],
    features: {
      isSingleEdit: Number(isNearMiss),
      isTypo: Number(isNearMiss),
      spellingRatio: scaleCount(usualUses.occurrenceCount / rareUses.occurrenceCount),
      spellingDocuments: scaleCount(item.documentCount),
      isEstablished: Number(rareUses.documentCount > item.documentCount),
      displacement: signature.name === DOCUMENT ? 0 : computeDisplacement(usualName, context),
      contentMismatch,
    },
    describe: () =>
      composeMessage`${{ name }} is in ${describeNamespace(namespace)}. ${evidence} ${describeNamespace(usualNamespace)}.`,
    example: usual && { population: { name: signature.name }, item: usualName },
  };
}

/** Returns the share of the items of `actual` whose local name no item of `expected` has. */
function compareLocalContent(actual: ElementStatistics | undefined, expected: ElementStatistics | undefined): number {
  if (!actual?.items.size || !expected) return 0;
  const expectedNames = new Set(expected.items.keys().map(removeNamespace));
  return (
    [...actual.items.keys()].filter((name) => !expectedNames.has(removeNamespace(name))).length / actual.items.size
  );
}
