import type { VNode } from 'preact';
import { formatCount } from '../../../server/src/protocol/format.ts';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import type { Layout } from './layout.ts';
import { getNodeClassName, type ViewNode } from './view-nodes.ts';

/** Explains the symbols that `layout` uses. The diff icons are explained in the Differences section. */
export function Legend({ view, layout }: { view: RepresentativeView; layout: Layout }): VNode {
  const hasNode = (predicate: (node: ViewNode) => boolean): boolean => layout.rows.some(({ node }) => predicate(node));
  const files = hasNode((node) => node.totalFileCount < view.cluster.size) ? 'files with that root' : 'files';
  return (
    <ul class="legend" aria-label="Legend">
      <li>
        <b>%</b> of {files}
        {view.overlay?.type === 'cluster' ? ': this cluster, the other' : ' have it'}
      </li>
      {hasNode((node) => node.isRepeated) && (
        <li>
          <Icon name="layers" /> repeats
        </li>
      )}
      {hasNode((node) => node.label === '*') && (
        <li>
          <b>*</b> any name
        </li>
      )}
      {hasNode((node) => getNodeClassName(node) === 'rare') && (
        <li>
          <span class="swatch" /> not typical
        </li>
      )}
      {view.omittedNodeCount > 0 && <li>{formatCount(view.omittedNodeCount, 'rare node')} not drawn</li>}
    </ul>
  );
}
