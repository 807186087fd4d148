import type { ValueReader } from '../../summary/value-summary.ts';
import { Constraint, hasConstraint, parseNumber } from '../../summary/value-types.ts';
import {
  createValueAddress,
  getPostingDocumentId,
  getPostingFieldIndex,
  splitValueAddress,
  type DocumentTable,
  type Posting,
  type ValueAddress,
} from './postings.ts';

/** The columns that have an entry for each distinct value. */
const COLUMNS = ['occurrenceCounts', 'documentCounts', 'documentIds', 'valueIndices', 'masks', 'layouts'] as const;
const NO_HASHES: ReadonlySet<number> = new Set();
const PREFETCH_BATCH_SIZE = 128;
const INITIAL_CAPACITY = 256;
const MAX_INITIAL_SLOT_COUNT = 1 << 16;

/**
 * Counts the distinct values of one domain at a time, in scratch arrays. A distinct value is identified by an id below
 * `distinctCount`. Ids depend on the order of the postings, so no result may depend on their order.
 */
export class ValueCounter {
  readonly documents: DocumentTable;
  occurrenceCount = 0;
  opaqueCount = 0;
  inlineCount = 0;
  documentCount = 0;
  distinctCount = 0;
  /** The total length of the distinct values. */
  distinctByteCount = 0;
  /** The range of the values that are numbers. */
  min = Infinity;
  max = -Infinity;
  /** The sum over documents of the number of pairs of values. */
  documentPairCount = 0;

  hashes = new Float64Array(INITIAL_CAPACITY);
  occurrenceCounts = new Int32Array(INITIAL_CAPACITY);
  documentCounts = new Int32Array(INITIAL_CAPACITY);
  /** The document and index of one occurrence. */
  documentIds = new Int32Array(INITIAL_CAPACITY);
  valueIndices = new Int32Array(INITIAL_CAPACITY);
  masks = new Int32Array(INITIAL_CAPACITY);
  /** A scratch column for the caller. */
  layouts = new Int32Array(INITIAL_CAPACITY);

  /** Keeps the compiler from removing the loads of `prefetchPostings`. */
  prefetchChecksum = 0;
  private postings: ArrayLike<Posting> = [];
  /** Open addressing: an id plus 1, or 0 for an empty slot. */
  private slots = new Int32Array(2 * INITIAL_CAPACITY);
  private slotMask = 0;
  /** The id of each occurrence, in the order of the postings. */
  private occurrenceIds = new Int32Array(INITIAL_CAPACITY);

  constructor(documents: DocumentTable) {
    this.documents = documents;
  }

  /** Replaces the counts by those of `postings`, in which the postings of one document must be adjacent. */
  countValues(postings: ArrayLike<Posting>): void {
    this.postings = postings;
    this.occurrenceCount = this.opaqueCount = this.documentCount = this.distinctCount = this.documentPairCount = 0;
    this.inlineCount = this.distinctByteCount = 0;
    this.min = Infinity;
    this.max = -Infinity;
    this.resizeSlots(Math.min(MAX_INITIAL_SLOT_COUNT, 1 << (34 - Math.clz32(postings.length))));
    let previousDocumentId = -1;
    let documentValueCount = 0;
    for (let position = 0; position < postings.length; position++) {
      if (position % PREFETCH_BATCH_SIZE === 0) this.prefetchPostings(position);
      const documentId = getPostingDocumentId(postings[position]);
      const fieldIndex = getPostingFieldIndex(postings[position]);
      const { reader } = this.documents[documentId]!;
      const endIndex = reader.getEndIndex(fieldIndex);
      for (let index = reader.getFirstIndex(fieldIndex); index < endIndex; index++) {
        if (reader.isOpaque(index)) {
          this.opaqueCount++;
          continue;
        }
        if (documentId !== previousDocumentId) {
          previousDocumentId = documentId;
          documentValueCount = 0;
          this.documentCount++;
        }
        if (reader.isInline(index)) this.inlineCount++;
        this.documentPairCount += documentValueCount++;
        this.addValue(reader, documentId, index);
      }
    }
  }

  /** Calls `visit` for each occurrence, document by document, until it returns false. */
  forEachOccurrence(
    visit: (id: number, documentId: number, index: number, reader: ValueReader) => boolean | void,
  ): void {
    const { postings, occurrenceIds } = this;
    let occurrence = 0;
    for (let position = 0; position < postings.length; position++) {
      const documentId = getPostingDocumentId(postings[position]);
      const fieldIndex = getPostingFieldIndex(postings[position]);
      const { reader } = this.documents[documentId]!;
      const endIndex = reader.getEndIndex(fieldIndex);
      for (let index = reader.getFirstIndex(fieldIndex); index < endIndex; index++) {
        if (!reader.isOpaque(index) && visit(occurrenceIds[occurrence++], documentId, index, reader) === false) return;
      }
    }
  }

