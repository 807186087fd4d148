/** Finds inclusion dependencies: fields whose sampled values are mostly keys of other fields. */
import type { FieldKey } from '../../summary/value-fields.ts';
import { findMinBy, getOrInsertComputed, sumValues } from '../../util/collections.ts';
import { compareText } from '../../xml/names.ts';
import type { FieldProfile, KeyProfile, ReferenceSample } from './field-profile.ts';
import { suggestsReference } from './field-names.ts';
import { addHashValue, createHashTable, findSlot, hasHash } from './hash-table.ts';
import type { ValueParameters } from './parameters.ts';
import type { ListSeparator, ReferenceForm } from './value-statistics.ts';

/** The relations that a field's sample suggests. `evaluateReferences` tests them on all its values. */
export interface ReferenceCandidates {
  separator: ListSeparator;
  relations: (ReferenceForm & Pick<Match, 'targets' | 'minResolvedShare'>)[];
}

interface Match {
  sample: ReferenceSample;
  targets: FieldKey[];
  resolvedWeight: number;
  /** The share of all distinct references that must resolve. */
  minResolvedShare: number;
}

type Profiles = ReadonlyMap<FieldKey, FieldProfile>;

/** Preference for a key field that has a conventional name, and again for one that the reference's name suggests. */
const NAME_PREFERENCE = 1.5;
/** A further target of another name must resolve this many sampled values that earlier targets do not. */
const MIN_FURTHER_SAMPLE_COUNT = 3;
/** A key field with more distinct values than this, relative to another, does not refer to that one. */
const MAX_SOURCE_SIZE_RATIO = 1.1;
/** How much the resolved share of a sample may fall short of the share required of all values. */
const SAMPLING_TOLERANCE = 0.15;

export function discoverReferences(
  profiles: Profiles,
  parameters: ValueParameters,
): Map<FieldKey, ReferenceCandidates> {
  const getKeyFields = indexSampledKeys(profiles, parameters);
  const matchesByField = new Map<FieldKey, Match[]>();
  /** By name and form: the targets that fields with enough evidence have. */
  const establishedTargets = new Map<string, Set<FieldKey>>();
  for (const [field, profile] of profiles) {
    for (const sample of profile.samples) {
      if (sample.weights.size < parameters.minResolvedSampleCount) continue;
      const match = matchSample(field, sample, getKeyFields, profiles, parameters);
      if (!match) continue;
      getOrInsertComputed(matchesByField, field, () => []).push(match);
      const targets = getOrInsertComputed(establishedTargets, getFormKey(profile, sample), () => new Set<FieldKey>());
      targets.add(match.targets[0]);
    }
  }

  // A field with too few values of its own follows the other fields of its name.
  for (const [field, profile] of profiles) {
    for (const sample of profile.samples) {
      if (sample.weights.size >= parameters.minResolvedSampleCount || (profile.key?.hasKeyName && !sample.prefix))
        continue;
      const targets = establishedTargets.get(getFormKey(profile, sample));
      if (!targets) continue;
      const getEstablishedFields = (hash: number): FieldKey[] => getKeyFields(hash).filter((key) => targets.has(key));
      const match = matchSample(field, sample, getEstablishedFields, profiles, {
        ...parameters,
        minResolvedSampleCount: 1,
      });
      if (match) getOrInsertComputed(matchesByField, field, () => []).push(match);
    }
  }
  return new Map(matchesByField.entries().map(([field, matches]) => [field, selectReading(matches)]));
}

function getFormKey({ name }: FieldProfile, { prefix, suffix, isVerbatim }: ReferenceForm): string {
  return `${name} ${isVerbatim} ${prefix}${suffix}`;
}

/** Returns a function from the hash of a sampled value to the key fields that have it. Linear in the number of keys. */
function indexSampledKeys(profiles: Profiles, parameters: ValueParameters): (hash: number) => readonly FieldKey[] {
  let sampleSize = 0;
  for (const { samples } of profiles.values()) for (const { weights } of samples) sampleSize += weights.size;
  const table = createHashTable(2 * sampleSize);
  for (const { samples } of profiles.values()) {
    for (const { weights } of samples) for (const hash of weights.keys()) addHashValue(table, hash, 0);
  }
  // The table's values index this list, in which 0 stands for no field.
  const fieldLists: FieldKey[][] = [[]];
  const addKeys = (field: FieldKey, hashes: Float64Array): void => {
    for (let index = 0; index < hashes.length; index++) {
      if (hashes[index] === 0) continue;
      const slot = findSlot(table, hashes[index]);
      if (table.hashes[slot] === 0) continue;
      if (table.values[slot] === 0) table.values[slot] = fieldLists.push([field]) - 1;
      else fieldLists[table.values[slot]].push(field);
    }
  };
  for (const [field, { key }] of profiles) if (key) addKeys(field, key.documentCounts.hashes);
  return (hash) => {
    const fields = fieldLists[table.values[findSlot(table, hash)]];
    return fields.length > parameters.maxFieldsPerSampledKey ? fieldLists[0] : fields;
  };
}

