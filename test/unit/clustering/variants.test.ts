import { expect, test } from 'vitest';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import { computeRepresentativeDistance, findSeparatingPaths } from '../../../server/src/clustering/comparison.ts';
import { CLUSTERING_PARAMETERS } from '../../../server/src/clustering/parameters.ts';
import type { Cluster } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { clusterVariants, createDocuments, formatMembership, formatTree, joinByMask } from './fixtures.ts';

const OPTIONAL_CHILDREN = ['<note/>', '<icon/>', '<tag/>'];

function createShips(directory: string, count: number, hull: string, staff: string): IndexedDocument[] {
  return createDocuments(
    directory,
    count,
    (index) =>
      `<ship><name/><price/><hull><length/>${hull}</hull><staff><captain/>${staff}</staff>${joinByMask(index, OPTIONAL_CHILDREN)}</ship>`,
  );
}

function findVariants(...documents: IndexedDocument[][]): Cluster[] {
  return clusterVariants(documents.flat()).variants;
}

const sailShips = createShips('sail', 32, '<mast><yard/></mast>', '<rigger/>');
const steamShips = createShips('steam', 24, '<boiler/>', '<stoker/>');

test('correlated children make a variant, with its own representative and traits', () => {
  const variants = findVariants(sailShips, steamShips, createShips('barge', 16, '', ''));
  expect(formatMembership(variants)).toEqual(['sail:32', 'steam:24', 'barge:16']);
  expect(variants.map(({ model }) => model.name)).toEqual([
    'ship · with <mast>',
    'ship · with <boiler>',
    'ship · without <mast> <boiler>',
  ]);
  expect(formatTree(variants[1].model.representative)).toContain('hull(length boiler)');
});

test('independent optional children make no variant', () => {
  expect(findVariants(createShips('all', 64, '', ''))).toEqual([]);
});

test('a choice that every member makes divides a kind that has no other variants', () => {
  const variants = findVariants(createShips('sail', 24, '<mast/>', ''), createShips('steam', 16, '<boiler/>', ''));
  expect(formatMembership(variants)).toEqual(['sail:24', 'steam:16']);
});

test('members that are too few for a variant join another', () => {
  const variants = findVariants(sailShips, steamShips, createShips('rowed', 2, '<mast/><oar/>', '<rigger/><rower/>'));
  expect(formatMembership(variants)).toEqual(['rowed:2 sail:32', 'steam:24']);
});

test('each frequent root of a forest is a variant', () => {
  const createScreen = (root: string): string =>
    `<${root}><row gap=""><label text=""/><button text=""/></row></${root}>`;
  const variants = findVariants(
    createDocuments('a', 6, createScreen('window')),
    createDocuments('b', 5, createScreen('dialog')),
  );
  expect(variants.map(({ model }) => model.traits)).toEqual(['root <window>', 'root <dialog>']);
});

test('members outside the sample are classified too', () => {
  const variants = findVariants(
    createShips('sail', 2000, '<mast/>', '<rigger/>'),
    createShips('steam', 1000, '<boiler/>', '<stoker/>'),
  );
  expect(formatMembership(variants)).toEqual(['sail:2000', 'steam:1000']);
});

test('documents with the same paths are one variant, even if the mixture separates them', () => {
  const fullRecord = '<value id="" unit="" min="" max=""/>';
  const documents = [
    ...createDocuments('always', 30, `<device>${fullRecord.repeat(8)}</device>`),
    ...createDocuments('once', 30, `<device>${fullRecord}${'<value id=""/>'.repeat(7)}</device>`),
  ];
  const variants = { ...CLUSTERING_PARAMETERS.variants, minPathShareDifference: 0 };
  const withoutMerging = new Clusterer({ distance: 'paths' }, { ...CLUSTERING_PARAMETERS, variants });
  expect(withoutMerging.clusterVariants(withoutMerging.clusterKinds(documents).kinds[0])).toHaveLength(2);
  expect(findVariants(documents)).toEqual([]);
});

test('a comparison lists the topmost paths that separate two variants', () => {
  const [sail, steam] = findVariants(sailShips, steamShips);
  expect(findSeparatingPaths(sail, steam, 10)).toEqual([
    { path: ['ship', 'hull', 'mast'], share: 1, otherShare: 0 },
    { path: ['ship', 'staff', 'rigger'], share: 1, otherShare: 0 },
    { path: ['ship', 'hull', 'boiler'], share: 0, otherShare: 1 },
    { path: ['ship', 'staff', 'stoker'], share: 0, otherShare: 1 },
  ]);
  expect(computeRepresentativeDistance(sail.model, sail.model)).toBe(0);
  expect(computeRepresentativeDistance(sail.model, steam.model)).toBeGreaterThan(0.2);
});

test('the variants of a kind are computed once', () => {
  const clusterer = new Clusterer({ distance: 'paths' });
  const [kind] = clusterer.clusterKinds([...sailShips, ...steamShips]).kinds;
  expect(clusterer.clusterVariants(kind)).toBe(clusterer.clusterVariants(kind));
});
