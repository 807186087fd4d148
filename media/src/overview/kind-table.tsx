import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { getShortName } from '../../../server/src/protocol/descriptions.ts';
import { formatCount, formatDistance, formatNumber } from '../../../server/src/protocol/format.ts';
import type { ClusterSummary, KindSummary } from '../../../server/src/protocol/index.ts';
import { getHueStyle, type KindDetails, OutlierBadge, showRepresentative } from './cluster-parts.tsx';

const PAGE_SIZE = 100;

/** Lists each of `kinds` with its variants, and draws their sizes to scale. */
export function KindTable({ kinds, details }: { kinds: KindSummary[]; details: KindDetails }): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const maxSize = kinds[0].size;
  const renderRow = (cluster: ClusterSummary & { directory?: string }, type: 'kind' | 'variant'): VNode => (
    <tr key={cluster.id} class={type}>
      <th scope="row">
        <button title={cluster.name} onClick={() => showRepresentative(cluster)}>
          {getShortName(cluster)}
          {cluster.directory && <span class="directory"> {cluster.directory}/</span>}
        </button>
      </th>
      <td class="number">{formatNumber(cluster.size)}</td>
      <td class="size" aria-hidden="true">
        <span style={{ width: `${(100 * cluster.size) / maxSize}%` }} />
      </td>
      <td class="number mean-distance">{formatDistance(cluster.meanDistance)}</td>
      <td class="number">
        <OutlierBadge cluster={cluster} />
      </td>
    </tr>
  );
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Kind</th>
            <th scope="col" class="number">
              Files
            </th>
            <td class="size" aria-hidden="true" />
            <th
              scope="col"
              class="number mean-distance"
              title="How far the files are from their representative: 0 is the same structure"
            >
              Mean distance
            </th>
            <th scope="col" class="number">
              Outliers
            </th>
          </tr>
        </thead>
        {kinds.slice(0, limit).map((kind) => (
          <tbody key={kind.id} style={getHueStyle(details.rankById.get(kind.id))}>
            {renderRow(kind, 'kind')}
            {details.variantsById[kind.id]?.map((variant) => renderRow(variant, 'variant'))}
          </tbody>
        ))}
      </table>
      {kinds.length > limit && (
        <button class="link" onClick={() => setLimit(limit + PAGE_SIZE)}>
          {formatCount(kinds.length - limit, 'more kind')}
        </button>
      )}
    </>
  );
}
