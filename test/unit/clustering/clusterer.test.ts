import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClusterAssigner, computeClusterDistance } from '../../../server/src/clustering/assignment.ts';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import type { ClusterModel, DistanceName } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { buildElementTree, getNodePath } from '../../../server/src/trees/flat-tree.ts';
import { createRange } from '../../../server/src/util/collections.ts';
import {
  clusterDocuments,
  createDocument,
  createDocuments,
  createElements,
  createSummary,
  createTextArbitrary,
  formatMembership,
  formatTree,
  SEEDED,
} from './fixtures.ts';

const workspaceArbitrary = fc
  .array(createTextArbitrary(['r', 'r', 's']), { maxLength: 24, size: 'max' })
  .map((texts) => texts.map((text, index) => createDocument(`${index}.xml`, text)));
const PROPERTY_OPTIONS = { ...SEEDED, numRuns: 40 };

const books = createDocuments('books', 9, '<book><title/><author/></book>');
const films = createDocuments('films', 8, '<film><cast><actor/></cast></film>');

/** Returns all results of `clusterer` for `documents` except the ids, which depend on earlier calls. */
function computeResults(clusterer: Clusterer<IndexedDocument>, documents: IndexedDocument[]): unknown {
  const removeId = (model: ClusterModel | undefined): unknown => ({ ...model, id: undefined });
  const { kinds, unclustered } = clusterer.clusterKinds(documents);
  return [
    kinds
      .flatMap((kind) => [kind, ...clusterer.clusterVariants(kind)])
      .map(({ model, members }) => [removeId(model), members]),
    unclustered.map((member) => ({ ...member, nearest: removeId(member.nearest) })),
  ];
}

/** Counts the distinct path sets under `paths`, and otherwise the distinct element trees. */
function countDistinctStructures(documents: IndexedDocument[], distance: DistanceName): number {
  const keys = documents.map(({ summary }) =>
    distance === 'paths'
      ? summary.names
          .map((_, node) => getNodePath(summary, node).join('/'))
          .sort()
          .join()
      : formatTree(buildElementTree(summary)),
  );
  return new Set(keys).size;
}

