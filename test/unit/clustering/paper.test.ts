import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agglomerateClusters, stopAtCount, toMergedCluster } from '../../../server/src/clustering/agglomeration.ts';
import { createDocumentDistanceFunction } from '../../../server/src/clustering/assignment.ts';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import { computeIntraClusterDistance } from '../../../server/src/clustering/comparison.ts';
import { FeatureSpace } from '../../../server/src/clustering/paper/feature-space.ts';
import { createPaperLinkage, createTreeCluster } from '../../../server/src/clustering/paper/linkage.ts';
import { Matching } from '../../../server/src/clustering/paper/matching.ts';
import { computeBounds, type RepresentativeBounds } from '../../../server/src/clustering/paper/merging.ts';
import { pruneTree } from '../../../server/src/clustering/paper/pruning.ts';
import { CLUSTERING_PARAMETERS } from '../../../server/src/clustering/parameters.ts';
import type { PaperDistance } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import {
  buildElementTree,
  selectNodes,
  toLevelOrder,
  toNestedTree,
  type FlatTree,
  type RepresentativeNode,
} from '../../../server/src/trees/flat-tree.ts';
import {
  clusterDocuments,
  createDocument,
  createDocuments,
  createElements,
  createSummary,
  createTextArbitrary,
  formatMembership,
  formatTree,
  joinByMask,
  SEEDED,
} from './fixtures.ts';
import * as oracle from './paper-oracle.ts';

const parseTree = (text: string): FlatTree => toLevelOrder(buildElementTree(createSummary(text)));
const getMatchingTree = ({ mergeTree, isInMatchingTree }: RepresentativeBounds): FlatTree =>
  selectNodes(
    mergeTree,
    [...isInMatchingTree.keys()].filter((node) => isInMatchingTree[node]),
  );

function computeRepresentative(a: FlatTree, b: FlatTree, distance: PaperDistance): FlatTree {
  const space = new FeatureSpace(distance);
  return pruneTree(
    [a, b].map((tree) => ({ bag: space.addTree(tree), documentCount: 1 })),
    computeBounds(a, b),
    space,
  );
}

/** Returns whether the first forest maps injectively into `candidates`, preserving names and parents. */
function isEmbedded([node, ...rest]: RepresentativeNode[], candidates: RepresentativeNode[]): boolean {
  return (
    !node ||
    candidates.some(
      (candidate) =>
        candidate.name === node.name &&
        isEmbedded(node.children, candidate.children) &&
        isEmbedded(
          rest,
          candidates.filter((other) => other !== candidate),
        ),
    )
  );
}

