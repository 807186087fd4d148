import type { FieldKey } from '../../summary/value-fields.ts';
import { ValueReader, type ValueSummary } from '../../summary/value-summary.ts';
import { sumValues } from '../../util/collections.ts';
import { createPosting, getPostingDocumentId, type Posting, type ValueDocument } from './postings.ts';
import { findChangedFields } from './summary-diff.ts';

/** A document's values, by its path. */
export interface ValueSource {
  path: string;
  values: ValueSummary;
}

export interface PostingChanges {
  changedFields: Set<FieldKey>;
  /** A path keeps its id when its summary is replaced. */
  changedDocuments: { before?: ValueDocument; after?: ValueDocument }[];
}

/** The inverted index from each field to the documents that have it. */
export class PostingIndex {
  readonly documents: (ValueDocument | undefined)[] = [];
  valueCount = 0;
  private readonly documentsByPath = new Map<string, ValueDocument>();
  private readonly fields = new Map<FieldKey, { field: FieldKey; postings: Posting[] }>();
  private readonly freeIds: number[] = [];

  get fieldCount(): number {
    return this.fields.size;
  }

  getDocument(path: string): ValueDocument | undefined {
    return this.documentsByPath.get(path);
  }

  getPostings(field: FieldKey): readonly Posting[] {
    return this.fields.get(field)?.postings ?? [];
  }

  /** Returns the postings of all `fields`, sorted, so that those of one document are adjacent. */
  mergePostings(fields: readonly FieldKey[]): Posting[] {
    const lists = fields.map((field) => this.getPostings(field));
    const merged = new Float64Array(sumValues(lists, ({ length }) => length));
    let offset = 0;
    for (const postings of lists) {
      merged.set(postings, offset);
      offset += postings.length;
    }
    // `ValueCounter` stays monomorphic only if every list of postings is an array.
    return Array.from(merged.sort());
  }

  getFields(): Iterable<FieldKey> {
    return this.fields.keys();
  }

  /** Makes `sources` the indexed documents. A summary that is already indexed under its path costs one lookup. */
  update(sources: Iterable<ValueSource>): PostingChanges {
    const changedDocuments = this.replaceDocuments(sources);
    const changedFields = new Set<FieldKey>();
    const isStale = new Uint8Array(this.documents.length);
    const staleFields = new Set<FieldKey>();
    for (const { before, after } of changedDocuments) {
      if (!before) continue;
      isStale[before.id] = 1;
      this.valueCount -= before.reader.valueCount;
      for (const field of before.reader.fields) staleFields.add(field);
      for (const field of after ? findChangedFields(before.reader, after.reader) : before.reader.fields) {
        changedFields.add(field);
      }
    }
    for (const field of staleFields) {
      const entry = this.fields.get(field)!;
      removePostings(entry.postings, isStale);
      if (entry.postings.length === 0) this.fields.delete(field);
    }
    for (const { before, after } of changedDocuments) {
      if (after) this.addPostings(after, before ? undefined : changedFields);
      else this.freeIds.push(before!.id);
    }
    return { changedFields, changedDocuments };
  }

  private replaceDocuments(sources: Iterable<ValueSource>): PostingChanges['changedDocuments'] {
    const changes: PostingChanges['changedDocuments'] = [];
    const isRetained = new Uint8Array(this.documents.length);
    const previousDocuments = this.documents.slice();
    for (const { path, values } of sources) {
      const before = this.documentsByPath.get(path);
      if (before) isRetained[before.id] = 1;
      if (before?.reader.summary === values) continue;
      const id = before?.id ?? this.freeIds.pop() ?? this.documents.length;
      const after = { id, path, reader: new ValueReader(values) };
      this.documents[id] = after;
      this.documentsByPath.set(path, after);
      changes.push({ before, after });
    }
    for (const before of previousDocuments) {
      if (!before || isRetained[before.id]) continue;
      this.documents[before.id] = undefined;
      this.documentsByPath.delete(before.path);
      changes.push({ before });
    }
    return changes;
  }

  private addPostings({ id, reader }: ValueDocument, changedFields: Set<FieldKey> | undefined): void {
    const { fields } = reader.summary;
    this.valueCount += reader.valueCount;
    for (let fieldIndex = 0; fieldIndex < fields.length; fieldIndex++) {
      let entry = this.fields.get(fields[fieldIndex]);
      if (!entry) this.fields.set(fields[fieldIndex], (entry = { field: fields[fieldIndex], postings: [] }));
      // A summary from another thread has its own copy of each string. Sharing an equal one frees that copy.
      fields[fieldIndex] = entry.field;
      entry.postings.push(createPosting(id, fieldIndex));
      changedFields?.add(entry.field);
    }
  }
}

/** Removes, in place, the postings of the documents whose id is set in `isStale`. */
function removePostings(postings: Posting[], isStale: Uint8Array): void {
  let length = 0;
  for (let position = 0; position < postings.length; position++) {
    if (!isStale[getPostingDocumentId(postings[position])]) postings[length++] = postings[position];
  }
  postings.length = length;
}