/** Covers `sample` greedily with key fields other than `source`. Returns undefined if too little of it resolves. */
function matchSample(
  source: FieldKey,
  sample: ReferenceSample,
  getKeyFields: (hash: number) => readonly FieldKey[],
  profiles: Profiles,
  parameters: ValueParameters,
): Match | undefined {
  const sourceProfile = profiles.get(source)!;
  const targets: FieldKey[] = [];
  let unresolvedHashes = [...sample.weights.keys()];
  while (unresolvedHashes.length > 0 && targets.length < parameters.maxTargetCount) {
    const hitCounts = new Map<FieldKey, number>();
    for (const hash of unresolvedHashes) {
      for (const field of getKeyFields(hash))
        if (field !== source) hitCounts.set(field, (hitCounts.get(field) ?? 0) + 1);
    }
    let best: { field: FieldKey; rank: number } | undefined;
    for (const [field, hitCount] of hitCounts) {
      const { name, key } = profiles.get(field)!;
      const isFurtherName = targets.length > 0 && name !== profiles.get(targets[0])!.name;
      if (isFurtherName && hitCount < MIN_FURTHER_SAMPLE_COUNT) continue;
      if (!sample.prefix && sourceProfile.key && targets.length === 0 && isBetterKey(sourceProfile.key, key!)) continue;
      const isNamed = suggestsReference(source, field);
      // Integers coincide by chance, so only names can link them.
      if (sourceProfile.isNumeric && !isNamed) continue;
      const rank = hitCount * getKeyPreference(key!) * (isNamed ? NAME_PREFERENCE : 1);
      if (!best || rank > best.rank || (rank === best.rank && field < best.field)) best = { field, rank };
    }
    if (!best) break;
    targets.push(best.field);
    const { documentCounts } = profiles.get(best.field)!.key!;
    unresolvedHashes = unresolvedHashes.filter((hash) => !hasHash(documentCounts, hash));
  }

  const resolvedCount = sample.weights.size - unresolvedHashes.length;
  if (resolvedCount < parameters.minResolvedSampleCount) return undefined;
  const isNamed = suggestsReference(source, targets[0]);
  const isExplicit = (sample.prefix !== '' && !sample.isVerbatim) || (isNamed && !sourceProfile.key?.hasKeyName);
  const isPlausible = isExplicit || isNamed || profiles.get(targets[0])!.key!.hasKeyName;
  const { explicit, plausible, other } = parameters.minResolvedShares;
  const minResolvedShare = isExplicit ? explicit : isPlausible ? plausible : other;
  if (resolvedCount < (minResolvedShare - SAMPLING_TOLERANCE) * sample.weights.size) return undefined;
  if (!isPlausible && resolvedCount < parameters.minUnnamedResolvedSampleCount) return undefined;
  let resolvedWeight = 0;
  for (const [hash, weight] of sample.weights) if (!unresolvedHashes.includes(hash)) resolvedWeight += weight;
  return { sample, targets, resolvedWeight, minResolvedShare };
}

function getKeyPreference({ uniqueness, hasKeyName }: KeyProfile): number {
  return (1 + uniqueness) * (hasKeyName ? NAME_PREFERENCE : 1);
}

/** Returns whether `key` defines values that `other` only repeats, so that it does not refer to `other`. */
function isBetterKey(key: KeyProfile, other: KeyProfile): boolean {
  return key.hasKeyName && (!other.hasKeyName || key.distinctCount > MAX_SOURCE_SIZE_RATIO * other.distinctCount);
}

/** Chooses the separator, and for each prefix whether to strip it, so that most of the sample resolves. */
function selectReading(matches: Match[]): ReferenceCandidates {
  const readings = (['none', 'punctuation', 'whitespace'] as const).map((separator) => {
    const ranked = matches
      .filter(({ sample }) => sample.separator === separator)
      .sort((a, b) => b.resolvedWeight - a.resolvedWeight || Number(a.sample.isVerbatim) - Number(b.sample.isVerbatim));
    const byForm = Map.groupBy(ranked, ({ sample }) => sample.prefix + sample.suffix);
    return { separator, selected: [...byForm].sort(([a], [b]) => compareText(a, b)).map(([, [best]]) => best) };
  });
  const { separator, selected } = findMinBy(
    readings,
    (reading) => -sumValues(reading.selected, (match) => match.resolvedWeight),
  )!;
  return {
    separator,
    relations: selected.map(({ sample: { prefix, suffix, isVerbatim }, targets, minResolvedShare }) => ({
      prefix,
      suffix,
      isVerbatim,
      targets,
      minResolvedShare,
    })),
  };
}
