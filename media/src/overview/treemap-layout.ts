import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import type { Rectangle, Size } from '../common/geometry.ts';

/** Every tile has at least this size, which holds a two-line name and a file count. */
export const MIN_TILE_SIZE: Size = { width: 104, height: 52 };
export const TILE_GAP = 6;

const MAX_TILE_COUNT = 40;
/** Tile area is proportional to this power of the file count, so that one large kind leaves room for the others. */
const AREA_EXPONENT = 0.5;
/** The smallest tile area and the smallest mean tile area, in multiples of the area of `MIN_TILE_SIZE`. */
const MIN_AREA_FACTOR = 1.7;
const MIN_MEAN_AREA_FACTOR = 2.8;
/** The minimum tile area is not raised further once all minimum areas together exceed this share of the treemap. */
const MAX_RESERVED_SHARE = 0.6;
/** The area of a group is computed from at most this multiple of the size of the smallest item before it. */
const MAX_GROUP_SIZE_RATIO = 8;
/** Preferred ratio of width to height. */
const ASPECT_RATIO = 1.7;

export interface Tile<Item> extends Rectangle {
  item: Item;
}

/**
 * Returns the layout with the most tiles, from `itemCount` down to 2, in which every tile has `MIN_TILE_SIZE`.
 * Returns undefined if there is none.
 * @param createItems Returns at most `maxCount` items that together represent all `itemCount` of them.
 */
export function layOutTiles<Item extends { size: number }>(
  itemCount: number,
  createItems: (maxCount: number) => Item[],
  bounds: Size,
): Tile<Item>[] | undefined {
  const capacity = computeArea(bounds) / computeArea(MIN_TILE_SIZE);
  const maxCount = Math.min(itemCount, MAX_TILE_COUNT, Math.floor(capacity / MIN_MEAN_AREA_FACTOR));
  for (let count = Math.max(maxCount, 2); count >= 2; count--) {
    const items = createItems(count);
    // Small tiles beside a dominant one are thin strips, unless their minimum share of the area is raised.
    for (let minShare = MIN_AREA_FACTOR / capacity, isLastTry = false; !isLastTry; minShare *= 1.5) {
      isLastTry = minShare * items.length > MAX_RESERVED_SHARE;
      const tiles = partitionRectangle(items, computeWeights(items, minShare), bounds);
      if (tiles.every(({ width, height }) => width >= MIN_TILE_SIZE.width && height >= MIN_TILE_SIZE.height))
        return tiles;
    }
  }
  return undefined;
}

function computeArea({ width, height }: Size): number {
  return (width + TILE_GAP) * (height + TILE_GAP);
}

/** Returns the area weight of each item, raised where necessary to `minShare` of the total. */
function computeWeights(items: { size: number }[], minShare: number): number[] {
  // `items` are sorted by descending size, except for the groups at the end.
  const weights: number[] = [];
  let minSize = Infinity;
  for (const { size } of items) {
    weights.push(Math.min(size, MAX_GROUP_SIZE_RATIO * minSize) ** AREA_EXPONENT);
    minSize = Math.min(minSize, size);
  }
  let remainingWeight = weights.reduce((sum, weight) => sum + weight, 0);
  let remainingShare = 1;
  let minWeight = 0;
  for (const weight of weights.toSorted((a, b) => a - b)) {
    minWeight = remainingShare > minShare ? (minShare * remainingWeight) / remainingShare : remainingWeight;
    if (weight >= minWeight || remainingShare <= minShare) break;
    remainingWeight -= weight;
    remainingShare -= minShare;
  }
  return weights.map((weight) => Math.max(weight, minWeight));
}

function partitionRectangle<Item>(items: Item[], weights: number[], { width, height }: Size): Tile<Item>[] {
  const root = hierarchy<number>(-1, (index) => (index < 0 ? [...items.keys()] : undefined)).sum(
    (index) => weights[index] ?? 0,
  );
  const layout = treemap<number>()
    .tile(treemapSquarify.ratio(1))
    .size([(width + TILE_GAP) / ASPECT_RATIO, height + TILE_GAP]);
  return layout(root)
    .leaves()
    .map(({ data: index, x0, x1, y0, y1 }) => {
      const [x, y] = [Math.round(x0 * ASPECT_RATIO), Math.round(y0)];
      return {
        item: items[index],
        x,
        y,
        width: Math.round(x1 * ASPECT_RATIO) - x - TILE_GAP,
        height: Math.round(y1) - y - TILE_GAP,
      };
    });
}
