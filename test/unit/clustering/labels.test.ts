import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { createRange } from '../../../server/src/util/collections.ts';
import {
  clusterDocuments,
  clusterVariants,
  createDocument,
  createDocuments,
  createTextArbitrary,
  SEEDED,
} from './fixtures.ts';

const books = createDocuments('books', 9, '<book><title/><author/></book>');
const LEDGER = '<book><debit/><credit/><sum/></book>';

function listNames(...documents: IndexedDocument[][]): string[] {
  return clusterDocuments(documents.flat()).kinds.map(({ model }) => model.name);
}

/** Returns `count` documents whose path is `pattern` with `#` replaced by an index. */
function createFiles(pattern: string, count: number, text: string): IndexedDocument[] {
  return createRange(count).map((index) => createDocument(pattern.replace('#', String(index)), text));
}

describe('the name of a kind', () => {
  test("is its file name, its root, its root with the main child, or a forest's directory", () => {
    expect(
      listNames(
        books,
        createDocuments('lists', 8, '<list><entry/><entry/></list>'),
        createFiles('#/site.xml', 3, '<site><url/></site>'),
        createDocuments(
          'screens',
          6,
          (index) => `<s${index % 2}><row gap=""><label text="" size=""/></row></s${index % 2}>`,
        ),
      ),
    ).toEqual(['book', 'list › entry', 'screens/*.xml', 'site.xml']);
  });

  test('is a file name only if the kind has most files of that name', () => {
    const pages = createFiles('page#/Main.view', 4, '<page><frame source=""/></page>');
    expect(listNames(pages)).toEqual(['Main.view']);
    expect(listNames(pages, createFiles('window#/Main.view', 184, '<window><grid/></window>'))).toEqual([
      'Main.view',
      'page',
    ]);
  });

  test('is a file name only if nearly all members have it', () => {
    expect(listNames(createFiles('#/site.xml', 7, '<site/>'), createFiles('other#.xml', 3, '<site/>'))).toEqual([
      'site',
    ]);
  });

  test('lists the extensions of its members if they are not .xml', () => {
    const text = '<Project><ItemGroup><Item/><Item/></ItemGroup></Project>';
    const projects = createFiles('p#.proj', 20, text);
    expect(listNames(projects)).toEqual(['*.proj']);
    expect(listNames(projects, createFiles('p#.props', 4, text))).toEqual(['*.proj, *.props']);
    expect(listNames(projects, createFiles('p#.xml', 10, text))).toEqual(['Project › ItemGroup']);
  });

  test('lists both roots if neither is in nearly all members', () => {
    const createText = (root: string): string => `<${root}><row gap=""><label text="" size=""/></row></${root}>`;
    expect(
      listNames(createFiles('w#.xml', 16, createText('window')), createFiles('d#.xml', 4, createText('dialog'))),
    ).toEqual(['window, dialog']);
  });

  test('includes a main child that is in several namespace versions', () => {
    const createText = (index: number): string => `<list xmlns="urn:list:${index % 3}"><entry/><entry/></list>`;
    expect(listNames(createDocuments('lists', 9, createText))).toEqual(['list › entry']);
  });

  test('has a qualifier if a larger kind has the same name', () => {
    expect(
      listNames(
        books,
        createDocuments('books/old', 3, '<book xmlns="urn:old"><title/><author/></book>'),
        createDocuments('books/x', 2, LEDGER),
      ),
    ).toEqual(['book', 'book (old/*.xml)', 'book (debit)']);
  });

  test('does not change when a kind with the same root outgrows it', () => {
    for (const ledgerCount of [8, 10])
      expect(listNames(books, createDocuments('ledgers', ledgerCount, LEDGER)).sort()).toEqual([
        'book (debit)',
        'book (title)',
      ]);
  });
});

describe('the traits of a variant', () => {
  test('include the parent of a name that the variant has elsewhere', () => {
    const { variants } = clusterVariants([
      ...createDocuments('sets', 30, '<assembly><id/><set><source/><mode/></set><file><source/></file></assembly>'),
      ...createDocuments('files', 23, '<assembly><id/><set><source/></set><file><source/><mode/></file></assembly>'),
    ]);
    expect(variants.map(({ model }) => model.traits)).toEqual(['with set/mode', 'with file/mode']);
  });

  test('are true of its members', () => {
    const templateCounts = fc.array(fc.tuple(createTextArbitrary(), fc.integer({ min: 1, max: 12 })), {
      minLength: 4,
      maxLength: 10,
    });
    let claimCount = 0;
    const property = fc.property(templateCounts, (templates) => {
      const clusterer = new Clusterer({ distance: 'paths' });
      const { kinds } = clusterer.clusterKinds(
        templates.flatMap(([text, count], index) => createDocuments(`t${index}`, count, text)),
      );
      for (const { model, members } of kinds.flatMap((kind) => clusterer.clusterVariants(kind))) {
        for (const [, qualifier, preposition, labels] of model.traits!.matchAll(/(mostly )?(with|without) ([^,]+)/g)) {
          for (const label of labels.split(' ')) {
            const hasTrait = ({ summary: { names, parents } }: IndexedDocument): boolean =>
              names.some((name, node) => label === `<${name}>` || label === `${names[parents[node]]}/${name}`);
            const trueCount = members.filter(({ document }) => hasTrait(document) === (preposition === 'with')).length;
            expect(trueCount / members.length).toBeGreaterThanOrEqual(qualifier ? 0.7 : 0.95);
            claimCount++;
          }
        }
        const example = /like (.+)/.exec(model.traits!)?.[1];
        expect(members[0].document.path.endsWith(example ?? '')).toBe(true);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 60 });
    expect(claimCount).toBeGreaterThan(100);
  });
});
