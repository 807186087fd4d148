import type { VNode } from 'preact';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import type { DiffStatus } from './view-nodes.ts';

/** Each status has an icon, so that colour is not the only cue. */
const ICON_NAMES: Record<DiffStatus, string> = { shared: 'check', missing: 'diff-removed', extra: 'diff-added' };

export function DiffIcon({ status }: { status: DiffStatus }): VNode {
  return (
    <span class="diff-icon">
      <Icon name={ICON_NAMES[status]} />
    </span>
  );
}

export function describeDiffStatus(status: DiffStatus, { overlay }: RepresentativeView): string {
  if (status === 'shared') return 'Shared';
  if (overlay?.type === 'cluster') return status === 'missing' ? 'Only in this cluster' : 'Only in the other';
  return status === 'missing' ? 'Missing here' : 'Only here';
}
