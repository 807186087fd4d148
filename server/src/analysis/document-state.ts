import type { Assignment } from '../clustering/types.ts';
import type { Granularity } from '../protocol/index.ts';
import type { Name } from '../xml/names.ts';

/** Cluster assignment of a document's current text, or the reason that it has none. */
export type DocumentState = { state: 'indexing' } | { state: 'skipped'; reason: string } | AssignedState;

export interface AssignedState {
  state: 'assigned';
  /** The document's kind or the nearest kind. Undefined if it shares no structure with any kind. */
  kind: Assignment | undefined;
  /** Undefined for a non-member, and if the kind has no variants or they have not been computed yet. */
  variant: Assignment | undefined;
  /** Whether the document is shown against `variant` at either granularity; see `shouldCompareWithVariant`. */
  isComparedWithVariant: boolean;
  granularity: Granularity;
  rootName: Name | undefined;
}
