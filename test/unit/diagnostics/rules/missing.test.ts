import { describe, expect, it } from 'vitest';
import { assertFindings, assertNoListedFindings, getExampleLine, getMessages } from '../fixture.ts';

const BOOK = '<book id="1"><title/><author/><year/><pages/></book>';
const BOOKS = `
      //- /{1..200}.xml
      ${BOOK}`;

describe('missing-element and missing-attribute', () => {
  it('mark the element that lacks the item', () => {
    const [finding] = assertFindings(`${BOOKS}
      //- /odd.xml
      <?p?><book><title/><author/><year/><pages/></book>
      //    ^^^^ missing-attribute
    `);
    expect(finding).toMatchObject({ message: '@id is missing: 200 of 201 <book> have it.', keys: ['book/@id'] });
  });

  it('give a hint if there are few peers', () => {
    assertFindings(`
      //- /{1..11}.xml
      ${BOOK}
      //- /odd.xml
      <?p?><book id="1"><title/><author/><pages/></book>
      //    ^^^^ missing-element hint
    `);
  });

  it('give one finding, with a key for each name, for three missing children', () => {
    const [finding] = assertFindings(`${BOOKS}
      //- /odd.xml
      <?p?><book id="1"><pages/></book>
      //    ^^^^ missing-element hint
    `);
    expect(finding).toMatchObject({
      message: '<title> is missing: 200 of 201 <book> have it. Also missing: <author> and <year>.',
      keys: ['book/author', 'book/title', 'book/year'],
    });
  });

  it('still report the fourth file in a thousand', () => {
    assertFindings(`
      //- /{1..996}.xml
      ${BOOK}
      //- /odd{1..4}.xml
      <?p?><book id="1"><title/><author/><pages/></book>
      //    ^^^^ missing-element
    `);
  });

  it('report one of two attributes that occur only together', () => {
    const messages = getMessages(`
      //- /range{1..300}.xml
      <field name="a" min="1" max="2"/>
      //- /plain{1..25}.xml
      <field name="a"/>
      //- /odd.xml
      <?p?><field name="a" min="1"/>
      //    ^^^^^ missing-attribute
    `);
    expect(messages).toEqual(['@max is missing: 300 of 301 <field> with @min have it.']);
  });

  it('report a record in a single file of records', () => {
    assertFindings(`
      //- /shelf.xml
      <shelf>${BOOK.repeat(200)}
      <?p?><book id="1"><title/><author/><pages/></book></shelf>
      //    ^^^^ missing-element
    `);
  });

  it('accept an original without the language that its translations have', () => {
    assertFindings(`
      //- /app.xml
      <app><name>a</name>${'<name xml:lang="x">a</name>'.repeat(400)}
      <?p?><name>a</name></app>
      //    ^^^^ missing-attribute
    `);
  });

  it('name the antecedent, and give an example that has it', () => {
    const source = `
      //- /a{1..300}.xml
      <weapon><name/><ammo/></weapon>
      //- /b{1..300}.xml
      <weapon><name/><reach/></weapon>
      //- /c{1..200}.xml
      <weapon><name/><clip/><ammo/></weapon>
      //- /odd.xml
      <?p?><weapon><name/><clip/></weapon>
      //    ^^^^^^ missing-element hint`;
    expect(getMessages(source)).toEqual(['<ammo> is missing: 200 of 201 <weapon> with <clip> have it.']);
    expect(getExampleLine(source)).toBe('<weapon><name/><clip/><ammo/></weapon>');
  });

  it('name the parent, and give an example in that parent', () => {
    const source = `
      //- /{1..200}.xml
      <app><avoids><lib name="2"/><lib name="3" version="2"/></avoids>
      <needs><lib name="1" version="1"/></needs></app>
      //- /odd.xml
      <app><avoids><lib name="2"/></avoids><needs><lib name="1"/></needs></app>
      //                                           ^^^ missing-attribute`;
    expect(getMessages(source)).toEqual(['@version is missing: 200 of 201 <lib> in <needs> have it.']);
    expect(getExampleLine(source)).toContain('<needs>');
  });

  it('report a field of a record with hundreds of fields', () => {
    const createFields = (first: number): string =>
      Array.from({ length: 300 - first }, (_, index) => `<f${first + index}/>`).join('');
    assertFindings(`
      //- /{1..100}.xml
      <row>${createFields(0)}</row>
      //- /odd.xml
      <?p?><row>${createFields(1)}</row>
      //    ^^^ missing-element
    `);
  });

  it.each([
    ['many files omit the item', '{1..40}', '<book id="1"><title/><author/><pages/></book>'],
    ['a recurring alternative replaces it', '{1..5}', '<book id="1"><title/><editor/><year/><pages/></book>'],
    ['an entity may contain it', '', '<book id="1"><title/>&credits;</book>'],
    [
      'an inclusion may contain it',
      '',
      '<book id="1" xmlns:xi="http://www.w3.org/2001/XInclude"><title/><xi:include href="a"/></book>',
    ],
    ['a template may produce it', '', '<book id="1"><title/>{{ credits }}</book>'],
  ])('report nothing where %s', (_, range, text) => {
    assertFindings(`${BOOKS}
      //- /odd${range}.xml
      ${text}
    `);
  });

  it('do not count peers with unexpanded content as exceptions', () => {
    const messages = getMessages(`${BOOKS}
      //- /partial{1..9}.xml
      <book id="1"><title/>&credits;</book>
      //- /odd.xml
      <?p?><book id="1"><title/><year/><pages/></book>
      //    ^^^^ missing-element
    `);
    expect(messages).toEqual(['<author> is missing: 200 of 201 <book> have it.']);
  });

  it('do not list an empty list', () => {
    assertNoListedFindings(`
      //- /{1..99}.xml
      <book><tags><tag/><tag/></tags></book>
      //- /odd.xml
      <book><tags/></book>
    `);
  });
});
