import type { FieldKey } from '../../summary/value-fields.ts';
import type { ValueReader, ValueSummary } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { analyzeDomain, sumOpenDomains, type DomainAnalysis } from './domain-statistics.ts';
import { getFieldName } from './field-names.ts';
import { createFieldProfile, type FieldProfile } from './field-profile.ts';
import { getHashValue } from './hash-table.ts';
import { OutlierTable } from './outlier-table.ts';
import { VALUE_PARAMETERS, type ValueParameters } from './parameters.ts';
import { PostingIndex, type PostingChanges, type ValueSource } from './posting-index.ts';
import { getPostingDocumentId, getPostingFieldIndex } from './postings.ts';
import { ReferenceIndex } from './reference-index.ts';
import { ValueCounter } from './value-counter.ts';
import {
  EMPTY_VALUE_STATISTICS,
  type DomainKey,
  type DomainStatistics,
  type ValueContext,
  type ValueStatistics,
} from './value-statistics.ts';

/**
 * Learns from the values of all documents. `statistics` is a function of the current documents alone: a field whose
 * values have changed is recounted from its postings, and everything that does not depend on it is reused.
 */
export class ValueIndex {
  /** Replaced, never modified, by `update`. */
  statistics: ValueStatistics;
  private readonly parameters: ValueParameters;
  private readonly postings = new PostingIndex();
  private readonly outliers = new OutlierTable();
  private readonly references: ReferenceIndex;
  private readonly profiles = new Map<FieldKey, FieldProfile>();
  private readonly fieldsByName = new Map<Name, Set<FieldKey>>();
  private isOverLimit = false;

  constructor(parameters: ValueParameters = VALUE_PARAMETERS) {
    this.parameters = parameters;
    this.references = new ReferenceIndex(this.postings, parameters);
    this.statistics = { ...EMPTY_VALUE_STATISTICS, parameters };
  }

  /**
   * Makes `sources` the indexed documents; it compares summaries by identity. Returns the paths whose value findings
   * may have changed: those added, changed or removed, and those whose outliers are checked against new statistics.
   */
  update(sources: Iterable<ValueSource>): Set<string> {
    const { changedFields, changedDocuments } = this.postings.update(sources);
    const affectedPaths = new Set(changedDocuments.map(({ before, after }) => (after ?? before)!.path));
    if (changedDocuments.length === 0) return affectedPaths;
    for (const { before, after } of changedDocuments) if (before) this.outliers.moveOutliers(before, after);

    const { maxIndexedValueCount, maxIndexedFieldCount } = this.parameters;
    const wasOverLimit = this.isOverLimit;
    this.isOverLimit =
      this.postings.valueCount > maxIndexedValueCount || this.postings.fieldCount > maxIndexedFieldCount;
    if (this.isOverLimit !== wasOverLimit) for (const field of this.postings.getFields()) changedFields.add(field);

    const addAffectedPaths = (names: Iterable<Name>): void => {
      for (const name of names) {
        for (const id of this.outliers.getDocumentIds(name)) affectedPaths.add(this.postings.documents[id]!.path);
      }
    };
    const counter = new ValueCounter(this.postings.documents);
    const changedFieldsByName = Map.groupBy(changedFields, getFieldName);
    const changedNames = new Set(changedFieldsByName.keys());
    addAffectedPaths(changedNames);
    const domains = new Map(this.statistics.domains);
    const hadProfile = changedFields.values().some((field) => this.profiles.has(field));
    for (const [name, fields] of changedFieldsByName) this.updateName(name, fields, domains, counter);

    if (hadProfile || changedFields.values().some((field) => this.profiles.has(field))) {
      const analyses = this.references.update(this.profiles, counter);
      const toggledKeys = new Set(this.statistics.keys.keys()).symmetricDifference(this.references.keys);
      const names = new Set([...analyses.keys(), ...toggledKeys].map(getFieldName)).difference(changedNames);
      addAffectedPaths(names);
      for (const [field, { outliers }] of analyses) {
        this.outliers.setOutliers(getFieldName(field), `${field}\0references`, outliers);
      }
      for (const name of names) changedNames.add(name);
    }
    addAffectedPaths(changedNames);

    const { references, keys } = this.references;
    this.statistics = {
      parameters: this.parameters,
      domains,
      references,
      keys,
      paths: this.updatePaths(changedDocuments),
    };
    return affectedPaths;
  }