describe('the worked example', () => {
  const texts = [
    '<a><b><d><p/></d></b><b><d/></b><c><e><g/><h/></e><f><q/></f></c></a>',
    '<a><c><e><g/><h/><h/></e><f><r><u/></r><s/></f></c><b><d/></b></a>',
  ];
  const [t1, t2] = texts.map(parseTree);
  const merge = toLevelOrder(computeBounds(t1, t2).mergeTree);
  const sumDistances = (tree: FlatTree): number => {
    const space = new FeatureSpace('leaf-paths');
    return (
      space.computeDistance(space.addTree(t1), space.addTree(tree)) +
      space.computeDistance(space.addTree(t2), space.addTree(tree))
    );
  };
  const removeNodes = (tree: FlatTree, ...nodes: number[]): FlatTree =>
    selectNodes(
      tree,
      [...tree.names.keys()].filter((node) => !nodes.includes(node)),
    );

  test('has the published match weights', () => {
    const matching = new Matching(t1, t2);
    const weights = t1.names
      .flatMap((_, v) => t2.names.map((__, w) => [`${v},${w}`, matching.getWeight(v, w)]))
      .filter(([, weight]) => weight);
    expect(Object.fromEntries(weights)).toEqual({
      '0,0': 11,
      '3,1': 6,
      '6,3': 4,
      '1,2': 2,
      '2,2': 2,
      '4,5': 1,
      '5,5': 1,
      '7,4': 1,
      '9,6': 1,
      '10,7': 1,
      '10,8': 1,
    });
  });

  test('has the published marking vectors', () => {
    expect(new Matching(t1, t2).markingVectors).toEqual([
      [0, 2, 2, 1, 5, 5, 3, 4, -1, 6, 7, -1],
      [0, 3, 1, 6, 7, 4, 9, 10, 10, -1, -1, -1],
    ]);
  });

  test('has the published optimal matching tree', () => {
    expect(getMatchingTree(computeBounds(t1, t2))).toEqual(removeNodes(t1, 2, 5, 8, 11));
  });

  test('has the published merge tree', () => {
    expect(formatTree(merge)).toBe('a(b(d(p)) b(d) c(e(g h h) f(q r(u) s)))');
    expect([...merge.names.keys()].filter((node) => !merge.parents.includes(node))).toEqual([
      5, 8, 9, 10, 11, 12, 14, 15,
    ]);
    expect(sumDistances(merge)).toBeCloseTo(5 / 8, 12);
  });

  test('is pruned to a distance sum of 1/2', () => {
    expect(sumDistances(removeNodes(merge, 14))).toBeCloseTo(4 / 7, 12);
    expect(sumDistances(removeNodes(merge, 14, 12))).toBeCloseTo(1 / 2, 12);
    const representative = computeRepresentative(t1, t2, 'leaf-paths');
    expect(representative.names).toHaveLength(14);
    expect(sumDistances(representative)).toBeCloseTo(1 / 2, 12);
  });

  test('forms one cluster with an IC measure of 1/4', () => {
    const { kinds } = clusterDocuments(
      texts.map((text, index) => createDocument(`t${index}`, text)),
      { distance: 'leaf-paths' },
    );
    expect(computeIntraClusterDistance(kinds)).toBeCloseTo(1 / 4, 12);
  });

  test('has the expected value under each distance', () => {
    const [a, b] = texts.map(createSummary);
    expect(createDocumentDistanceFunction(a, 'tags')(b)).toBeCloseTo(1 - 8 / 13, 12);
    expect(createDocumentDistanceFunction(a, 'leaf-paths')(b)).toBeCloseTo(1 - 3 / 6, 12);
    expect(createDocumentDistanceFunction(a, 'paths')(b)).toBeCloseTo(1 - 8 / 11, 12);
  });
});

test('computes the weights and marking vectors of the full matching matrix', async () => {
  await fc.assert(
    fc.property(createTextArbitrary().map(parseTree), createTextArbitrary().map(parseTree), (a, b) => {
      const matching = new Matching(a, b);
      expect(a.names.map((_, v) => b.names.map((__, w) => matching.getWeight(v, w)))).toEqual(
        oracle.computeMatchingMatrix(a, b),
      );
      expect(matching.markingVectors).toEqual(
        [oracle.computeMatchingMatrix(a, b), oracle.computeMatchingMatrix(b, a)].map(oracle.computeMarkingVector),
      );
    }),
    SEEDED,
  );
});

