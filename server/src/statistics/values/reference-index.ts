import { isDeepStrictEqual } from 'node:util';
import type { FieldKey } from '../../summary/value-fields.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { FieldProfile } from './field-profile.ts';
import { addHashValue, createHashTable, type HashTable } from './hash-table.ts';
import { combineHash } from '../../summary/value-hash.ts';
import { createKeySet } from './key-set.ts';
import type { ValueParameters } from './parameters.ts';
import type { PostingIndex } from './posting-index.ts';
import { discoverReferences, type ReferenceCandidates } from './reference-discovery.ts';
import { evaluateReferences, type KeyLookup, type ReferenceAnalysis } from './reference-statistics.ts';
import { ValueCounter } from './value-counter.ts';
import type { FieldReferences, KeySet } from './value-statistics.ts';

/** What the references of a field were computed from. A changed field has a new profile object. */
interface ReferenceInputs {
  candidates: ReferenceCandidates;
  profiles: FieldProfile[];
}

/** Maintains the references between fields, and the keys that they name. */
export class ReferenceIndex {
  references: ReadonlyMap<FieldKey, FieldReferences> = new Map();
  keys: ReadonlyMap<FieldKey, KeySet> = new Map();
  private inputs = new Map<FieldKey, ReferenceInputs>();
  private readonly postings: PostingIndex;
  private readonly parameters: ValueParameters;

  constructor(postings: PostingIndex, parameters: ValueParameters) {
    this.postings = postings;
    this.parameters = parameters;
  }

  /** Returns the new analysis of each field whose references may have changed. The others are reused. */
  update(profiles: ReadonlyMap<FieldKey, FieldProfile>, counter: ValueCounter): Map<FieldKey, ReferenceAnalysis> {
    const candidatesByField = discoverReferences(profiles, this.parameters);
    const lookup = this.createKeyLookup(profiles, candidatesByField);
    const analyses = new Map<FieldKey, ReferenceAnalysis>();
    const inputs = new Map<FieldKey, ReferenceInputs>();
    const references = new Map<FieldKey, FieldReferences>();
    for (const [field, candidates] of candidatesByField) {
      const keyFields = candidates.relations.flatMap(({ targets }) => [
        ...targets,
        ...lookup.getRelatedFields(targets[0]),
      ]);
      const current = { candidates, profiles: [field, ...keyFields].map((key) => profiles.get(key)!) };
      inputs.set(field, current);
      if (!areInputsEqual(current, this.inputs.get(field))) {
        counter.countValues(this.postings.getPostings(field));
        analyses.set(field, evaluateReferences(field, candidates, counter, lookup, this.parameters));
      }
      const fieldReferences = analyses.has(field) ? analyses.get(field)!.references : this.references.get(field);
      if (fieldReferences) references.set(field, fieldReferences);
    }
    for (const field of this.inputs.keys()) {
      if (!inputs.has(field)) analyses.set(field, { references: undefined, outliers: [] });
    }
    this.inputs = inputs;
    this.references = references;
    this.updateKeys(lookup, counter);
    return analyses;
  }

  private updateKeys(lookup: KeyLookup, counter: ValueCounter): void {
    const keys = new Map<FieldKey, KeySet>();
    const relations = this.references.values().flatMap((references) => references.relations);
    for (const field of new Set(relations.flatMap(({ targets }) => targets))) {
      const documentCounts = lookup.getKeys(field);
      const previous = this.keys.get(field);
      if (previous?.documentCounts === documentCounts) {
        keys.set(field, previous);
      } else {
        counter.countValues(this.postings.getPostings(field));
        keys.set(field, createKeySet(counter, documentCounts));
      }
    }
    this.keys = keys;
  }

  private createKeyLookup(
    profiles: ReadonlyMap<FieldKey, FieldProfile>,
    candidatesByField: ReadonlyMap<FieldKey, ReferenceCandidates>,
  ): KeyLookup {
    const uniqueFields = profiles.keys().filter((field) => {
      return (profiles.get(field)!.key?.uniqueness ?? 0) >= this.parameters.minKeyUniqueness;
    });
    const fieldsByName = Map.groupBy(uniqueFields, (field) => profiles.get(field)!.name);
    const refersTo = (field: FieldKey, target: FieldKey): boolean =>
      candidatesByField.get(field)?.relations.some(({ targets }) => targets[0] === target) ?? false;
    const relatedFields = new Map<FieldKey, FieldKey[]>();
    const definitions = new Map<FieldKey, HashTable>();
    const keyCounter = new ValueCounter(this.postings.documents);
    return {
      getKeys: (field) => profiles.get(field)!.key!.documentCounts,
      getDefinitions: (field) => getOrInsertComputed(definitions, field, () => this.hashDefinitions(field, keyCounter)),
      getRelatedFields: (target) =>
        getOrInsertComputed(relatedFields, target, () =>
          (fieldsByName.get(profiles.get(target)!.name) ?? []).filter((field) => !refersTo(field, target)).sort(),
        ),
    };
  }

  private hashDefinitions(field: FieldKey, counter: ValueCounter): HashTable {
    counter.countValues(this.postings.getPostings(field));
    const table = createHashTable(counter.occurrenceCount);
    counter.forEachOccurrence(
      (id, documentId) => void addHashValue(table, combineHash(counter.hashes[id], documentId), 1),
    );
    return table;
  }
}

function areInputsEqual(inputs: ReferenceInputs, previous: ReferenceInputs | undefined): boolean {
  return (
    inputs.profiles.length === previous?.profiles.length &&
    inputs.profiles.every((profile, index) => profile === previous.profiles[index]) &&
    isDeepStrictEqual(inputs.candidates, previous.candidates)
  );
}
