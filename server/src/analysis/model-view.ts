import type { ClusterAssigner } from '../clustering/assignment.ts';
import type { Assignment } from '../clustering/types.ts';
import type { DiagnosticCache } from '../diagnostics/diagnostic-cache.ts';
import type { DocumentContent } from '../indexing/document-content.ts';
import type { Granularity } from '../protocol/index.ts';
import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';
import type { ValueContext } from '../statistics/values/value-statistics.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { WorkspaceTables } from './tables.ts';

/** What `analyzeDocument` reads of the workspace. `Snapshot` and `ModelReplica` both provide it. */
export interface ModelView {
  readonly tables: WorkspaceTables;
  readonly granularity: Granularity;
  readonly diagnosticCache: DiagnosticCache;
  /** Assigns a summary to one of the kinds. */
  readonly kindAssigner: ClusterAssigner;
  /** Undefined if `file` is not in the index. */
  getIndexedFile(file: string): IndexedFile | undefined;
  /** For saved values, returns which of them can violate a rule, so that the others are not checked. */
  getValueOutliers?(path: string, values: ValueContext['summary']): ValueContext['outlierIndices'];
  /** Returns the statistics of a kind's members, if available. Hover and completion use them; rules do not. */
  getKindStatistics?(kindId: string): CorpusStatistics | undefined;
  /** Undefined if the kind has no variants, or if they are not available. */
  assignVariant?(kindId: string, summary: DocumentSummary, savedVariantId?: string): Assignment | undefined;
}

/** The saved version of a file, as the model counts it. */
export interface IndexedFile {
  content: DocumentContent;
  /** The file's kind or the nearest kind. */
  kind: Assignment | undefined;
  variant?: Assignment;
}
