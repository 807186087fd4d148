/** What reference discovery needs to know about one field: its keys as hashes, and a sample of its values. */
import type { Name } from '../../xml/names.ts';
import { isKeyName, isReferenceName } from './field-names.ts';
import { addHashValue, createHashTable, type HashTable } from './hash-table.ts';
import { hashText } from '../../summary/value-hash.ts';
import type { ValueParameters } from './parameters.ts';
import { getReferencedKey, splitReferences } from './reference-tokens.ts';
import type { ValueCounter } from './value-counter.ts';
import type { ListSeparator, ReferenceForm } from './value-statistics.ts';

export interface FieldProfile {
  name: Name;
  /** Whether most values are integers. */
  isNumeric: boolean;
  /** If the values may be keys. */
  key: KeyProfile | undefined;
  /** One for each way of reading the values as references. */
  samples: ReferenceSample[];
}

export interface KeyProfile {
  /** By the hash of a value: the number of documents that have it. */
  documentCounts: HashTable;
  /** The share of the values that do not repeat an earlier one, within the scope that fits best. */
  uniqueness: number;
  distinctCount: number;
  hasKeyName: boolean;
}

export interface ReferenceSample extends ReferenceForm {
  separator: ListSeparator;
  /** By the hash of a key name: the share of a sampled value that it makes up, summed over those values. */
  weights: Map<number, number>;
}

const HASH_RANGE = 2 ** 53;
/** Two letters in a row, or a serial name such as `p12`. Any other token matches a key by chance too often. */
const SYMBOL = /\p{L}{2}|^\p{L}\P{L}*\d/u;

/** Profiles the field whose values `counter` has counted. */
export function createFieldProfile(
  counter: ValueCounter,
  name: Name,
  isNumeric: boolean,
  parameters: ValueParameters,
): FieldProfile {
  const key = createKeyProfile(counter, name, parameters);
  const isNumericKey = counter.distinctCount >= parameters.minKeyUniqueness * counter.occurrenceCount;
  return {
    name,
    isNumeric,
    key: !isNumeric || isNumericKey ? key : undefined,
    samples: createSamples(counter, isNumeric, parameters),
  };
}

/** Returns whether `key` is distinctive enough to be a reference in `form`. */
export function isSymbolicKey(key: string, form: ReferenceForm): boolean {
  return form.isVerbatim ? SYMBOL.test(key) : key !== '';
}

function createKeyProfile(counter: ValueCounter, name: Name, parameters: ValueParameters): KeyProfile | undefined {
  const { occurrenceCount, documentCount, distinctCount, hashes, documentCounts } = counter;
  let caseCount = 0;
  for (let id = 0; id < distinctCount; id++) caseCount += documentCounts[id];
  // Uniqueness within documents is evidence only if a document has several values.
  const hasLists = occurrenceCount >= 2 * documentCount;
  const documentUniqueness = hasLists ? (caseCount - documentCount) / (occurrenceCount - documentCount) : 0;
  const uniqueness = Math.max(distinctCount / occurrenceCount, documentUniqueness);
  const hasKeyName = isKeyName(name);
  if (isReferenceName(name)) return undefined;
  if (uniqueness < (hasKeyName ? parameters.minNamedKeyUniqueness : parameters.minKeyUniqueness)) return undefined;
  if (!hasKeyName && distinctCount < parameters.minResolvedSampleCount) return undefined;
  const table = createHashTable(distinctCount);
  for (let id = 0; id < distinctCount; id++) addHashValue(table, hashes[id], documentCounts[id]);
  return { documentCounts: table, uniqueness, distinctCount, hasKeyName };
}

function createSamples(counter: ValueCounter, isNumeric: boolean, parameters: ValueParameters): ReferenceSample[] {
  // Selecting by hash makes the sample independent of the order of the documents.
  const maxHash = (HASH_RANGE * parameters.referenceSampleSize) / counter.distinctCount;
  const values: string[] = [];
  for (let id = 0; id < counter.distinctCount; id++)
    if (counter.hashes[id] <= maxHash) values.push(counter.getText(id));
  values.sort();

  const samples = new Map<string, ReferenceSample>();
  const separators: ListSeparator[] = ['none'];
  if (values.some((value) => /[,;|]/.test(value))) separators.push('punctuation');
  if (values.some((value) => /\S\s+\S/.test(value))) separators.push('whitespace');
  for (const separator of separators) {
    for (const value of values) {
      const tokens = splitReferences(value, separator).slice(0, parameters.maxSampledListLength);
      for (const token of tokens) {
        const { prefix, suffix } = token;
        for (const isVerbatim of prefix ? [true, false] : [true]) {
          const sampleKey = `${separator}${Number(isVerbatim)}${prefix}${suffix}`;
          let sample = samples.get(sampleKey);
          if (!sample) samples.set(sampleKey, (sample = { prefix, suffix, isVerbatim, separator, weights: new Map() }));
          const key = getReferencedKey(token, sample);
          if (!isNumeric && !isSymbolicKey(key, sample)) continue;
          const hash = hashText(key);
          sample.weights.set(hash, (sample.weights.get(hash) ?? 0) + 1 / tokens.length);
        }
      }
    }
  }
  return [...samples.values()].filter(({ weights }) => weights.size > 0);
}
