import { describe, expect, test } from 'vitest';
import { layOutTiles, MIN_TILE_SIZE } from '../../../media/src/overview/treemap-layout.ts';
import type { KindSummary } from '../../../server/src/protocol/index.ts';
import { filterKinds, groupKinds, isKindGroup, type KindItem } from '../../../server/src/protocol/kind-groups.ts';
import { createKind, createKinds } from './fixtures.ts';

const getZipfSize = (index: number): number => 2 + Math.floor(5000 / (index + 1) ** 2);

const WORKSPACES: Record<string, KindSummary[]> = {
  'one kind': createKinds(1),
  'one dominant kind': createKinds(6, (index) => ({ size: index === 0 ? 100_000 : 2 })),
  '41 kinds': createKinds(41, (index) => ({ size: getZipfSize(index) })),
  'one root and one directory': createKinds(358, () => ({ rootLabel: 'table', directory: 'lang' })),
  'three roots': createKinds(358, (index) => ({ size: getZipfSize(index), rootLabel: `root${index % 3}` })),
  'nested directories': createKinds(3000, (index) => ({ directory: `mods/m${index % 40}/d${index % 7}` })),
  'many small directories': createKinds(900, (index) => ({ directory: `d${index % 300}` })),
};

function listGroupNames(items: KindItem[]): string[] {
  return items.filter(isKindGroup).map(({ name }) => name);
}

describe.each(Object.entries(WORKSPACES))('%s', (_name, kinds) => {
  test.each([2, 3, 8, 30])('with at most %i items a level, every kind is reachable exactly once', (maxItemCount) => {
    const listKindIds = (levelKinds: KindSummary[]): string[] => {
      const items = groupKinds(levelKinds, maxItemCount);
      expect(items.length).toBeLessThanOrEqual(maxItemCount);
      expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
      return items.flatMap((item) => (isKindGroup(item) ? listKindIds(item.kinds) : item.id));
    };
    const testedKinds = kinds.slice(0, maxItemCount * 100);
    expect(listKindIds(testedKinds).sort()).toEqual(testedKinds.map(({ id }) => id).sort());
  });

  test('no kind is more than four groups deep in the Clusters view', () => {
    const computeDepth = (levelKinds: KindSummary[]): number =>
      Math.max(0, ...groupKinds(levelKinds, 30).map((item) => (isKindGroup(item) ? 1 + computeDepth(item.kinds) : 0)));
    expect(computeDepth(kinds)).toBeLessThanOrEqual(4);
  });

  test.each([
    [1560, 900],
    [1020, 600],
    [490, 600],
    [200, 320],
  ])('every tile of a treemap of %i by %i pixels is legible and inside it', (width, height) => {
    const tiles = layOutTiles(kinds.length, (maxCount) => groupKinds(kinds, maxCount), { width, height })!;
    const countFiles = (items: KindItem[]): number => items.reduce((sum, { size }) => sum + size, 0);
    expect(countFiles(tiles.map(({ item }) => item))).toBe(countFiles(kinds));
    if (width > 1000) expect(tiles.length).toBeGreaterThanOrEqual(Math.min(kinds.length, 12));
    for (const tile of tiles) {
      expect(tile.width).toBeGreaterThanOrEqual(MIN_TILE_SIZE.width);
      expect(tile.height).toBeGreaterThanOrEqual(MIN_TILE_SIZE.height);
      expect([tile.x + tile.width <= width, tile.y + tile.height <= height]).toEqual([true, true]);
    }
  });
});

test('the smaller kinds are grouped by root, by directory, or by name', () => {
  expect(listGroupNames(groupKinds(WORKSPACES['three roots'], 10)).sort()).toEqual(['<root0>', '<root1>', '<root2>']);
  const byDirectory = createKinds(100, (index) => ({ directory: `mods/${index % 2 ? 'alpha' : 'beta'}/d${index}` }));
  expect(listGroupNames(groupKinds(byDirectory, 10)).sort()).toEqual(['mods/alpha/', 'mods/beta/']);
  expect(listGroupNames(groupKinds(createKinds(26), 10))).toEqual(['kind6 – kind15', 'kind16 – kind25']);
  expect(listGroupNames(groupKinds(createKinds(12), 10))).toEqual(['3 other kinds']);
});

test('the filter matches every word against the name, the root and the directory', () => {
  const kinds = [
    createKind('*.csproj', { rootLabel: 'Project', directory: 'src' }),
    createKind('book', { directory: 'src/data' }),
  ];
  const listMatches = (filter: string): string[] => filterKinds(kinds, filter).map(({ name }) => name);
  expect(['', '<project>', 'src/', 'DATA book', 'data csproj'].map(listMatches)).toEqual([
    ['*.csproj', 'book'],
    ['*.csproj'],
    ['*.csproj', 'book'],
    ['book'],
    [],
  ]);
});
