import type { VNode } from 'preact';
import { getShortName } from '../../../server/src/protocol/descriptions.ts';
import { formatCount } from '../../../server/src/protocol/format.ts';
import { Icon } from '../common/controls.tsx';
import { runCommand } from '../common/host.ts';
import { useQuery } from '../common/use-query.ts';

export function Variants({ kindId }: { kindId: string }): VNode | null {
  const variants = useQuery('xrep/variants', { kindIds: [kindId] }).result?.[kindId];
  if (!variants?.length) return null;
  return (
    <section aria-label="Variants">
      <div class="heading">
        <h2>Variants</h2>
      </div>
      <ul class="list">
        {variants.map((variant) => (
          <li key={variant.id}>
            <button title={variant.name} onClick={() => runCommand('xrep.showRepresentative', variant.id)}>
              <Icon name="versions" />
              <span class="text">{getShortName(variant)}</span>
              <span class="figure">{formatCount(variant.size, 'file')}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
