import type { Cluster } from '../clustering/types.ts';
import type { Finding } from '../diagnostics/types.ts';
import type { ValueRole } from '../statistics/values/value-description.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import type { FieldKey } from '../summary/value-fields.ts';

/** A cluster and access to its members, from which schemas and templates are built. */
export interface ExportSource {
  cluster: Cluster;
  /** Returns the saved state of a member, or undefined if it cannot be read. Rejects if the export is cancelled. */
  readMember(member: IndexedDocument): Promise<MemberText | undefined>;
  /** Analyzes `text` as a new file in the directory of `sibling`. */
  analyzeNewFile(text: string, sibling: IndexedDocument): NewFileAnalysis;
  /** Returns the role that the values of `field` have in the whole workspace. */
  getFieldRole(field: FieldKey): ValueRole;
}

/** A finding of severity `information` or above that is not suppressed. */
export type ListedFinding = Pick<Finding, 'rule' | 'span'>;

export interface MemberText {
  text: string;
  findings: readonly ListedFinding[];
}

export interface NewFileAnalysis {
  /** Whether the file would belong to `cluster`. */
  isMember: boolean;
  findings: readonly ListedFinding[];
}

/** The cluster cannot be exported. The message is for the user. */
export class ExportError extends Error {}
