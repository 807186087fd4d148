import { formatNumber } from '../../protocol/format.ts';
import {
  getFieldName,
  isConditionName,
  isIdName,
  isKeyName,
  isPrimaryIdName,
  suggestsReference,
} from '../../statistics/values/field-names.ts';
import { isSymbolicKey } from '../../statistics/values/field-profile.ts';
import { getHashValue } from '../../statistics/values/hash-table.ts';
import { hashText } from '../../summary/value-hash.ts';
import type { Reference } from '../../statistics/values/key-resolver.ts';
import { formatReference, getTokenSpan, splitReferences } from '../../statistics/values/reference-tokens.ts';
import { isPlaceholder } from '../../summary/value-types.ts';
import { parseFieldKey } from '../../summary/value-fields.ts';
import { getNamespace } from '../../xml/names.ts';
import { XSLT_NAMESPACE } from '../document-role.ts';
import { hasSecretWord } from '../../summary/value-secrets.ts';
import { sumValues } from '../../util/collections.ts';
import { hasLiteralText, type CheckedValue, type DocumentValues } from '../values/document-values.ts';
import {
  createNearMissFixes,
  findNearMisses,
  getBestNearMissFeatures,
  getNearMissFeatures,
  isTypingError,
} from '../values/near-miss.ts';
import { VALUE_RULE_PARAMETERS } from '../values/parameters.ts';
import { formatTargets, formatValueName, quoteValue } from '../values/value-messages.ts';
import { defineValueRule, type CandidateOptions, type ValueCandidate } from '../values/value-rule.ts';
import { VALUE_WEIGHTS } from '../values/weights.ts';

export const unresolvedReferenceRule = defineValueRule({
  id: 'unresolved-reference',
  scope: 'workspace',
  defaultSeverity: 'warning',
  description: 'A value names no key, where its peers nearly always do.',
  help:
    'XRep learns which attributes and elements refer to keys defined elsewhere, also behind a prefix such as # or in ' +
    'a list, and reports a reference that matches none. Where many targets lie outside the workspace, it reports ' +
    'only near misses. Correct the reference or define the key, or accept the finding if the target is external.',
  weights: VALUE_WEIGHTS['unresolved-reference'],
  *findCandidates(values, options) {
    for (const value of values.getCheckedValues()) {
      for (const reference of values.keys.getReferences(value.field, value.text)) {
        const candidate = !values.keys.isResolved(reference) && checkReference(reference, value, values, options);
        if (candidate) yield candidate;
      }
    }
  },
});

const SENTINEL = /^(?:all|any|auto|default|none|null|self|n\/?a)$/i;
/** A wildcard or a negation makes a pattern, not a name. */
const OPERATOR = /[*!]/;
const BEST_NEAR_MISS_FEATURES = getBestNearMissFeatures(unresolvedReferenceRule.weights);

