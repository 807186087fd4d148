import { describe, expect, test } from 'vitest';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { createRange } from '../../../server/src/util/collections.ts';
import {
  clusterDocuments,
  createDocument,
  createDocuments,
  createElements,
  formatMembership,
  formatTree,
  joinByMask,
} from './fixtures.ts';

const BOOK = '<book><title/><author/></book>';
const books = createDocuments('books', 9, BOOK);

function listKinds(...documents: IndexedDocument[][]): string[] {
  return formatMembership(clusterDocuments(documents.flat()).kinds);
}

describe('documents with one root', () => {
  test('form one kind if the small ones are contained in the large ones', () => {
    const sections = [
      '<deps><dep><id/><scope/></dep></deps>',
      '<build><step><id/><goal/></step></build>',
      '<people><person><mail/></person></people>',
    ];
    const createText = (index: number): string => `<project><id/><version/>${joinByMask(index, sections)}</project>`;
    expect(listKinds(createDocuments('all', 24, createText))).toEqual(['all:24']);
  });

  test('form two kinds if they share only a header', () => {
    const addHeader = (record: string): string =>
      `<data><about><version/><language/></about>${record.repeat(8)}</data>`;
    expect(
      listKinds(
        createDocuments('colors', 12, addHeader('<color name="" hue=""/>')),
        createDocuments('rules', 11, addHeader('<rule name=""><when/></rule>')),
      ),
    ).toEqual(['colors:12', 'rules:11']);
  });

  test('are not split by repetition or recursion', () => {
    const createMenu = (index: number): string => {
      const depth = 1 + (index % 6);
      return `<menu>${`${'<item id="">'.repeat(depth)}${'</item>'.repeat(depth)}`.repeat(1 + index * index)}</menu>`;
    };
    expect(listKinds(createDocuments('menus', 18, createMenu))).toEqual(['menus:18']);
  });

  test('form their kinds when there are more seeds than one batch holds', () => {
    const createRecords = (name: string, count: number): IndexedDocument[] =>
      createDocuments(
        name,
        count,
        (index) => `<defs><${name} id="">${joinByMask(index + 1, createElements(name, 8))}</${name}></defs>`,
      );
    expect(listKinds(createRecords('ship', 250), createRecords('port', 200), createRecords('wind', 3))).toEqual([
      'ship:250',
      'port:200',
      'wind:3',
    ]);
  });

  test.each([
    ['their own fields', (kind: number) => `kind${kind}field`],
    ['fields that all kinds share', () => 'field'],
  ])('form 300 kinds of 5 distinct files, each with its own record element and %s', (_, getFieldPrefix) => {
    const documents = createRange(300).flatMap((kind) =>
      createDocuments(`k${kind}`, 5, (index) => {
        const [first, second, ...optionalFields] = createElements(getFieldPrefix(kind), 5);
        const record = `<record${kind} id="">${first}${second}${joinByMask(index, optionalFields)}</record${kind}>`;
        return `<data>${record.repeat(3)}</data>`;
      }),
    );
    expect(listKinds(documents).sort()).toEqual(
      createRange(300)
        .map((kind) => `k${kind}:5`)
        .sort(),
    );
  });

  test('include an empty root in the kind with the least content', () => {
    const sections = createElements('section', 6);
    expect(
      listKinds(
        createDocuments('large', 20, (index) => `<config><mappers/>${joinByMask(3 * index, sections)}</config>`),
        createDocuments('small', 10, '<config><property/></config>'),
        createDocuments('empty', 2, '<config/>'),
      ),
    ).toEqual(['large:20', 'empty:2 small:10']);
  });
});

describe('namespaces', () => {
  test('distinguish kinds, and prefixes do not', () => {
    const { kinds } = clusterDocuments([
      ...createDocuments('plain', 3, '<r xmlns="urn:x"><a/></r>'),
      ...createDocuments('prefixed', 3, '<p:r xmlns:p="urn:x"><p:a/></p:r>'),
      ...createDocuments('other', 3, '<r xmlns="urn:y"><a/></r>'),
    ]);
    expect(formatMembership(kinds)).toEqual(['plain:3 prefixed:3', 'other:3']);
    expect(kinds[0].model.meanDistance).toBe(0);
  });

  test('that differ only in version numbers are one kind', () => {
    expect(listKinds(createDocuments('all', 6, (index) => `<r xmlns="urn:x:1.${index % 2}"><a/></r>`))).toEqual([
      'all:6',
    ]);
  });

  test('separate a format from one that embeds it', () => {
    const drawing = '<drawing xmlns="urn:drawing"><shape x="" y=""><fill/></shape><shape/></drawing>';
    expect(
      listKinds(
        createDocuments('drawings', 9, drawing),
        createDocuments('pages', 8, `<page><text/><text/>${drawing}</page>`),
      ),
    ).toEqual(['drawings:9', 'pages:8']);
  });
});

