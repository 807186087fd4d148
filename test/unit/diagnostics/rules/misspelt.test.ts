import { describe, expect, it } from 'vitest';
import { applyFirstFix, assertFindings, assertNoListedFindings, getMessages } from '../fixture.ts';

describe('misspelt-element and misspelt-attribute', () => {
  it('report a typo among nine similar files, and not the missing usual name', () => {
    const [finding] = assertFindings(`
      //- /books/{1..9}.xml
      <book><title/><author/></book>
      //- /books/odd.xml
      <book><titel/><author/></book>
      //     ^^^^^ misspelt-element
    `);
    expect(finding).toMatchObject({
      message: '<titel> is in no other file. 9 of 10 <book> have <title>.',
      keys: ['book/titel'],
      example: { path: 'books/1.xml', names: ['book', 'title'] },
    });
  });

  it('report a typo in a single file of records, which is its own example', () => {
    const [finding] = assertFindings(`
      //- /shelf.xml
      <shelf>${'<book year="1"/>'.repeat(9)}
      <book yaer="1"/></shelf>
      //    ^^^^ misspelt-attribute
    `);
    expect(finding).toMatchObject({
      message: 'No other <book> has @yaer. 9 of 10 <book> have @year.',
      keys: ['book/@yaer'],
      example: { path: 'shelf.xml', names: ['book', '@year'] },
    });
  });

  it('report each copy of a typo in a list that has no peers', () => {
    const [message] = getMessages(`
      //- /modules.xml
      <modules>${'<module/>'.repeat(5)}
      <?p?><moduel/><moduel/><moduel/></modules>
      //    ^^^^^^ misspelt-element
      //             ^^^^^^ misspelt-element
      //                      ^^^^^^ misspelt-element
    `);
    expect(message).toBe('In <modules>, <moduel> occurs 3 times and <module> 5 times.');
  });

  it('report two typos on one element', () => {
    assertFindings(`
      //- /{1..9}.xml
      <book><title/><author/></book>
      //- /odd.xml
      <book><titel/><auhtor/></book>
      //     ^^^^^ misspelt-element
      //             ^^^^^^ misspelt-element
    `);
  });

  it('report a typo that was copied into two of five files', () => {
    assertFindings(`
      //- /{1..3}.xml
      <list>${'<ignore/>'.repeat(20)}</list>
      //- /odd{1..2}.xml
      <list><ingore/>${'<ignore/>'.repeat(20)}</list>
      //     ^^^^^^ misspelt-element
    `);
  });

  it('report nothing inside a misspelt element', () => {
    assertFindings(`
      //- /{1..99}.xml
      <book><author id="1"><first/><last/></author></book>
      //- /odd.xml
      <book><auhtor id="1"><first/><last/></auhtor></book>
      //     ^^^^^^ misspelt-element
    `);
  });

  it('report a root only if it has the content of the usual one', () => {
    const messages = getMessages(`
      //- /{1..9}.xml
      <book><title/><author/></book>
      //- /other.xml
      <boot><loader/></boot>
      //- /odd.xml
      <?p?><boko><title/><author/></boko>
      //    ^^^^ misspelt-element
    `);
    expect(messages).toEqual(['<boko> is in no other file. 9 of 11 files have <book>.']);
  });

  it('compare a long name with the items of neighbouring elements', () => {
    const messages = getMessages(`
      //- /{1..20}.xml
      <cloak><name/><bonus><resistance/></bonus></cloak>
      //- /odd.xml
      <cloak><name/><resistace/><bonus><resistance/></bonus></cloak>
      //             ^^^^^^^^^ misspelt-element
    `);
    expect(messages).toEqual(['<resistace> is in no other file. 21 of 21 <bonus> have <resistance>.']);
  });

  it('do not list a word that other elements use, beside the usual name', () => {
    assertNoListedFindings(`
      //- /{1..30}.xml
      <view height="1" scaleX="1"><h1/><row weight="1"/></view>
      //- /odd.xml
      <view height="1" weight="1" scaleY="1"><h2/><row weight="1"/></view>
    `);
  });

  it('score a name lower if a schema in the workspace declares it', () => {
    const getScore = (declaredName: string): number =>
      assertFindings(`
      //- /schema.xsd
      <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="${declaredName}"/></schema>
      //- /{1..30}.xml
      <book><title/></book>
      //- /odd.xml
      <book><titel/></book>
      //     ^^^^^ misspelt-element
    `)[0].score;
    expect(getScore('titel')).toBeLessThan(getScore('book'));
  });

  it('report a typo of a standard key among keys that are data', () => {
    assertFindings(`
      //- /{1..20}.xml
      <project><properties><encoding/><key.$n.a/><other.$n/></properties></project>
      //- /keys.xml
      <project><properties><encoding/><keys.1.a/><otehr.2/></properties></project>
      //- /typo.xml
      <project><properties><encodnig/></properties></project>
      //                    ^^^^^^^^ misspelt-element
    `);
  });
});

describe('the rename fix', () => {
  const createSource = (usual: string, actual: string): string => `
      //- /{1..60}.xml
      <root><id/>${usual}</root>
      //- /odd.xml
      <root><id/>${actual}</root>`;

  it.each([
    ['title', 'titel', true],
    ['category', 'catagory', true],
    ['readOnly', 'read-only', true],
    ['nomatch', 'match', false],
    ['include', 'exclude', false],
    ['minLevel', 'maxLevel', false],
    ['issn', 'issnl', false],
    ['height', 'weight', false],
    ['tag', 'tags', false],
  ])('to %s from %s has isSafe %s', (usual, actual, isSafe) => {
    expect(applyFirstFix(createSource(`<${usual}>a</${usual}>`, `<${actual}>a</${actual}>`))).toEqual({
      text: `<root><id/><${usual}>a</${usual}></root>`,
      isSafe,
    });
  });

  it('renames a singular list to its plural instead of wrapping it', () => {
    const items = '<effect power="1"/><effect power="2"/>';
    const source = createSource(`<effects>${items}</effects>`, `<effect>${items}</effect>`);
    assertFindings(`${source}\n      //          ^^^^^^ misspelt-element`);
    expect(applyFirstFix(source).text).toBe(`<root><id/><effects>${items}</effects></root>`);
  });

  it('wraps a single item whose list is absent', () => {
    const list = '<effects><effect power="1"/></effects>';
    expect(applyFirstFix(createSource(list, '<effect power="1"/>')).text).toBe(`<root><id/>${list}</root>`);
  });
});