function checkReference(
  reference: Reference,
  value: CheckedValue,
  values: DocumentValues,
  { isReported }: CandidateOptions,
): ValueCandidate | undefined {
  const { relation, token, key } = reference;
  const { field, name } = value;
  const indexedDocumentCount = getHashValue(relation.unresolvedDocumentCounts, hashText(key));
  const otherUnresolvedCount = relation.unresolvedDistinctCount - Number(indexedDocumentCount !== undefined);
  const resolvedCount = relation.distinctCount - relation.unresolvedDistinctCount;
  const isNamed = suggestsReference(field, relation.targets[0]);
  const targetName = getFieldName(relation.targets[0]);
  const hasKeyTarget = isKeyName(targetName);
  const isDefinition = !token.prefix && isKeyName(name) && values.getDomain(field)?.uniqueness.document !== undefined;
  const features = {
    resolvedCount: Math.log(resolvedCount),
    otherUnresolvedCount: Math.log1p(otherUnresolvedCount),
    repeated: Math.log(Math.max(value.indices.length, indexedDocumentCount ?? 1)),
    fragment: Number(token.prefix === '#'),
    variable: Number(token.prefix.startsWith('$')),
    definedElsewhere: Number(relation.isLocal && relation.targets.some((target) => values.keys.isDefined(target, key))),
    namedTarget: Number(isNamed),
    soleException: Number(
      otherUnresolvedCount === 0 && hasKeyTarget && !isKeyName(name) && (isNamed || token.prefix === '#'),
    ),
    numeric: Number(/^\d+$/.test(key)),
    nonKeyTarget: Number(!hasKeyTarget),
    definition: Number(isDefinition),
    fewResolved: Number(resolvedCount < values.parameters.minResolvedSampleCount),
  };
  // Unless a name or a prefix marks a reference, two fields may merely have the same values.
  const mayBeCoincidence = isConditionName(name) || (!isNamed && !token.prefix && !isPrimaryIdName(targetName));
  if (!isReported({ ...features, ...BEST_NEAR_MISS_FEATURES }, mayBeCoincidence) || isExempt(reference, value, values))
    return undefined;

  const keyCount = sumValues(relation.targets, (target) => values.statistics.keys.get(target)!.ends.length);
  const isSearched = keyCount * otherUnresolvedCount <= values.parameters.maxKeyComparisonCount;
  const nearMisses = isSearched ? findNearMisses(key, values.keys.findSimilarKeys(relation, key)) : [];
  const hasExternalTargets = otherUnresolvedCount > VALUE_RULE_PARAMETERS.maxUnresolvedShare * resolvedCount;
  if (hasExternalTargets && nearMisses.length === 0) return undefined;
  if (nearMisses[0]?.edit === 'case' && otherUnresolvedCount > VALUE_RULE_PARAMETERS.maxUnresolvedCountForCase)
    return undefined;
  // Where so many do not resolve, near misses are a convention that the relation does not capture.
  const isLooseRelation =
    otherUnresolvedCount > VALUE_RULE_PARAMETERS.maxConclusiveUnresolvedShare * relation.distinctCount;
  const mayBeExternal =
    nearMisses.length === 0 &&
    token.prefix !== '#' &&
    otherUnresolvedCount > VALUE_RULE_PARAMETERS.maxConclusiveUnresolvedCount;
  return {
    field,
    text: token.text,
    spans: value.indices.map((index) => getTokenSpan(token, value.text, values.reader.getSpan(index))),
    features: {
      ...features,
      ...getNearMissFeatures(key, nearMisses),
      relatedDefinition: Number(name === targetName && !token.prefix && !isTypingError(nearMisses.at(0))),
      qualified: Number(nearMisses.length === 0 && /[.:/]/.test(key)),
    },
    isInconclusive: mayBeCoincidence || mayBeExternal || isLooseRelation || nearMisses[0]?.edit === 'symbol',
    describe() {
      const scope = relation.isLocal ? ' in this file' : '';
      const isCounted = indexedDocumentCount !== undefined;
      const share = `${formatNumber(relation.resolvedCount)} of ${formatNumber(relation.occurrenceCount + (isCounted ? 0 : 1))}`;
      const nearest = nearMisses.length > 0 ? ` The nearest is ${quoteValue(nearMisses[0].candidate)}.` : '';
      const isWholeValue = token.text === value.text.trim();
      return {
        message: `No ${formatTargets(relation.targets)}${scope} is ${quoteValue(key)}. ${share} references in ${formatValueName(name)} name one.${nearest}`,
        fixDescriptors:
          isWholeValue || hasLiteralText(value, values)
            ? createNearMissFixes(nearMisses, (candidate) => formatReference(candidate, relation))
            : [],
      };
    },
  };
}

/** Returns whether `reference` is a quantity, a sentinel, a placeholder, the name of a secret (which is not indexed) or a list of keys. */
function isExempt(reference: Reference, value: CheckedValue, values: DocumentValues): boolean {
  const { relation, token, key } = reference;
  const hasOwnSigil = relation.isVerbatim && token.prefix !== '';
  const isKey = isSymbolicKey(key, relation) || (/^[1-9]\d*$/.test(key) && isIdName(value.name));
  if (!isKey || SENTINEL.test(key) || (!hasOwnSigil && isPlaceholder(key)) || hasSecretWord(key)) return true;
  // In XSLT, `@name` selects an attribute of the input. In a URI, the key precedes the fragment.
  if (token.prefix === '@' && getNamespace(parseFieldKey(value.field).element) === XSLT_NAMESPACE) return true;
  if (key.indexOf('#') > 0 && values.keys.isResolved({ ...reference, key: key.split('#')[0] })) return true;
  if (OPERATOR.test(key)) return true;
  // A reference is trimmed, but the key that it names may have the same padding.
  if (value.text !== token.text && values.keys.isResolved({ ...reference, key: value.text })) return true;
  const items = splitReferences(key, 'punctuation');
  return items.length > 1 && items.every(({ text }) => values.keys.isResolved({ ...reference, key: text }));
}
