import { describe, expect, test } from 'vitest';
import { ClusterAssigner } from '../../../server/src/clustering/assignment.ts';
import {
  computeDistancePercentile,
  findMostTypicalMember,
  isDistanceOutlier,
  shouldCompareWithVariant,
} from '../../../server/src/clustering/typicality.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { getNodePath } from '../../../server/src/trees/flat-tree.ts';
import { findMembersWithNode } from '../../../server/src/trees/merge-tree.ts';
import {
  clusterDocuments,
  clusterVariants,
  createDocument,
  createDocuments,
  createElements,
  createSummary,
  formatMembership,
  formatTree,
} from './fixtures.ts';

describe('a representative', () => {
  test('has the frequent paths, with attributes first and siblings in majority order', () => {
    const createText = (index: number): string =>
      index === 0 ? '<r><a/><rare/><z/></r>' : `<r id=""><z/>${index > 1 ? '<m><n/></m>' : '<rare/>'}<a/></r>`;
    expect(formatTree(clusterDocuments(createDocuments('all', 10, createText)).kinds[0].model.representative)).toBe(
      'r(@id z m(n) a)',
    );
  });

  test('has children even if none is in most members', () => {
    const children = createElements('e', 5);
    const documents = createDocuments(
      'all',
      20,
      (index) => `<r>${children[index % 5]}${children[(index + 1 + (index % 2)) % 5]}</r>`,
    );
    expect(clusterDocuments(documents, { clusters: 1 }).kinds[0].model.representative[0].children).toHaveLength(2);
  });

  test('is compared with a member in another namespace version as if only the root differed', () => {
    const documents = createDocuments(
      'books',
      3,
      (index) => `<book xmlns="urn:book:${Math.sign(index)}"><title/><author/><year/></book>`,
    );
    expect(clusterDocuments(documents).kinds[0].members.map(({ distance }) => distance)).toEqual([0, 0, 1 - 3 / 4]);
  });
});

describe('a kind with several roots', () => {
  const createScreen = (index: number): string => {
    const root = index % 3 === 2 ? 'dialog' : 'window';
    return `<${root}><row gap=""><label text=""/><button text="" action=""/>${index === 2 ? '<icon/>' : ''}</row></${root}>`;
  };
  const { kind } = clusterVariants(createDocuments('screens', 12, createScreen));

  test('has one tree for each root, against which its members are measured', () => {
    expect(kind.model.roots).toEqual([
      { name: 'window', memberCount: 8 },
      { name: 'dialog', memberCount: 4 },
    ]);
    expect(kind.members.filter(({ distance }) => distance > 0).map(({ document }) => document.path)).toEqual([
      'screens/2.xml',
    ]);
  });

  test('has a merge tree that gives shares by root and the members that have a node', () => {
    const tree = kind.getMergeTree();
    const icon = tree.names.indexOf('icon');
    expect(getNodePath(tree, icon)).toEqual(['dialog', 'row', 'icon']);
    expect(tree.support[icon] / tree.support[tree.roots[icon]]).toBe(1 / 4);
    expect(new Set(tree.names.keys()).difference(tree.representativeNodes)).toEqual(new Set([icon]));
    expect(
      findMembersWithNode(tree, (node) => node === icon).map((member) => kind.members[member].document.path),
    ).toEqual(['screens/2.xml']);
  });

  test('has a most typical member for each root', () => {
    expect(['window', 'dialog', 'page'].map((root) => findMostTypicalMember(kind, root).document.path)).toEqual([
      'screens/0.xml',
      'screens/11.xml',
      'screens/0.xml',
    ]);
  });
});

describe('a distance', () => {
  const createBook = (extraChildren: string[]): string => `<book><title/><author/>${extraChildren.join('')}</book>`;

  test('is an outlier relative to the spread of its own cluster', () => {
    const findOutliers = (documents: IndexedDocument[]): string[] => {
      const large = createDocument('large.xml', createBook(createElements('extra', 8)));
      const [{ model, members }] = clusterDocuments([...documents, large], { clusters: 1 }).kinds;
      return members.filter(({ distance }) => isDistanceOutlier(model, distance)).map(({ document }) => document.path);
    };
    const createVariedBook = (index: number): string =>
      createBook(createElements(`x${index}-`, index).map((child) => child.repeat(2)));
    expect(findOutliers(createDocuments('uniform', 9, createBook([])))).toEqual(['large.xml']);
    expect(findOutliers(createDocuments('varied', 12, createVariedBook))).toEqual([]);
  });

  test.each([10, 1000])('has a percentile among %i members, in which equal distances are not nearer', (memberCount) => {
    const documents = createDocuments('books', memberCount, (index) => createBook(index % 10 === 0 ? ['<year/>'] : []));
    const [{ model }] = clusterDocuments(documents).kinds;
    expect([0, 0.1, 0.25, 0.5].map((distance) => computeDistancePercentile(model, distance))).toEqual([0, 90, 90, 100]);
  });

  test('is to the variant for a full document in a kind of stubs, and otherwise to the kind', () => {
    const stub = '<entry id=""><title/></entry>';
    const full = `<entry id=""><title/><body>${createElements('part', 12).join('')}</body></entry>`;
    const { kind, variants } = clusterVariants([
      ...createDocuments('stubs', 200, stub),
      ...createDocuments('full', 5, full),
    ]);
    const isComparedWithVariant = (text: string): boolean => {
      const summary = createSummary(text);
      const [kindAssignment, variantAssignment] = [[kind], variants].map((clusters) =>
        new ClusterAssigner(clusters.map(({ model }) => model)).assignDocument(summary)!,
      );
      return shouldCompareWithVariant(summary, kindAssignment, variantAssignment);
    };
    expect(formatMembership(variants)).toEqual(['stubs:200', 'full:5']);
    expect([full, stub].map(isComparedWithVariant)).toEqual([true, false]);
  });
});
