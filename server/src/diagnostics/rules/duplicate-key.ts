import { formatCount, formatNumber, splitPath } from '../../protocol/format.ts';
import { isConditionName, isIdentifierName, isKeyName, isPrimaryIdName } from '../../statistics/values/field-names.ts';
import { getHashValue } from '../../statistics/values/hash-table.ts';
import type { DomainStatistics, Uniqueness, UniquenessScope } from '../../statistics/values/value-statistics.ts';
import { getFieldPath } from '../../summary/value-fields.ts';
import { hashText } from '../../summary/value-hash.ts';
import { isPlaceholder } from '../../summary/value-types.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import type { Features } from '../score.ts';
import type { CheckedValue, DocumentValues } from '../values/document-values.ts';
import { findLocalDuplicates, type LocalDuplicate } from '../values/local-duplicates.ts';
import { VALUE_RULE_PARAMETERS } from '../values/parameters.ts';
import { formatValueName, quoteValue } from '../values/value-messages.ts';
import { defineValueRule, type ValueCandidate } from '../values/value-rule.ts';
import { VALUE_WEIGHTS } from '../values/weights.ts';

export const duplicateKeyRule = defineValueRule({
  id: 'duplicate-key',
  scope: 'workspace',
  defaultSeverity: 'warning',
  description: 'A value that is unique among its peers is given twice.',
  help:
    'XRep learns which attributes and elements have values that are unique within their parent, their file or the ' +
    'workspace, and reports a repetition with a link to the other occurrence. Files of the same name in different ' +
    'directories may share keys. Change or remove one occurrence, or accept the finding if both are intended.',
  weights: VALUE_WEIGHTS['duplicate-key'],
  *findCandidates(values, { path }) {
    const { domains } = values.statistics;
    const mayBeUnique = (key: string): boolean => Object.keys(domains.get(key)?.uniqueness ?? {}).length > 0;
    const keys = values
      .getCheckedValues()
      .filter(
        ({ field, name, text }) =>
          (mayBeUnique(field) || mayBeUnique(name)) && ALPHANUMERIC.test(text) && !isPlaceholder(text),
      );
    for (const duplicate of findLocalDuplicates(keys, values)) {
      if (!isPlausibleKey(duplicate, values)) continue;
      const candidate = describeLocalDuplicate(duplicate, values, path);
      if (candidate) yield candidate;
    }
    yield* findWorkspaceDuplicates(keys, values, path);
  },
});

const ALPHANUMERIC = /[\p{L}\p{N}]/u;
const SCOPE_DESCRIPTIONS: Record<UniquenessScope, string> = {
  parent: 'among their siblings',
  document: 'in their file',
  workspace: 'in the workspace',
};

/** Values often differ without being keys. The less a field looks like a key, the stricter its uniqueness must be. */
function isPlausibleKey({ value, index, firstIndex, uniqueness }: LocalDuplicate, values: DocumentValues): boolean {
  const { reader, statistics } = values;
  if (isPrimaryIdName(value.name)) return true;
  const maxDuplicateCount = Math.max(1, VALUE_RULE_PARAMETERS.maxUnnamedKeyDuplicateShare * uniqueness.comparisonCount);
  const isSibling = reader.getParentStart(index) === reader.getParentStart(firstIndex);
  return (
    uniqueness.duplicateCount <= maxDuplicateCount &&
    (isSibling || isKeyName(value.name) || statistics.keys.has(value.field))
  );
}

/** Returns undefined if the two records are alternatives, such as translations. */
function describeLocalDuplicate(
  duplicate: LocalDuplicate,
  values: DocumentValues,
  path: string,
): ValueCandidate | undefined {
  const { value, index, firstIndex, count, scope, domain, uniqueness } = duplicate;
  const { reader, records, statistics } = values;
  const isSibling = reader.getParentStart(index) === reader.getParentStart(firstIndex);
  const isRecordText = !isSibling && !isAttribute(value.name);
  const record = records.getRecord(index, isRecordText);
  const firstRecord = records.getRecord(firstIndex, isRecordText);
  const names = [...record.keys(), ...firstRecord.keys()];
  if (names.some((name) => isConditionName(name) && record.get(name) !== firstRecord.get(name))) return undefined;
  const differingNames = [...record.keys()].filter(
    (name) => firstRecord.has(name) && firstRecord.get(name) !== record.get(name),
  );
  const hasSameNames = record.size === firstRecord.size && record.keys().every((name) => firstRecord.has(name));
  const isEqual = hasSameNames && differingNames.length === 0 && records.haveEqualChildren(index, firstIndex);
  // A list may name one key twice with other details, a fragment may be reused under several parents, and a further
  // attribute may tell two records of one name apart.
  const isListedReference =
    record.size > 0 && statistics.references.has(value.field) && !statistics.keys.has(value.field);
  const isReused = !isSibling && isAttribute(value.name) && (count > 2 || (isEqual && record.size > 0));
  const { maxDuplicateCount, maxDistantDuplicateCount } = VALUE_RULE_PARAMETERS;
  const isCommon =
    uniqueness.duplicateCount >
    (isSibling || isPrimaryIdName(value.name) ? maxDuplicateCount : maxDistantDuplicateCount);
  const isBetterKey = (name: Name): boolean => isIdentifierName(name) || (isKeyName(name) && !isKeyName(value.name));
  return {
    field: value.field,
    text: value.text,
    spans: [reader.getSpan(index)],
    features: {
      ...getKeyFeatures(value, uniqueness, values),
      otherParent: Number(!isSibling && isAttribute(value.name) && !isPrimaryIdName(value.name)),
      pooled: Number(duplicate.isPooled),
      notSibling: Number(!isSibling),
      interleaved: Number(isSibling && !isKeyName(value.name) && records.isInterleaved(firstIndex, index)),
      text: Number(!isAttribute(value.name)),
      repeatsInDocuments: Number(domain.repeatingScopes.includes('document')),
      equalRecords: Number(isEqual && (record.size > 0 || isSibling)),
      otherNames: Number(!hasSameNames),
      otherIdentifier: Number(differingNames.some(isBetterKey)),
    },
    isInconclusive: isListedReference || isReused || isCommon || (!hasSameNames && !isPrimaryIdName(value.name)),
    describe: () => ({
      message: formatMessage(
        value,
        `is given ${count === 2 ? 'twice' : `${formatNumber(count)} times`}`,
        domain,
        uniqueness,
        scope,
      ),
      fixDescriptors: [],
      relatedLocations: [{ message: 'First occurrence', path, target: reader.getSpan(firstIndex) }],
    }),
  };
}

