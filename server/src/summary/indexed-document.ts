import type { DocumentSummary } from './document-summary.ts';

/** One immutable version of a file's structure. */
export interface IndexedDocument {
  /** Unique within the workspace, with `/` as the separator. */
  path: string;
  summary: DocumentSummary;
}