  /** Returns the address of every occurrence of the values `ids` that `filter` accepts. */
  findOccurrences(ids: readonly number[], filter?: (id: number, documentId: number) => boolean): ValueAddress[] {
    if (ids.every((id) => !filter && this.occurrenceCounts[id] === 1)) {
      return ids.map((id) => createValueAddress(this.documentIds[id], this.valueIndices[id]));
    }
    const isSelected = new Uint8Array(this.distinctCount);
    for (const id of ids) isSelected[id] = 1;
    const addresses: ValueAddress[] = [];
    this.forEachOccurrence((id, documentId, index) => {
      if (isSelected[id] && (filter?.(id, documentId) ?? true)) addresses.push(createValueAddress(documentId, index));
    });
    return addresses;
  }

  getHashes(addresses: readonly ValueAddress[]): ReadonlySet<number> {
    if (addresses.length === 0) return NO_HASHES;
    const hashes = new Set<number>();
    for (const address of addresses) {
      const [documentId, index] = splitValueAddress(address);
      hashes.add(this.documents[documentId]!.reader.getHash(index));
    }
    return hashes;
  }

  /** Returns the reader in which the value `id` has the index `valueIndices[id]`. */
  getReader(id: number): ValueReader {
    return this.documents[this.documentIds[id]]!.reader;
  }

  getText(id: number): string {
    return this.getReader(id).getText(this.valueIndices[id]);
  }

  /** Reads the first record of each posting in a batch. These loads are independent, so their cache misses overlap. */
  private prefetchPostings(start: number): void {
    const { postings, documents } = this;
    const end = Math.min(start + PREFETCH_BATCH_SIZE, postings.length);
    let checksum = 0;
    for (let position = start; position < end; position++) {
      const { reader } = documents[getPostingDocumentId(postings[position])]!;
      checksum ^= reader.getByteEnd(reader.getFirstIndex(getPostingFieldIndex(postings[position])));
    }
    this.prefetchChecksum = checksum;
  }

  private addValue(reader: ValueReader, documentId: number, index: number): void {
    const hash = reader.getHash(index);
    const { slots, slotMask, hashes } = this;
    let slot = hash & slotMask;
    while (slots[slot] !== 0 && hashes[slots[slot] - 1] !== hash) slot = (slot + 1) & slotMask;
    let id = slots[slot] - 1;
    if (id < 0) {
      id = this.distinctCount++;
      if (id === hashes.length) this.growColumns();
      slots[slot] = id + 1;
      this.hashes[id] = hash;
      this.measureValue(id, reader, index);
      this.occurrenceCounts[id] = this.documentCounts[id] = 0;
      this.documentIds[id] = -1;
      if (2 * this.distinctCount > slotMask) this.resizeSlots(4 * (slotMask + 1));
    }
    this.occurrenceCounts[id]++;
    if (this.documentIds[id] !== documentId) {
      this.documentCounts[id]++;
      this.documentIds[id] = documentId;
      this.valueIndices[id] = index;
    }
    if (this.occurrenceCount === this.occurrenceIds.length) this.occurrenceIds = growArray(this.occurrenceIds);
    this.occurrenceIds[this.occurrenceCount++] = id;
  }

  /** Records what needs the bytes of a new distinct value, while they are in the processor's cache. */
  private measureValue(id: number, reader: ValueReader, index: number): void {
    const mask = (this.masks[id] = reader.getConstraintMask(index));
    const start = reader.getByteStart(index);
    const end = reader.getByteEnd(index);
    this.distinctByteCount += end - start;
    // Empty values and placeholders satisfy every type.
    if (!hasConstraint(mask, Constraint.Number) || hasConstraint(mask, Constraint.Url)) return;
    const number = parseNumber(reader.bytes, start, end);
    this.min = Math.min(this.min, number);
    this.max = Math.max(this.max, number);
  }

  /** `slotCount` must be a power of 2. */
  private resizeSlots(slotCount: number): void {
    if (slotCount > this.slots.length) this.slots = new Int32Array(slotCount);
    else this.slots.fill(0, 0, slotCount);
    const { slots, hashes } = this;
    const slotMask = (this.slotMask = slotCount - 1);
    for (let id = 0; id < this.distinctCount; id++) {
      let slot = hashes[id] & slotMask;
      while (slots[slot] !== 0) slot = (slot + 1) & slotMask;
      slots[slot] = id + 1;
    }
  }

  private growColumns(): void {
    for (const column of COLUMNS) this[column] = growArray(this[column]);
    const hashes = new Float64Array(2 * this.hashes.length);
    hashes.set(this.hashes);
    this.hashes = hashes;
  }
}

function growArray(array: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(2 * array.length);
  grown.set(array);
  return grown;
}
