import { describe, expect, test } from 'vitest';
import {
  createListingRow,
  createRootRows,
  fetchChildRows,
  type Row,
  type RowSource,
} from '../../../client/src/clusters/rows.ts';
import { fetchFindingRows, formatGroupLabel, type RangeRow } from '../../../client/src/outliers/rows.ts';
import type { FindingGroup, Granularity } from '../../../server/src/protocol/index.ts';
import { createKind, createKinds, createOverview } from './fixtures.ts';

const toUri = (index: number): string => `file:///${index}.xml`;

function createSource(fileCount: number, granularity: Granularity = 'kind', variantIds: string[] = []): RowSource {
  return {
    granularity,
    fetchFiles: async (_group, offset, limit) =>
      Array.from({ length: Math.min(limit, fileCount - offset) }, (_, index) => ({
        uri: toUri(offset + index),
        path: '',
      })),
    fetchVariants: async () => variantIds.map((id) => createKind(id, { size: fileCount })),
  };
}

/** Asserts that `row` and each of its ancestors is among the children of its parent, as `TreeView.reveal` requires. */
async function expectRevealable(row: Row, rootRows: Row[], source: RowSource): Promise<void> {
  const siblings = row.parent ? await fetchChildRows(row.parent, source) : rootRows;
  expect(siblings.map(({ id }) => id)).toContain(row.id);
  if (row.parent) await expectRevealable(row.parent, rootRows, source);
}

describe('a cluster of 50,000 files', () => {
  const size = 50_000;
  const rootRows = createRootRows(createOverview([createKind('books', { size })]));
  const source = createSource(size);

  test('lists every file once, in order, with fewer than 500 siblings', async () => {
    const listUris = async (row: Row): Promise<string[]> => {
      if (row.type === 'file') return [row.uri];
      const children = await fetchChildRows(row, source);
      expect(children.length).toBeLessThan(500);
      return (await Promise.all(children.map(listUris))).flat();
    };
    expect(await listUris(rootRows[0])).toEqual(Array.from({ length: size }, (_, index) => toUri(index)));
  });

  test.each([0, 199, 200, 399, 400, size - 1])('can reveal file %i', async (index) => {
    const row = createListingRow(
      rootRows,
      { group: { of: 'cluster', id: 'books', kindId: 'books' }, index },
      toUri(index),
    );
    await expectRevealable(row!, rootRows, source);
  });
});

test.each([
  ['kind', ['outliers', 'variantList', 'file', 'file']],
  ['variant', ['outliers', 'variant', 'variant']],
] as const)('at the granularity %s, the children of a kind are %j', async (granularity, expectedTypes) => {
  const [kindRow] = createRootRows(createOverview([createKind('books', { outlierCount: 1 })]));
  const children = await fetchChildRows(kindRow, createSource(2, granularity, ['books.a', 'books.b']));
  expect(children.map(({ type }) => type)).toEqual(expectedTypes);
});

test('a file can be revealed in a variant of a grouped kind', async () => {
  const rootRows = createRootRows(createOverview(createKinds(358)));
  expect(rootRows.length).toBeLessThanOrEqual(30);
  const group = { of: 'cluster', id: 'kind300.b', kindId: 'kind300' } as const;
  const row = createListingRow(rootRows, { group, index: 1 }, toUri(1))!;
  expect(row.parent!.parent!.parent!.type).toBe('kindGroup');
  await expectRevealable(row, rootRows, createSource(2, 'variant', ['kind300.a', 'kind300.b']));
});

test('a filter hides the other kinds and the unclustered files', () => {
  const overview = createOverview([createKind('book'), createKind('shelf')], { unclusteredCount: 1 });
  expect(createRootRows(overview).map(({ type }) => type)).toEqual(['kind', 'kind', 'unclustered']);
  expect(createRootRows(overview, 'SHE')).toMatchObject([{ clusterId: 'shelf' }]);
});

test('a group of 450 findings has one page of them, and a range row for each further page', async () => {
  const group = { id: 'group', findingCount: 450 } as FindingGroup;
  const fetchFindings = async (_id: string, offset: number, limit: number) =>
    Array.from(
      { length: Math.min(limit, 450 - offset) },
      (_, index) => ({ uri: toUri(offset + index), path: '' }) as never,
    );
  const rows = await fetchFindingRows({ type: 'group', id: 'group', group }, fetchFindings);
  expect(rows.slice(199)).toMatchObject([{ type: 'finding' }, { offset: 200, size: 200 }, { offset: 400, size: 50 }]);
  const lastPage = await fetchFindingRows(rows.at(-1) as RangeRow, fetchFindings);
  expect([lastPage.length, lastPage[0]]).toMatchObject([50, { finding: { uri: toUri(400) } }]);
});

test.each([
  ['book/titel', 1, '<titel> is in no other file.', '<titel> is in no other file.'],
  ['book/@yaer', 18, 'Only 18 of 2,980 <book> have @yaer.', '18× @yaer: Only 18 of 2,980 <book> have @yaer.'],
  ['book/@lang=5c1e09af', 2, '"eng" is in no other file.', '2× "eng" is in no other file.'],
])('the label of the group %s starts with its size and subject', (key, findingCount, message, expected) => {
  expect(formatGroupLabel({ keys: [key], findingCount, message } as FindingGroup)).toBe(expected);
});
