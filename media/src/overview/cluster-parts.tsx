/** Parts that a cluster's tile and its table row share. */

import type { VNode } from 'preact';
import { formatCount, formatNumber, joinLabelParts } from '../../../server/src/protocol/format.ts';
import type { ClusterLabel, ClusterSummary } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import { listFiles, runCommand } from '../common/host.ts';

/** Consecutive hues are far apart. Yellow is reserved for outliers. */
const HUES = [250, 160, 305, 35, 205, 350, 135, 275];

/** What the Overview knows about each kind besides its summary. */
export interface KindDetails {
  /** Index among all kinds, which selects the colour. */
  rankById: Map<string, number>;
  /** Empty until the variants have been computed. */
  variantsById: Record<string, ClusterSummary[] | undefined>;
}

export function getHueStyle(rank = 0): Record<string, number> {
  return { '--hue': HUES[rank % HUES.length] };
}

export function describeCluster({ name, size }: ClusterLabel): string {
  return joinLabelParts(name, formatCount(size, 'file'));
}

export function showRepresentative({ id }: ClusterLabel): void {
  runCommand('xrep.showRepresentative', id);
}

export function OutlierBadge({ cluster: { id, name, outlierCount } }: { cluster: ClusterSummary }): VNode | null {
  if (outlierCount === 0) return null;
  const label = `${formatCount(outlierCount, 'outlier')} in ${name}`;
  return (
    <button class="badge" title={label} aria-label={label} onClick={() => listFiles(label, { of: 'outliers', id })}>
      <Icon name="warning" />
      {formatNumber(outlierCount)}
    </button>
  );
}