describe.each(['leaf-paths', 'tags'] as const)('with %s', (distance) => {
  const trees = createTextArbitrary(['r', 'r', 'r', 's']).map(parseTree);

  test('Theorem 1: the representative contains the matching tree, and the merge tree contains it and both inputs', async () => {
    await fc.assert(
      fc.property(trees, trees, (a, b) => {
        const bounds = computeBounds(a, b);
        const representative = computeRepresentative(a, b, distance);
        for (const [inner, outer] of [
          [getMatchingTree(bounds), representative],
          [representative, bounds.mergeTree],
          [a, bounds.mergeTree],
          [b, bounds.mergeTree],
        ]) {
          expect(isEmbedded(toNestedTree(inner), toNestedTree(outer))).toBe(true);
        }
      }),
      SEEDED,
    );
  });

  test('agglomerates like the oracle for Figs. 1 and 3', async () => {
    await fc.assert(
      fc.property(fc.array(trees, { minLength: 2, maxLength: 7 }), fc.integer({ min: 1, max: 3 }), (all, count) => {
        const space = new FeatureSpace(distance);
        const clusters = agglomerateClusters(
          all.map((tree) => toMergedCluster(createTreeCluster(() => tree, 1, space))),
          createPaperLinkage(space, Infinity),
          stopAtCount(count),
        );
        expect(
          clusters.map(({ cluster }) => [cluster.members.length, formatTree(cluster.getRepresentative())]),
        ).toEqual(
          oracle
            .agglomerateTrees(distance, all, count)
            .map(({ members, representative }) => [members.length, formatTree(representative)]),
        );
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test('weights equal documents by their count in pruning', async () => {
    await fc.assert(
      fc.property(trees, trees, (a, b) => {
        const space = new FeatureSpace(distance);
        const merged = createPaperLinkage(space, Infinity).mergeClusters(
          createTreeCluster(() => a, 3, space),
          createTreeCluster(() => b, 1, space),
        );
        expect(formatTree(merged.getRepresentative())).toBe(
          formatTree(oracle.computeRepresentative(distance, a, b, [a, a, a, b])),
        );
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test('separates dissimilar documents and leaves a singleton unclustered', () => {
    const { kinds, unclustered } = clusterDocuments(
      [
        ...createDocuments('books', 4, (index) => `<book><title/><author/>${'<note/>'.repeat(index % 2)}</book>`),
        ...createDocuments('films', 3, '<film><cast><actor/></cast></film>'),
        createDocument('single/0.xml', '<map><road/></map>'),
      ],
      { distance },
    );
    expect(formatMembership(kinds)).toEqual(['books:4', 'films:3']);
    expect(unclustered.map(({ document }) => document.path)).toEqual(['single/0.xml']);
  });

  test('finds the same kinds after the workspace grows beyond maxExactDocumentCount', () => {
    const createVariedDocuments = (root: string): IndexedDocument[] =>
      createDocuments(
        root,
        128,
        (index) =>
          `<${root}>${[...'abcdefgh'].map((name) => `<${root}${name}/>`).join('')}${joinByMask(
            index,
            [...'ijklmno'].map((name) => `<${root}${name}/>`),
          )}</${root}>`,
      );
    const small = [...createVariedDocuments('ship'), ...createVariedDocuments('port')];
    const large = [...small, ...createDocuments('map', 4800, '<map/>')];
    const clusterer = new Clusterer({ distance });
    expect(formatMembership(clusterer.clusterKinds(small).kinds)).toEqual(['port:128', 'ship:128']);
    const { kinds } = clusterer.clusterKinds(large);
    expect(formatMembership(kinds)).toEqual(['map:4800', 'port:128', 'ship:128']);
    expect(kinds.map((kind) => kind.model)).toEqual(
      clusterDocuments(large, { distance }).kinds.map((kind) => kind.model),
    );
  });

  test('pairs up documents that are in different batches', () => {
    const paper = { ...CLUSTERING_PARAMETERS.paper, maxExactTreeCount: 10, batchSize: 10 };
    const documents = Array.from({ length: 40 }, (_, kind) =>
      createDocuments(`k${kind}`, 2, (index) => `<r>${createElements(`k${kind}-`, 4 + index).join('')}</r>`),
    ).flat();
    const { kinds } = clusterDocuments(documents, { distance }, { ...CLUSTERING_PARAMETERS, paper });
    expect(formatMembership(kinds).sort()).toEqual(Array.from({ length: 40 }, (_, kind) => `k${kind}:2`).sort());
  });

  test('represents documents above maxMergedNodeCount by the most central one', () => {
    const texts = ['<x/>', '<x/><y/>', '<x/><y/>'].map(
      (rest, index) => `<r>${'<a/>'.repeat(10_001 + Math.sign(index))}${rest}</r>`,
    );
    const [{ members }] = clusterDocuments(
      createDocuments('big', 3, (index) => texts[index]),
      { distance },
    ).kinds;
    expect(members.map((member) => member.distance === 0)).toEqual([true, true, false]);
  });
});