describe('documents with different roots', () => {
  const SHARED_SUBTREE = `<party>${createElements('field', 12).join('')}<address><street/><city/><zip/></address></party>`;
  const createWithSubtree = (root: string, count: number, ownChildren: string): IndexedDocument[] =>
    createDocuments(root, count, `<${root}>${ownChildren}${SHARED_SUBTREE}</${root}>`);

  test('are two kinds if they share only a small block', () => {
    const createText = (root: string): string =>
      `<${root}><id/><name/><address><street/><city/><zip/></address></${root}>`;
    expect(
      listKinds(
        createDocuments('customers', 3, createText('customer')),
        createDocuments('suppliers', 2, createText('supplier')),
      ),
    ).toEqual(['customers:3', 'suppliers:2']);
  });

  test('are two kinds if each root has several regular children of its own, however large the shared subtree', () => {
    expect(
      listKinds(
        createWithSubtree('invoice', 50, '<number/><due/><total/>'),
        createWithSubtree('shipment', 40, '<carrier/><weight/>'),
      ),
    ).toEqual(['invoice:50', 'shipment:40']);
  });

  test('are one forest if each root has only one child of its own', () => {
    expect(
      listKinds(createWithSubtree('concept', 50, '<title/><body/>'), createWithSubtree('task', 40, '<title/><steps/>')),
    ).toEqual(['concept:50 task:40']);
  });

  test('are no forest if there are only two', () => {
    expect(
      listKinds(['a', 'b'].map((root) => createDocument(root, `<${root}><item x="" y="" z=""/></${root}>`))),
    ).toEqual([]);
  });
});

describe('a single dissimilar document', () => {
  test('is unclustered, with the nearest cluster of its root', () => {
    const { kinds, unclustered } = clusterDocuments([
      ...books,
      createDocument('table.xml', '<book><row><cell/><cell/></row><row/></book>'),
      createDocument('map.xml', '<map/>'),
    ]);
    expect(formatMembership(kinds)).toEqual(['books:9']);
    expect(unclustered.map(({ document, nearest, distance }) => [document.path, nearest, distance])).toEqual([
      ['map.xml', undefined, 1],
      ['table.xml', kinds[0].model, 1 - 1 / 3],
    ]);
  });

  test('is removed from a kind if it shares no path with the representative', () => {
    const cast = '<cast><actor name="" role="" age="" fee=""/></cast>';
    const fragment = createDocument('fragment.xml', cast);
    const { kinds, unclustered } = clusterDocuments([...createDocuments('films', 4, `<film>${cast}</film>`), fragment]);
    expect([formatMembership(kinds), unclustered.map(({ document }) => document)]).toEqual([['films:4'], [fragment]]);
  });
});

describe('typos', () => {
  test.each([
    [BOOK, '<book><titel/><author/></book>'],
    [BOOK, '<book><titel/><autor/></book>'],
    [BOOK, '<book><title/><publisher/></book>'],
    [BOOK, '<bok><title/><author/></bok>'],
    ['<book><title/></book>', '<book><Title/></book>'],
    ['<shelf><book id="" year=""/></shelf>', '<shelf><bok id="" year=""/></shelf>'],
  ])('among %s, one or two copies of %s join the kind', (usualText, typoText) => {
    for (const typoCount of [1, 2]) {
      expect(listKinds(createDocuments('books', 9, usualText), createDocuments('typos', typoCount, typoText))).toEqual([
        `books:9 typos:${typoCount}`,
      ]);
    }
  });

  test.each(['<book><titel/><author/></book>', '<bok><title/><author/></bok>'])(
    '%s does not change the representative',
    (text) => {
      const [{ model, members }] = clusterDocuments([...books, createDocument('typo.xml', text)]).kinds;
      expect(formatTree(model.representative)).toBe('book(title author)');
      expect(members.at(-1)).toMatchObject({ document: { path: 'typo.xml' }, distance: 1 - 2 / 3 });
    },
  );

  test('do not include a similar name that more than maxDocumentCount documents have', () => {
    const createShelves = (name: string, count: number): IndexedDocument[] =>
      createDocuments(name, count, `<shelf><${name} id="" year=""/></shelf>`);
    expect(listKinds(createShelves('book', 20), createShelves('boko', 4))).toEqual(['book:20', 'boko:4']);
  });

  test('make the only two documents of a root one kind', () => {
    const createShelves = (...names: string[]): IndexedDocument[] =>
      createDocuments('shelves', 2, (index) => `<shelf><${names[index]} id="" year=""/></shelf>`);
    expect(listKinds(createShelves('book', 'boko'))).toEqual(['shelves:2']);
    expect(listKinds(createShelves('book', 'vase'))).toEqual([]);
  });
});
