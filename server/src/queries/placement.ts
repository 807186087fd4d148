import type { DocumentState } from '../analysis/document-state.ts';
import type { Placement } from '../protocol/index.ts';
import { computeTypicality, toClusterLabel } from './cluster-labels.ts';

/** Returns the placement that the status bar, the CodeLens and the representative panel show for a document. */
export function computePlacement(document: DocumentState): Placement {
  if (document.state !== 'assigned') return document;
  const { kind, variant, granularity, isComparedWithVariant } = document;
  if (!kind) return { state: 'unclustered', nearest: null, distance: 1 };
  if (!kind.isMember) return { state: 'unclustered', nearest: toClusterLabel(kind.cluster), distance: kind.distance };
  const reference = variant && (granularity === 'variant' || isComparedWithVariant) ? variant : kind;
  return {
    state: 'member',
    cluster: toClusterLabel(reference.cluster),
    variant: variant && variant !== reference ? toClusterLabel(variant.cluster) : undefined,
    ...computeTypicality(reference.cluster, reference.distance),
  };
}