function* findWorkspaceDuplicates(
  keys: readonly CheckedValue[],
  values: DocumentValues,
  path: string,
): Iterable<ValueCandidate> {
  const { statistics, parameters, reader } = values;
  const duplicates = keys.flatMap((value) => {
    const owners = statistics.domains.get(value.field)?.owners;
    if (!owners) return [];
    const hash = hashText(value.text);
    const documentId = getHashValue(owners.documentIds, hash);
    const paths = owners.sharedPaths.get(hash) ?? (documentId === undefined ? [] : [statistics.paths.get(documentId)!]);
    const otherPaths = paths.filter((other) => other !== path);
    return otherPaths.length > 0 ? { value, otherPaths, isCounted: otherPaths.length < paths.length } : [];
  });
  const { directory, fileName } = splitPath(path);
  for (const group of Map.groupBy(duplicates, ({ value, otherPaths }) => value.field + otherPaths[0]).values()) {
    // Translations, overlays and copies share a file name, or many keys.
    if (group.length > VALUE_RULE_PARAMETERS.maxSharedKeyCount) continue;
    for (const { value, otherPaths, isCounted } of group) {
      const isCopy = otherPaths.some((other) => splitPath(other).fileName === fileName);
      if (isCopy || otherPaths.length >= parameters.maxRareDocumentCount) continue;
      const domain = values.getDomain(value.field)!;
      const indexedDomain = statistics.domains.get(value.field)!;
      const indexed = domain.uniqueness.workspace!;
      const uniqueness = { ...indexed, duplicateCount: indexed.duplicateCount + Number(!isCounted) };
      const target = { names: getFieldPath(value.field).filter(Boolean), value: value.text };
      yield {
        field: value.field,
        text: value.text,
        spans: [reader.getSpan(value.indices[0])],
        features: {
          ...getKeyFeatures(value, uniqueness, values),
          otherFile: 1,
          documentId: Number(
            isPrimaryIdName(value.name) && indexedDomain.occurrenceCount === indexedDomain.documentCount,
          ),
          otherDirectory: Number(splitPath(otherPaths[0]).directory !== directory),
        },
        describe: () => ({
          message: formatMessage(
            value,
            `is also in ${formatCount(otherPaths.length, 'other file')}`,
            domain,
            uniqueness,
            'workspace',
          ),
          fixDescriptors: [],
          relatedLocations: otherPaths.map((other) => ({ message: 'Other occurrence', path: other, target })),
        }),
      };
    }
  }
}

function getKeyFeatures(
  { field, name, text }: CheckedValue,
  uniqueness: Uniqueness,
  { statistics }: DocumentValues,
): Features {
  return {
    comparisonCount: Math.log(uniqueness.comparisonCount),
    duplicateCount: Math.log(uniqueness.duplicateCount),
    identifierName: Number(isPrimaryIdName(name)),
    keyName: Number(isKeyName(name)),
    reference: Number(statistics.references.has(field)),
    phrase: Number(/\s/.test(text)),
  };
}

function formatMessage(
  value: CheckedValue,
  problem: string,
  { occurrenceCount }: DomainStatistics,
  { duplicateCount }: Uniqueness,
  scope: UniquenessScope,
): string {
  const name = formatValueName(value.name);
  const share = `${formatNumber(occurrenceCount - duplicateCount)} of ${formatNumber(occurrenceCount)}`;
  return `${name} ${quoteValue(value.text)} ${problem}. ${share} ${name} are distinct ${SCOPE_DESCRIPTIONS[scope]}.`;
}