describe.each(['paths', 'leaf-paths', 'tags'] as const)('with %s', (distance) => {
  test('the result depends neither on the order of the documents nor on earlier calls', () => {
    const historyArbitrary = workspaceArbitrary.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    const property = fc.property(historyArbitrary, ([all, earlier, shuffled]) => {
      const clusterer = new Clusterer({ distance });
      computeResults(clusterer, earlier);
      expect(computeResults(clusterer, shuffled)).toEqual(computeResults(new Clusterer({ distance }), all));
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test('membership and distances do not depend on file names', () => {
    const describeKinds = (documents: IndexedDocument[]): string[] =>
      clusterDocuments(documents, { distance })
        .kinds.map(({ members }) =>
          members
            .map((member) => `${member.document.summary.names} ${member.distance}`)
            .sort()
            .join(),
        )
        .sort();
    const property = fc.property(workspaceArbitrary, (all) => {
      const renamed = all.map((document, index) => ({ ...document, path: `${99 - index}.xml` }));
      expect(describeKinds(renamed)).toEqual(describeKinds(all));
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test('each document is listed once, ids and names are unique, and a cloned model gives the same distances', () => {
    const property = fc.property(workspaceArbitrary, (all) => {
      const clusterer = new Clusterer({ distance });
      const { kinds, unclustered } = clusterer.clusterKinds(all);
      const listed = [...kinds.flatMap(({ members }) => members), ...unclustered];
      expect(listed.map(({ document }) => document.path).sort()).toEqual(all.map(({ path }) => path).sort());
      const clusters = kinds.flatMap((kind) => [kind, ...clusterer.clusterVariants(kind)]);
      expect(new Set(clusters.flatMap(({ model }) => [model.id, model.name])).size).toBe(2 * clusters.length);
      for (const { model, members } of clusters) {
        const clone = structuredClone(model);
        for (const member of members)
          expect(computeClusterDistance(clone, member.document.summary)).toBe(member.distance);
      }
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test('a fixed count is met, up to the number of distinct structures', () => {
    const property = fc.property(workspaceArbitrary, fc.integer({ min: 1, max: 30 }), (all, clusterCount) => {
      const { kinds, unclustered } = clusterDocuments(all, { distance, clusters: clusterCount });
      expect(kinds).toHaveLength(Math.min(clusterCount, countDistinctStructures(all, distance)));
      expect([kinds.flatMap(({ members }) => members).length, unclustered]).toEqual([all.length, []]);
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test('a change to one kind returns the same object for another', () => {
    const clusterer = new Clusterer({ distance });
    const before = clusterer.clusterKinds([...books, ...films]).kinds;
    const added = [
      ...createDocuments('new', 2, '<film><cast><actor/></cast><year/></film>'),
      createDocument('map.xml', '<map/>'),
    ];
    const after = clusterer.clusterKinds([...books, ...films, ...added]).kinds;
    expect(formatMembership(after)).toEqual(['films:8 new:2', 'books:9']);
    expect(after[1]).toBe(before[0]);
    expect(after[0].model.id).toBe(before[1].model.id);
  });

  test('documents of depth 1,000 or with 20,000 children do not overflow the stack', () => {
    const deep = createDocuments('deep', 3, (index) => `${'<a>'.repeat(998 + index)}${'</a>'.repeat(998 + index)}`);
    const wide = createDocuments('wide', 2, (index) => `<w>${createElements('n', 20_000 + index).join('')}</w>`);
    const { kinds } = clusterDocuments([...deep, ...wide], { distance, clusters: 2 });
    expect(kinds.flatMap(({ members }) => members)).toHaveLength(5);
    for (const { model, members } of kinds)
      expect(computeClusterDistance(structuredClone(model), members[0].document.summary)).toBe(members[0].distance);
  });
});

test('a fixed count merges the smallest of unrelated kinds first', () => {
  const documents = [
    ...books,
    ...films,
    ...createDocuments('maps', 2, '<map/>'),
    ...createDocuments('songs', 2, '<song/>'),
  ];
  expect(formatMembership(clusterDocuments(documents, { clusters: 3 }).kinds)).toEqual([
    'books:9',
    'films:8',
    'maps:2 songs:2',
  ]);
});

test('a new small kind with the same root does not change the model of an existing kind', () => {
  const ledgers = createDocuments('ledgers', 2, '<book><debit/><credit/><sum/></book>');
  expect(clusterDocuments([...books, ...ledgers]).kinds[0].model).toEqual(clusterDocuments(books).kinds[0].model);
});

describe('ClusterAssigner', () => {
  const ledgers = createDocuments('ledgers', 7, '<book><debit/><credit/><sum/></book>');
  const models = clusterDocuments([...books, ...films, ...ledgers]).kinds.map(({ model }) => model);
  const [book, film, ledger] = models;
  const assigner = new ClusterAssigner(models);

  test.each([
    ['a new document', '<film><cast/></film>', undefined, film, true, 1 - 2 / 3],
    ['a typo', '<book><titel/><author/></book>', undefined, book, true, 1 - 2 / 3],
    ['a typo in the root', '<bok><title/><author/></bok>', undefined, book, true, 1 - 2 / 3],
    ['an emptied member', '<book/>', ledger, ledger, true, 1 - 1 / 4],
    ['a member that partly resembles another kind', '<book><title/><debit/></book>', ledger, ledger, true, 1 - 2 / 4],
    ['a member that equals another kind', '<book><title/><author/></book>', ledger, book, true, 0],
    ['a dissimilar document', '<film><reel><frame/></reel><reel/></film>', undefined, film, false, 1 - 1 / 3],
  ])('assigns %s', (_, text, current, cluster, isMember, distance) => {
    expect(assigner.assignDocument(createSummary(text), current?.id)).toEqual({ cluster, isMember, distance });
  });

  test.each(['<map><road/></map>', ''])('returns undefined for "%s"', (text) => {
    expect(assigner.assignDocument(createSummary(text), book.id)).toBeUndefined();
  });

  test('finds the kind of a document among more kinds than maxCandidateCount', () => {
    const createText = (kind: number): string => `<data><r${kind} a="" b="" c=""/><r${kind}/></data>`;
    const { kinds } = clusterDocuments(
      createRange(40).flatMap((kind) => createDocuments(`k${kind}`, 2, createText(kind))),
    );
    const manyKinds = new ClusterAssigner(kinds.map(({ model }) => model));
    const summary = createSummary(createText(9));
    expect(formatTree(kinds[39].model.representative)).toBe('data(r9(@a @b @c))');
    expect(manyKinds.assignDocument(summary)).toEqual({ cluster: kinds[39].model, isMember: true, distance: 0 });
    expect(manyKinds.findNearestCluster(summary)).toEqual({ cluster: kinds[39].model, distance: 0 });
  });
});
