import { describe, expect, test } from 'vitest';
import { getKindId } from '../../../server/src/clustering/cluster-ids.ts';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import type { ClusterModel } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { createDocument, createDocuments, getTopDirectory } from './fixtures.ts';

const BOOK = '<book><title/><author/></book>';
const LEDGER = '<book><debit/><credit/><sum/></book>';
const books = ['a', 'b', 'c', 'd', 'e', 'f'].map((directory) => createDocument(`books/${directory}/index.xml`, BOOK));

function createClusterer(): Clusterer<IndexedDocument> {
  return new Clusterer({ distance: 'paths' });
}

/** Returns the kind that has the documents in the top directory `books`. */
function findBookKind(clusterer: Clusterer<IndexedDocument>, documents: IndexedDocument[]): ClusterModel {
  const { kinds } = clusterer.clusterKinds(documents);
  return kinds.find(({ members }) => members.some(({ document }) => getTopDirectory(document) === 'books'))!.model;
}

describe.each([
  ['one clusterer', (clusterer: Clusterer<IndexedDocument>) => clusterer],
  ['a new clusterer, as after a restart', createClusterer],
])('with %s', (_, getNextClusterer) => {
  test.each([
    ['two members with other file names', createDocuments('more', 2, BOOK)],
    [
      'another kind with its file name',
      ['x', 'y', 'z'].map((directory) => createDocument(`${directory}/index.xml`, '<map/>')),
    ],
    [
      'a larger kind with its root and file name',
      [...'1234567'].map((directory) => createDocument(`${directory}/index.xml`, LEDGER)),
    ],
  ])('a kind keeps its id when it is renamed by %s', (__, addedDocuments) => {
    const clusterer = createClusterer();
    const before = findBookKind(clusterer, books);
    const after = findBookKind(getNextClusterer(clusterer), [...books, ...addedDocuments]);
    expect(after.name).not.toBe(before.name);
    expect(after.id).toBe(before.id);
  });
});

test('a kind keeps its id when every member is edited', () => {
  const clusterer = createClusterer();
  const { id } = findBookKind(clusterer, books);
  const edited = books.map(({ path }) => createDocument(path, '<volume><heading/></volume>'));
  expect(findBookKind(clusterer, edited).id).toBe(id);
  expect(findBookKind(createClusterer(), edited).id).not.toBe(id);
});

test('the larger part of a split kind keeps the id, and the other gets a new one', () => {
  const clusterer = createClusterer();
  const { id } = findBookKind(clusterer, books);
  const edited = books.map((document, index) => (index < 4 ? createDocument(document.path, LEDGER) : document));
  const [larger, smaller] = clusterer.clusterKinds(edited).kinds;
  expect([larger.model.size, larger.model.id]).toEqual([4, id]);
  expect(smaller.model.id).not.toBe(id);
});

test("a variant keeps its id when its traits change, and the id identifies the variant's kind", () => {
  const createShips = (directory: string, count: number, parts: string): IndexedDocument[] =>
    createDocuments(directory, count, `<ship><name/><price/><length/><staff/><flag/><port/>${parts}</ship>`);
  const clusterer = createClusterer();
  const steamShips = createShips('steam', 16, '<boiler/>');
  const [before, after] = ['<mast/>', '<sail/>'].map((part) => {
    const [kind] = clusterer.clusterKinds([...createShips('sail', 24, part), ...steamShips]).kinds;
    return { kind: kind.model, variant: clusterer.clusterVariants(kind)[0].model };
  });
  expect([before.variant.traits, after.variant.traits]).toEqual(['with <mast>', 'with <sail>']);
  expect(after.variant.id).toBe(before.variant.id);
  expect([getKindId(after.variant.id), getKindId(after.kind.id)]).toEqual([after.kind.id, after.kind.id]);
});
