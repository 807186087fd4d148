import { describe, expect, it } from 'vitest';
import { applyFirstFix, assertFindings, assertNoListedFindings, getMessages } from '../fixture.ts';

const BOOK = '<book id="1"><head lang="en"><title>A</title><year>1</year><isbn>2</isbn></head><body/></book>';
const BOOKS = `
      //- /{1..60}.xml
      ${BOOK}`;

describe('misplaced-element and misplaced-attribute', () => {
  it('give one finding for a tag that was closed early', () => {
    const [finding] = assertFindings(`${BOOKS}
      //- /odd.xml
      <book id="1"><head lang="en"><title>A</title></head><year>1</year><isbn>2</isbn><body/></book>
      //                                                   ^^^^ misplaced-element
    `);
    expect(finding).toMatchObject({
      message: 'No other <book> has <year>. <year> and <isbn> may belong in <head>: 60 of 61 have <year>.',
      keys: ['book/isbn', 'book/year'],
    });
  });

  it('move the children into an element that was closed before them', () => {
    const source = `${BOOKS}
      //- /odd.xml
      <book id="1"><head lang="en"></head><title>A</title><year>1</year><isbn>2</isbn><body/></book>
      //                                   ^^^^^ misplaced-element`;
    assertFindings(source);
    expect(applyFirstFix(source)).toEqual({ text: BOOK, isSafe: true });
  });

  it('give one finding for a tag that was closed late', () => {
    const messages = getMessages(`${BOOKS}
      //- /odd.xml
      <book id="1"><head lang="en"><title>A<year>1</year></title><isbn>2</isbn></head><body/></book>
      //                                    ^^^^ misplaced-element
    `);
    expect(messages).toEqual(['No other <title> has <year>. It may belong in the enclosing <head>: 60 of 61 have it.']);
  });

  it('give one finding for an omitted wrapper', () => {
    assertFindings(`${BOOKS}
      //- /odd.xml
      <book id="1"><title>A</title><year>1</year><isbn>2</isbn><body/></book>
      //            ^^^^^ misplaced-element
    `);
  });

  it('report an item just after its list, although no list has two items', () => {
    const source = `
      //- /{1..20}.xml
      <book><title/><tags><tag>a</tag></tags></book>
      //- /odd.xml
      <book><title/><tags><tag>a</tag></tags><tag>b</tag></book>
      //                                      ^^^ misplaced-element`;
    assertFindings(source);
    expect(applyFirstFix(source).text).toBe('<book><title/><tags><tag>a</tag><tag>b</tag></tags></book>');
  });

  it('report an item under a sibling of its list', () => {
    const source = `
      //- /{1..60}.xml
      <app><inputs><input/><input/></inputs><outputs><output/></outputs></app>
      //- /odd.xml
      <app><inputs><input/></inputs><outputs><input/><output/></outputs></app>
      //                                      ^^^^^ misplaced-element`;
    expect(getMessages(source)).toEqual([
      'No other <outputs> has <input>. It may belong in the sibling <inputs>: 61 of 61 have it.',
    ]);
    expect(applyFirstFix(source).text).toBe('<app><inputs><input/><input/></inputs><outputs><output/></outputs></app>');
  });

  it('report a record inside the previous record', () => {
    assertFindings(`
      //- /shelf.xml
      <shelf>${'<book><title/></book>'.repeat(9)}
      <book><title/><book><title/></book></book></shelf>
      //             ^^^^ misplaced-element
    `);
  });

  it('report a field after its record, in a list that has no peers', () => {
    const messages = getMessages(`
      //- /shelf.xml
      <shelf>${'<book><title/><year/></book>'.repeat(30)}
      <book><title/></book><year/></shelf>
      //                    ^^^^ misplaced-element
    `);
    expect(messages).toEqual(['<year> is directly in <shelf>. It may belong in <book>: 30 of 31 have it.']);
  });

  it('accept a field of the list itself', () => {
    assertFindings(`
      //- /shelf.xml
      <shelf><title/>${'<book><title/><year/></book>'.repeat(30)}<year/></shelf>
    `);
  });

  it('report an attribute on the parent of its element', () => {
    const messages = getMessages(`${BOOKS}
      //- /odd.xml
      <book id="1" lang="en"><head><title>A</title><year>1</year><isbn>2</isbn></head><body/></book>
      //           ^^^^ misplaced-attribute
    `);
    expect(messages).toEqual(['No other <book> has @lang. It may belong on <head>: 60 of 61 have it.']);
  });

  it('do not list a node whose destination has it already', () => {
    assertNoListedFindings(`${BOOKS}
      //- /odd.xml
      <book id="1"><head lang="en"><title>A</title><year>1</year><isbn>2</isbn></head><year>1</year><body/></book>
    `);
  });

  it('do not list inline markup in a new combination', () => {
    assertNoListedFindings(`
      //- /{1..200}.xml
      <page><p>a <b>b <i>c</i> <u>d</u></b> <code>e</code> <code>f</code></p></page>
      //- /odd.xml
      <page><p>a <b>b <i>c</i> <code>e</code> and <u>d</u></b> <code>e</code> <code>f</code></p></page>
    `);
  });
});
