import { Fragment, type VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { Overview } from '../../../server/src/protocol/index.ts';
import { filterKinds, type KindGroup } from '../../../server/src/protocol/kind-groups.ts';
import { Icon } from '../common/controls.tsx';
import { getPersistedValue, persistValue } from '../common/host.ts';
import { SearchBox } from '../common/search-box.tsx';
import { useQuery } from '../common/use-query.ts';
import { Header } from './header.tsx';
import { KindTable } from './kind-table.tsx';
import { Treemap } from './treemap.tsx';

/** With fewer kinds, the filter is not displayed. */
const MIN_FILTERED_KIND_COUNT = 9;

interface Navigation {
  filter: string;
  /** The opened groups, outermost first. They hold ids, because the grouping depends on the size of the panel. */
  openedGroups: { name: string; kindIds: string[] }[];
}

export function OverviewContent({ overview }: { overview: Overview }): VNode {
  const [navigation, setNavigation] = useState(
    () => getPersistedValue<Navigation>('navigation') ?? { filter: '', openedGroups: [] },
  );
  useEffect(() => persistValue('navigation', navigation), [navigation]);
  const { filter, openedGroups } = navigation;
  const kinds = useMemo(() => {
    const kindIds = openedGroups.length > 0 ? new Set(openedGroups.at(-1)!.kindIds) : undefined;
    return filterKinds(overview.kinds, filter).filter(({ id }) => kindIds?.has(id) ?? true);
  }, [overview, navigation]);

  // The worker runs queries in order, so the variants are requested only after the first thumbnails have arrived.
  const [hasThumbnails, setHasThumbnails] = useState(false);
  const { lastResult: variantsById } = useQuery(
    'xrep/variants',
    hasThumbnails || kinds.length === 0 ? { kindIds: overview.kinds.map(({ id }) => id) } : undefined,
  );
  const details = useMemo(
    () => ({ rankById: new Map(overview.kinds.map(({ id }, rank) => [id, rank])), variantsById: variantsById ?? {} }),
    [overview, variantsById],
  );

  const contentRef = useRef<HTMLElement>(null);
  const navigateTo = (groups: Navigation['openedGroups']): void => {
    setNavigation({ filter, openedGroups: groups });
    // The focused control is about to be removed.
    requestAnimationFrame(() => contentRef.current?.querySelector<HTMLElement>('.tile-button')?.focus());
  };
  const openGroup = (group: KindGroup): void =>
    navigateTo([...openedGroups, { name: group.name, kindIds: group.kinds.map(({ id }) => id) }]);

  return (
    <main ref={contentRef} class="overview">
      <Header overview={overview} variantCount={Object.values(details.variantsById).flat().length} />
      {(overview.kinds.length >= MIN_FILTERED_KIND_COUNT || filter || openedGroups.length > 0) && (
        <div class="toolbar">
          <SearchBox
            label="Filter by name, root or directory"
            value={filter}
            status={filter && `${formatNumber(kinds.length)} of ${formatCount(overview.kinds.length, 'kind')}`}
            onChange={(value) => setNavigation({ filter: value, openedGroups: [] })}
          />
          {openedGroups.length > 0 && (
            <Breadcrumbs
              names={[filter ? 'All matches' : 'All kinds', ...openedGroups.map(({ name }) => name)]}
              onSelect={(depth) => navigateTo(openedGroups.slice(0, depth))}
            />
          )}
        </div>
      )}
      {kinds.length === 0 ? (
        <p class="muted">No kind matches.</p>
      ) : (
        <>
          <Treemap
            kinds={kinds}
            details={details}
            granularity={overview.granularity}
            onOpenGroup={openGroup}
            onThumbnailsLoaded={() => setHasThumbnails(true)}
          />
          <KindTable kinds={kinds} details={details} />
        </>
      )}
    </main>
  );
}

function Breadcrumbs({ names, onSelect }: { names: string[]; onSelect(depth: number): void }): VNode {
  return (
    <nav class="breadcrumbs" aria-label="Opened groups">
      {names.slice(0, -1).map((name, depth) => (
        <Fragment key={depth}>
          <button class="link" onClick={() => onSelect(depth)}>
            {name}
          </button>
          <Icon name="chevron-right" />
        </Fragment>
      ))}
      <span class="text" aria-current="location">
        {names.at(-1)}
      </span>
    </nav>
  );
}