  /** Returns the context of the file at `path`, whose text has the values `summary`. */
  createContext(path: string, summary: ValueSummary): ValueContext {
    const document = this.postings.getDocument(path);
    const indexedSummary = document?.reader.summary;
    const outlierIndices =
      document && indexedSummary === summary ? this.outliers.getValueIndices(document.id) : undefined;
    return { statistics: this.statistics, summary, indexedSummary, outlierIndices };
  }

  /**
   * Returns each indexed document that has `field`, with the field's index in it, in no particular order. With
   * `valueHash`, it may omit the documents in which the field lacks that value.
   */
  *getFieldDocuments(
    field: FieldKey,
    valueHash?: number,
  ): Iterable<{ path: string; reader: ValueReader; fieldIndex: number }> {
    let postings = this.postings.getPostings(field);
    const owners = this.statistics.domains.get(field)?.owners;
    if (valueHash !== undefined && owners && !owners.sharedPaths.has(valueHash)) {
      const ownerId = getHashValue(owners.documentIds, valueHash);
      postings = postings.filter((posting) => getPostingDocumentId(posting) === ownerId);
    }
    for (const posting of postings) {
      const { path, reader } = this.postings.documents[getPostingDocumentId(posting)]!;
      yield { path, reader, fieldIndex: getPostingFieldIndex(posting) };
    }
  }

  /** Recounts the `changedFields` of `name`, and the domain that pools all its fields. */
  private updateName(
    name: Name,
    changedFields: readonly FieldKey[],
    domains: Map<DomainKey, DomainStatistics>,
    counter: ValueCounter,
  ): void {
    const updateDomain = (key: DomainKey, postings: ArrayLike<number>): DomainAnalysis['referenceType'] => {
      counter.countValues(postings);
      const { statistics, outliers, referenceType } = analyzeDomain(counter, name, key === name, this.parameters);
      if (statistics) domains.set(key, statistics);
      else domains.delete(key);
      this.outliers.setOutliers(name, key, outliers);
      return referenceType;
    };

    const fields = getOrInsertComputed(this.fieldsByName, name, () => new Set<FieldKey>());
    for (const field of changedFields) {
      const postings = this.isOverLimit ? [] : this.postings.getPostings(field);
      const type = updateDomain(field, postings);
      if (type) this.profiles.set(field, createFieldProfile(counter, name, type === 'integer', this.parameters));
      else this.profiles.delete(field);
      if (postings.length > 0) fields.add(field);
      else fields.delete(field);
    }
    const members = [...fields].flatMap((field) => domains.get(field) ?? []);
    const sum = members.length > 1 ? sumOpenDomains(members, name, this.parameters) : undefined;
    const pooledFields = members.length > 1 && !sum ? [...fields] : [];
    if (pooledFields.length > 0 || domains.has(name)) updateDomain(name, this.postings.mergePostings(pooledFields));
    if (sum) domains.set(name, sum);
    if (fields.size === 0) this.fieldsByName.delete(name);
  }

  private updatePaths(changedDocuments: PostingChanges['changedDocuments']): ValueStatistics['paths'] {
    if (changedDocuments.every(({ before, after }) => before && after)) return this.statistics.paths;
    const paths = new Map(this.statistics.paths);
    for (const { before, after } of changedDocuments) {
      if (after) paths.set(after.id, after.path);
      else paths.delete(before!.id);
    }
    return paths;
  }
}
