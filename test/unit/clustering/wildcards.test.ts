import { describe, expect, test } from 'vitest';
import { ClusterAssigner } from '../../../server/src/clustering/assignment.ts';
import { generalizeName, generalizePaths } from '../../../server/src/clustering/wildcards.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { createRange } from '../../../server/src/util/collections.ts';
import {
  classifyChildNames,
  EMPTY_CONTENT,
  type ChildNameUsage,
} from '../../../server/src/vocabulary/key-like-names.ts';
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

function listRepresentatives(documents: IndexedDocument[]): string[] {
  return clusterDocuments(documents).kinds.map(({ model }) => formatTree(model.representative));
}

function wrapContent(name: string, content: string): string {
  return `<${name}>${content}</${name}>`;
}

describe('names that occur once', () => {
  test('become wildcards, and the structure beneath them is kept', () => {
    const createText = (index: number): string =>
      `<app><name/><settings>${wrapContent(`k${index}a`, '<value/>')}${wrapContent(`k${index}b`, '<value/>')}</settings></app>`;
    const { model } = clusterVariants(createDocuments('apps', 10, createText)).kind;
    expect(formatTree(model.representative)).toBe('app(name settings(*(value)))');
    expect(model.meanDistance).toBe(0);
    const summary = createSummary('<app><settings><new><value/></new><other><vaule/></other></settings></app>');
    expect(formatTree(generalizePaths(model, summary))).toBe('app(settings(*(value vaule)))');
    expect(['settings', 'app', 'other'].map((parent) => generalizeName(model, parent, 'new'))).toEqual([
      '*',
      'new',
      'new',
    ]);
  });

  test('are detected at every second level', () => {
    const createText = (index: number): string => {
      const options = wrapContent(`o${index}`, '<default/>') + wrapContent(`p${index}`, '<default/>');
      return `<site>${wrapContent(`m${index}`, `<options>${options}</options>`)}</site>`;
    };
    expect(listRepresentatives(createDocuments('sites', 10, createText))).toEqual(['site(*(options(*(default))))']);
  });

  test('are detected at every level, including the root', () => {
    const createText = (index: number): string =>
      wrapContent(
        `a${index}`,
        wrapContent(`b${index}`, wrapContent(`c${index}`, '<value unit="" min="" max="" step=""/>')),
      );
    const [{ model }] = clusterDocuments(createDocuments('all', 10, createText), { clusters: 1 }).kinds;
    expect(formatTree(model.representative)).toBe('*(*(*(value(@unit @min @max @step))))');
    expect(generalizeName(model, 'b77', 'c77')).toBe('*');
  });

  test('are detected in two documents if their content is equal, and that content distinguishes kinds', () => {
    const createConfig = (key: string, content: string): string =>
      `<config>${wrapContent(`${key}a`, content)}${wrapContent(`${key}b`, content)}</config>`;
    const modules = createDocuments('modules', 2, (index) => createConfig(`m${index}`, '<enabled/><version/>'));
    const users = createDocuments('users', 3, (index) => createConfig(`u${index}`, '<role/><mail/>'));
    expect(listRepresentatives(modules)).toEqual(['config(*(enabled version))']);
    expect(formatMembership(clusterDocuments([...modules, ...users]).kinds)).toEqual(['users:3', 'modules:2']);
  });

  test('are not keys if they all come from one document', () => {
    const outlier = createDocument(
      'outlier.xml',
      `<book><title/><author/>${createElements('extra', 10).join('')}</book>`,
    );
    const { kind } = clusterVariants([...createDocuments('books', 9, '<book><title/><author/></book>'), outlier]);
    expect(kind.members).toHaveLength(10);
    expect(kind.model.wildcards.fixedChildNamesByParent.size).toBe(0);
  });
});

describe('translation tables', () => {
  function createTables(tableCount: number, languageCount: number, header = ''): IndexedDocument[] {
    return createRange(tableCount).flatMap((table) =>
      createRange(languageCount).map((language) => {
        // Odd-numbered languages lack the last key.
        const keys = createRange(4 + (table % 20) - (language % 2)).map((key) =>
          wrapContent(`Table${table}.key${key}`, 'text'),
        );
        return createDocument(`language${language}/table${table}.xml`, `<table>${header}${keys.join('')}</table>`);
      }),
    );
  }

  test.each([
    [60, 8],
    [60, 2],
    [8, 30],
  ])('are one kind without variants, for %i tables in %i languages', (tableCount, languageCount) => {
    const { kind, variants } = clusterVariants(createTables(tableCount, languageCount));
    expect([kind.members.length, formatTree(kind.model.representative), kind.model.meanDistance, variants]).toEqual([
      tableCount * languageCount,
      'table(*)',
      0,
      [],
    ]);
  });

  test('keep a child that every table has', () => {
    expect(listRepresentatives(createTables(60, 8, '<language code=""/>'))).toEqual(['table(language(@code) *)']);
  });

  test('may have both text values and list values', () => {
    const createKey = (table: number, key: number): string =>
      wrapContent(`Table${table}.key${key}`, key % 3 === 0 ? '<li/><li/>' : 'text');
    const documents = createDocuments(
      'tables',
      240,
      (index) =>
        `<table>${createRange(6)
          .map((key) => createKey(index % 60, key))
          .join('')}</table>`,
    );
    expect(listRepresentatives(documents)).toEqual(['table(*(li))']);
  });

  test('accept a new table with new keys', () => {
    const { model } = clusterVariants(createTables(60, 8)).kind;
    const assignment = new ClusterAssigner([model]).assignDocument(
      createSummary('<table><yes>Ja</yes><no>Nein</no></table>'),
    );
    expect(assignment).toMatchObject({ isMember: true, distance: 0 });
  });

  test('do not include a few kinds of flat records under one root', () => {
    const documents = createRange(5).flatMap((kind) =>
      createDocuments(`k${kind}`, 8, `<settings>${createElements(`k${kind}-`, 8).join('')}</settings>`),
    );
    expect(formatMembership(clusterDocuments(documents).kinds)).toEqual(['k0:8', 'k1:8', 'k2:8', 'k3:8', 'k4:8']);
  });
});

describe('classifyChildNames', () => {
  const createUsages = (length: number, count: number, usage: Partial<ChildNameUsage> = {}): ChildNameUsage[] =>
    Array.from({ length }, () => ({ count, isRepeated: false, contentKey: EMPTY_CONTENT, ...usage }));

  test.each([
    ['a record with 7 singletons', [...createUsages(3, 10), ...createUsages(7, 1)], 10, 'closed'],
    ['8 singletons from unknown documents', [...createUsages(3, 10), ...createUsages(8, 1)], 10, 'map'],
    ['singletons that are a small share of the uses', [...createUsages(3, 100), ...createUsages(8, 1)], 100, 'closed'],
    ['many singletons and many frequent names', [...createUsages(30, 50), ...createUsages(30, 1)], 100, 'open'],
    ['recurring rare names with equal content', createUsages(100, 8), 100, 'map'],
    ['recurring rare names that repeat', createUsages(100, 8, { isRepeated: true }), 100, 'closed'],
    ['recurring rare names with unknown content', createUsages(100, 8, { contentKey: undefined }), 100, 'closed'],
    ['one recurring rare name in each parent', createUsages(25, 4), 100, 'closed'],
    [
      'a record with required and many optional children',
      [...createUsages(4, 100), ...createUsages(100, 8)],
      100,
      'closed',
    ],
  ])('classifies %s', (_, children, parentCount, expected) => {
    expect(classifyChildNames(children, parentCount)).toBe(expected);
  });
});
