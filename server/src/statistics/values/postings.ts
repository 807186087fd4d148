import type { ValueReader } from '../../summary/value-summary.ts';
import { MAX_DOCUMENT_FIELD_COUNT, MAX_DOCUMENT_VALUE_COUNT } from '../../summary/value-parameters.ts';

export interface ValueDocument {
  id: number;
  path: string;
  reader: ValueReader;
}

/** Documents by id. */
export type DocumentTable = readonly (ValueDocument | undefined)[];

/** A document's id and an index into its `fields`, in one number. Postings sort by document. */
export type Posting = number;

export function createPosting(documentId: number, fieldIndex: number): Posting {
  return documentId * MAX_DOCUMENT_FIELD_COUNT + fieldIndex;
}

export function getPostingDocumentId(posting: Posting): number {
  return Math.floor(posting / MAX_DOCUMENT_FIELD_COUNT);
}

export function getPostingFieldIndex(posting: Posting): number {
  return posting % MAX_DOCUMENT_FIELD_COUNT;
}

/** A document's id and the index of one of its values, in one number. */
export type ValueAddress = number;

export function createValueAddress(documentId: number, valueIndex: number): ValueAddress {
  return documentId * MAX_DOCUMENT_VALUE_COUNT + valueIndex;
}

export function splitValueAddress(address: ValueAddress): [documentId: number, valueIndex: number] {
  return [Math.floor(address / MAX_DOCUMENT_VALUE_COUNT), address % MAX_DOCUMENT_VALUE_COUNT];
}
