import type { FieldKey } from '../../summary/value-fields.ts';
import { combineHash } from '../../summary/value-hash.ts';
import type { ValueReader } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { addMaskCounts, getDomainConstraintMask } from './constraint-statistics.ts';
import { getFieldName } from './field-names.ts';
import { findChangedFields } from './summary-diff.ts';
import type { DomainKey, DomainStatistics, ValueStatistics } from './value-statistics.ts';

/** How often a value occurs in the indexed and in the current text, and where to read it. */
interface CountChange {
  before: number;
  after: number;
  reader: ValueReader;
  index: number;
}

/** The statistics as they count the current text of one document, in place of its indexed version. */
export class DocumentOverlay {
  private readonly statistics: ValueStatistics;
  private readonly reader: ValueReader;
  private readonly indexedReader: ValueReader | undefined;
  private readonly changedDomains: Set<DomainKey>;
  private readonly fieldIndices = new Map<ValueReader, Map<DomainKey, number[]>>();
  private readonly counts = new Map<DomainKey, Map<number, CountChange>>();
  private readonly domains = new Map<DomainKey, DomainStatistics>();

  /** `indexedReader` is undefined if `statistics` does not count the document. */
  constructor(statistics: ValueStatistics, reader: ValueReader, indexedReader: ValueReader | undefined) {
    this.statistics = statistics;
    this.reader = reader;
    this.indexedReader = indexedReader;
    const changedFields = indexedReader ? [...findChangedFields(indexedReader, reader)] : reader.fields;
    this.changedDomains = new Set([...changedFields, ...changedFields.map(getFieldName)]);
  }

  /** Only counts are updated. What was inferred from them, such as a closed vocabulary or a layout, is kept. */
  getDomain(key: DomainKey): DomainStatistics | undefined {
    const domain = this.statistics.domains.get(key);
    if (!domain || !this.changedDomains.has(key)) return domain;
    return getOrInsertComputed(this.domains, key, () => applyCountChanges(domain, this.getCounts(key).values()));
  }

  /** Returns the sorted indices of the values that can violate a rule: known outliers, and those that the edit affects. */
  findOutlierIndices(): number[] {
    const { reader } = this;
    const indices: number[] = [];
    for (const [fieldIndex, field] of reader.fields.entries()) {
      const isOutlier = this.createOutlierTest(field);
      for (let index = reader.getFirstIndex(fieldIndex); isOutlier && index < reader.getEndIndex(fieldIndex); index++) {
        if (!reader.isOpaque(index) && isOutlier(reader.getHash(index))) indices.push(index);
      }
    }
    return indices;
  }

  /** Returns how many more values of the domain `key` repeat an earlier one than in the indexed text. */
  countAddedDuplicates(key: DomainKey, isWithinParent: boolean): number {
    if (!this.changedDomains.has(key)) return 0;
    const countDuplicates = (reader: ValueReader | undefined): number => {
      const scopedHashes: number[] = [];
      this.forEachValue(reader, key, (own, index) => {
        scopedHashes.push(combineHash(own.getHash(index), isWithinParent ? own.getParentStart(index) : 0));
      });
      return scopedHashes.length - new Set(scopedHashes).size;
    };
    return countDuplicates(this.reader) - countDuplicates(this.indexedReader);
  }

  /** Returns undefined if no value of `field` is an outlier. */
  private createOutlierTest(field: FieldKey): ((hash: number) => boolean) | undefined {
    const name = getFieldName(field);
    const references = this.statistics.references.get(field);
    const domains = [field, name].flatMap((key) => this.statistics.domains.get(key) ?? []);
    if (references?.relations.some(({ targets }) => targets.some((target) => this.changedDomains.has(target))))
      return () => true;

    const knownOutliers = [...domains, ...(references ? [references] : [])]
      .map(({ outlierHashes }) => outlierHashes)
      .filter(({ size }) => size > 0);
    const isKnownOutlier = (hash: number): boolean => knownOutliers.some((hashes) => hashes.has(hash));
    if (domains.length === 0 || !this.changedDomains.has(name))
      return knownOutliers.length > 0 ? isKnownOutlier : undefined;
    const fieldCounts = this.changedDomains.has(field) ? this.getCounts(field) : undefined;
    const nameCounts = this.getCounts(name);
    const mayBeUnique = domains.some(({ uniqueness }) => uniqueness.parent ?? uniqueness.document);
    return (hash) => {
      const { before, after } = nameCounts.get(hash)!;
      const fieldCount = fieldCounts?.get(hash);
      return (
        before !== after ||
        fieldCount?.before !== fieldCount?.after ||
        (mayBeUnique && after > 1) ||
        isKnownOutlier(hash)
      );
    };
  }

  /** By the hash of each value of the domain `key` in either text. */
  private getCounts(key: DomainKey): Map<number, CountChange> {
    return getOrInsertComputed(this.counts, key, () => {
      const counts = new Map<number, CountChange>();
      for (const [side, sideReader] of [
        ['before', this.indexedReader],
        ['after', this.reader],
      ] as const) {
        this.forEachValue(sideReader, key, (reader, index) => {
          getOrInsertComputed(counts, reader.getHash(index), () => ({ before: 0, after: 0, reader, index }))[side]++;
        });
      }
      return counts;
    });
  }

  private forEachValue(
    reader: ValueReader | undefined,
    key: DomainKey,
    visit: (reader: ValueReader, index: number) => void,
  ): void {
    if (!reader) return;
    const indicesByDomain = getOrInsertComputed(this.fieldIndices, reader, () => {
      const indices: Map<DomainKey, number[]> = Map.groupBy(reader.fields.keys(), (index) =>
        getFieldName(reader.fields[index]),
      );
      for (const [index, field] of reader.fields.entries()) indices.set(field, [index]);
      return indices;
    });
    for (const fieldIndex of indicesByDomain.get(key) ?? []) {
      for (let index = reader.getFirstIndex(fieldIndex); index < reader.getEndIndex(fieldIndex); index++) {
        if (!reader.isOpaque(index)) visit(reader, index);
      }
    }
  }
}

function applyCountChanges(domain: DomainStatistics, changes: Iterable<CountChange>): DomainStatistics {
  const vocabulary = domain.vocabulary && new Map(domain.vocabulary);
  const overlay = {
    ...domain,
    vocabulary,
    literals: { ...domain.literals },
    exceptions: domain.exceptions.map((count) => ({ ...count })),
  };
  for (const { before, after, reader, index } of changes) {
    if (before === after) continue;
    const value = reader.getText(index);
    const documentChange = Math.sign(after) - Math.sign(before);
    overlay.occurrenceCount += after - before;
    addMaskCounts(overlay, getDomainConstraintMask(domain, value), after - before, documentChange);
    if (!vocabulary) continue;
    const previous = vocabulary.get(value) ?? { occurrenceCount: 0, documentCount: 0 };
    const occurrenceCount = previous.occurrenceCount + after - before;
    if (occurrenceCount <= 0) vocabulary.delete(value);
    else vocabulary.set(value, { occurrenceCount, documentCount: previous.documentCount + documentChange });
  }
  return overlay;
}
