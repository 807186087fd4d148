import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../../server/src/protocol/format.ts';

const PAGE_SIZE = 50;

interface Props {
  label: string;
  initialCount: number;
  isIndented?: boolean;
  /** Each needs a key. */
  children: VNode[];
}

/** Lists the first `initialCount` children, with a link that shows `PAGE_SIZE` more. */
export function ExpandableList({ label, initialCount, isIndented, children }: Props): VNode {
  const [limit, setLimit] = useState(initialCount);
  const shownCount = children.length === limit + 1 ? children.length : limit;
  return (
    <ul class={`list ${isIndented ? 'indented' : ''}`} aria-label={label}>
      {children.slice(0, shownCount).map((child) => (
        <li key={child.key}>{child}</li>
      ))}
      {children.length > shownCount && (
        <li>
          <button class="link" onClick={() => setLimit(limit + PAGE_SIZE)}>
            {formatNumber(children.length - shownCount)} more
          </button>
        </li>
      )}
    </ul>
  );
}
