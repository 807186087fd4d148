/** The learnt value model: immutable plain data, which the request thread replicates by deltas. */
import type { FieldKey } from '../../summary/value-fields.ts';
import type { ValueSummary } from '../../summary/value-summary.ts';
import { applyMapChanges, diffMaps, type MapDelta } from '../../util/map-delta.ts';
import type { Name } from '../../xml/names.ts';
import type { HashTable } from './hash-table.ts';
import { VALUE_PARAMETERS, type ValueParameters } from './parameters.ts';

/** A set of peer values: one field, or, by its `Name`, all fields of an attribute or element name if it has several. */
export type DomainKey = FieldKey | Name;

export interface ValueStatistics {
  parameters: ValueParameters;
  domains: ReadonlyMap<DomainKey, DomainStatistics>;
  /** By the field whose values are the references. */
  references: ReadonlyMap<FieldKey, FieldReferences>;
  /** By each field that some reference names. */
  keys: ReadonlyMap<FieldKey, KeySet>;
  /** The path of each document, by its id. */
  paths: ReadonlyMap<number, string>;
}

export interface ValueCount {
  occurrenceCount: number;
  documentCount: number;
}

/** A case is a pair of a document and a distinct value, so repetition within one document is a single case. */
export interface CaseCount {
  occurrenceCount: number;
  caseCount: number;
}

/** Counts exclude opaque values. */
export interface DomainStatistics extends ValueCount {
  distinctCount: number;
  /** Whether the values are long phrases, or inline elements of mixed content. */
  isProse: boolean;
  /** Every value, if the vocabulary is closed. */
  vocabulary: ReadonlyMap<string, ValueCount> | undefined;
  /** The values that are not placeholders. */
  literals: CaseCount;
  /** By `Constraint`: the literals that violate it. */
  exceptions: CaseCount[];
  /** The `hashLayout` of most literals, with a description in which `0` stands for a hexadecimal digit. */
  layout: { hash: number; pattern: string } | undefined;
  /** The smallest and largest value, if most are numbers. */
  range: [min: number, max: number] | undefined;
  /** For each scope within which the values are nearly always unique. */
  uniqueness: Partial<Record<UniquenessScope, Uniqueness>>;
  /** The scopes within which the values repeat regularly. With few values, a scope is in neither list. */
  repeatingScopes: UniquenessScope[];
  /** If the values are unique in the workspace. */
  owners: KeyOwners | undefined;
  /** The values that are rare in the vocabulary, violate a norm or are duplicates. */
  outlierHashes: ReadonlySet<number>;
}

export type UniquenessScope = 'parent' | 'document' | 'workspace';

export interface Uniqueness {
  /** The number of values that follow another value of the domain in the same scope. */
  comparisonCount: number;
  /** How many of those equal an earlier one. */
  duplicateCount: number;
}

export interface KeyOwners {
  /** By the hash of a value: the id of a document that has it. */
  documentIds: HashTable;
  /** By the hash of a value that several documents have: their sorted paths, at most `maxRareDocumentCount + 1`. */
  sharedPaths: ReadonlyMap<number, string[]>;
}

export interface FieldReferences {
  separator: ListSeparator;
  /** One for each prefix with which the field's values name keys. */
  relations: ReferenceRelation[];
  /** The values that contain an unresolved reference. */
  outlierHashes: ReadonlySet<number>;
}

/** What separates the references in a value. */
export type ListSeparator = 'none' | 'punctuation' | 'whitespace';

/** How a reference is written: `#name` has the prefix `#`, and `${name}` also has the suffix `}`. */
export interface ReferenceForm {
  prefix: string;
  suffix: string;
  /** Whether the key itself includes `prefix` and `suffix`. */
  isVerbatim: boolean;
}

export interface ReferenceRelation extends ReferenceForm {
  /** The key fields, the most important first. */
  targets: FieldKey[];
  /** Whether references name keys of their own document. */
  isLocal: boolean;
  occurrenceCount: number;
  resolvedCount: number;
  distinctCount: number;
  unresolvedDistinctCount: number;
  /** By the hash of a key name: the number of documents in which it is unresolved. */
  unresolvedDocumentCounts: HashTable;
}

/** The sorted distinct values of a key field. */
export interface KeySet extends KeyList {
  /** By the hash of a key: the number of documents that define it. */
  documentCounts: HashTable;
}

export interface KeyList {
  /** The keys, concatenated. `ends` holds the offset after each. */
  text: string;
  ends: Uint32Array;
  /** The `getCharacterMask` of each key. */
  characterMasks: Int32Array;
}

/** What the value rules and features know about one document. */
export interface ValueContext {
  statistics: ValueStatistics;
  /** Of the current text. */
  summary: ValueSummary;
  /** The summary under which `statistics` counts this file, if it does. */
  indexedSummary: ValueSummary | undefined;
  /** Sorted indices of the only values of `indexedSummary` that can violate a rule. */
  outlierIndices?: readonly number[];
}

export const EMPTY_VALUE_STATISTICS: ValueStatistics = {
  parameters: VALUE_PARAMETERS,
  domains: new Map(),
  references: new Map(),
  keys: new Map(),
  paths: new Map(),
};

export interface ValueStatisticsDelta {
  parameters: ValueParameters;
  domains: MapDelta<DomainKey, DomainStatistics>;
  references: MapDelta<FieldKey, FieldReferences>;
  keys: MapDelta<FieldKey, KeySet>;
  paths: MapDelta<number, string>;
}

/** Returns the changes from `previous` to `current`; all of `current` if `previous` is undefined. */
export function createValueStatisticsDelta(
  previous: ValueStatistics | undefined,
  current: ValueStatistics,
): ValueStatisticsDelta {
  const { domains, references, keys, paths } = previous ?? EMPTY_VALUE_STATISTICS;
  const diff = <K, V>(before: ReadonlyMap<K, V>, after: ReadonlyMap<K, V>): MapDelta<K, V> =>
    before === after ? new Map() : diffMaps(before, after);
  return {
    parameters: current.parameters,
    domains: diff(domains, current.domains),
    references: diff(references, current.references),
    keys: diff(keys, current.keys),
    paths: diff(paths, current.paths),
  };
}

export function applyValueStatisticsDelta(
  replica: ValueStatistics | undefined,
  delta: ValueStatisticsDelta,
): ValueStatistics {
  const { domains, references, keys, paths } = replica ?? EMPTY_VALUE_STATISTICS;
  const apply = <K, V>(before: ReadonlyMap<K, V>, changes: MapDelta<K, V>): ReadonlyMap<K, V> =>
    changes.size === 0 ? before : applyMapChanges(before, changes);
  return {
    parameters: delta.parameters,
    domains: apply(domains, delta.domains),
    references: apply(references, delta.references),
    keys: apply(keys, delta.keys),
    paths: apply(paths, delta.paths),
  };
}
