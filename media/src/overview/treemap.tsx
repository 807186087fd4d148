import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { getShortName } from '../../../server/src/protocol/descriptions.ts';
import { formatCount } from '../../../server/src/protocol/format.ts';
import type { ClusterSummary, Granularity, KindSummary } from '../../../server/src/protocol/index.ts';
import { groupKinds, isKindGroup, type KindGroup, type KindItem } from '../../../server/src/protocol/kind-groups.ts';
import type { Size } from '../common/geometry.ts';
import { useQuery } from '../common/use-query.ts';
import { useSize } from '../common/use-size.ts';
import { getHueStyle, type KindDetails } from './cluster-parts.tsx';
import { ClusterTile, getContentSize, GroupTile, isCompactTile } from './tiles.tsx';
import { layOutTiles, type Tile } from './treemap-layout.ts';

interface Props {
  kinds: KindSummary[];
  details: KindDetails;
  granularity: Granularity;
  onOpenGroup(group: KindGroup): void;
  onThumbnailsLoaded(): void;
}

/** Draws as many of `kinds` as are legible, and groups the rest. */
export function Treemap({ kinds, details, granularity, onOpenGroup, onThumbnailsLoaded }: Props): VNode {
  const elementRef = useRef<HTMLDivElement>(null);
  const size = useSize(elementRef);
  const tiles = useMemo(
    () => layOutTiles<KindItem>(kinds.length, (maxCount) => groupKinds(kinds, maxCount), size) ?? [],
    [kinds, size],
  );
  const variantTilesById = useMemo(() => {
    const layOutKind = (tile: Tile<KindItem>): Tile<ClusterSummary>[] | undefined =>
      granularity === 'variant' && !isKindGroup(tile.item)
        ? layOutVariants(tile.item, details.variantsById[tile.item.id] ?? [], getContentSize(tile))
        : undefined;
    return new Map(tiles.map((tile) => [tile.item.id, layOutKind(tile)]));
  }, [tiles, details, granularity]);

  const clusterIds = tiles
    .flatMap<Tile<KindItem | ClusterSummary>>((tile) => variantTilesById.get(tile.item.id) ?? tile)
    .filter((tile) => !('kinds' in tile.item) && !isCompactTile(tile, getShortName(tile.item)))
    .map(({ item }) => item.id);
  const { lastResult: thumbnails } = useQuery('xrep/thumbnails', size.width > 0 ? { clusterIds } : undefined);
  useEffect(() => {
    if (thumbnails !== undefined) onThumbnailsLoaded();
  }, [thumbnails]);

  return (
    <div ref={elementRef} class="treemap" role="group" aria-label="Kinds by size">
      {tiles.map(({ item, ...bounds }) =>
        isKindGroup(item) ? (
          <GroupTile key={item.id} group={item} bounds={bounds} onOpen={onOpenGroup} />
        ) : (
          <ClusterTile
            key={item.id}
            cluster={item}
            bounds={bounds}
            style={getHueStyle(details.rankById.get(item.id))}
            thumbnails={thumbnails ?? {}}
            variants={details.variantsById[item.id]}
            variantTiles={variantTilesById.get(item.id)}
          />
        ),
      )}
    </div>
  );
}

/** Returns the legible variant tiles, or undefined if two do not fit. A tile for the rest has the id of `kind`. */
function layOutVariants(kind: KindSummary, variants: ClusterSummary[], size: Size): Tile<ClusterSummary>[] | undefined {
  if (variants.length === 0) return undefined;
  const createItems = (maxCount: number): ClusterSummary[] => {
    if (variants.length <= maxCount) return variants;
    const remainingVariants = variants.slice(maxCount - 1);
    const traits = formatCount(remainingVariants.length, 'other variant');
    const fileCount = remainingVariants.reduce((sum, variant) => sum + variant.size, 0);
    return [
      ...variants.slice(0, maxCount - 1),
      { ...kind, name: `${traits} of ${kind.name}`, traits, size: fileCount, outlierCount: 0 },
    ];
  };
  return layOutTiles(variants.length, createItems, size);
}
