import type { FileCluster, Model } from '../analysis/model.ts';
import type { FileDocument } from '../indexing/index-entry.ts';
import type { FileReason } from './check-report.ts';

/** The input of both output formats of `xrep cluster`. */
export interface ClusterReport {
  model: Model;
  /** `model.kinds` itself, or the variants if that granularity is selected. */
  clusters: FileCluster[];
  skipped: FileReason[];
  /** Returns the path of `document` relative to the clustered directory. */
  getPath: (document: FileDocument) => string;
}
