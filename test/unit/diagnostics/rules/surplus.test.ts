import { describe, expect, it } from 'vitest';
import { applyFirstFix, assertFindings, assertNoListedFindings, getMessages } from '../fixture.ts';

const FIELDS = '<title>A</title><author/><year/><pages/><isbn/>';
const BOOKS = `
      //- /{1..200}.xml
      <book id="1">${FIELDS}</book>`;

describe('repeated-element', () => {
  it('marks and removes the second element', () => {
    const source = `${BOOKS}
      //- /odd.xml
      <book id="1"><title>A</title>${FIELDS}</book>
      //                            ^^^^^ repeated-element`;
    expect(getMessages(source)).toEqual(['<title> is repeated. 200 of 201 <book> with <title> have it once.']);
    expect(applyFirstFix(source).text).toBe(`<book id="1">${FIELDS}</book>`);
  });

  it('reports a child that occurs three times', () => {
    assertFindings(`${BOOKS}
      //- /odd.xml
      <book id="1"><year/><year/>${FIELDS}</book>
      //                   ^^^^ repeated-element
    `);
  });

  it('gives one finding for two joined records', () => {
    assertFindings(`${BOOKS}
      //- /odd.xml
      <book id="1">${FIELDS}
      <?p?>${FIELDS}</book>
      //    ^^^^^ repeated-element
    `);
  });

  it('reports a key that a table without peers gives twice', () => {
    const keys = Array.from({ length: 40 }, (_, index) => `<key${index}>a</key${index}>`).join('');
    const messages = getMessages(`
      //- /table.xml
      <table>${keys}
      <?p?><key7>b</key7></table>
      //    ^^^^ repeated-element hint
    `);
    expect(messages).toEqual(['<key7> is repeated. The other 39 names in <table> occur once.']);
  });

  it.each([
    ['alternatives with different attributes', '<author if="a">A</author><author if="b">B</author>'],
    ['the branches of a template', '{% if a %}<author/>{% else %}<author/>{% endif %}'],
  ])('does not list %s', (_, authors) => {
    assertNoListedFindings(`
      //- /{1..100}.xml
      <book><title/><author if="a">A</author><year/></book>
      //- /odd.xml
      <book><title/>${authors}<year/></book>
    `);
  });

  it('does not list a second item in a wrapper', () => {
    assertNoListedFindings(`
      //- /{1..200}.xml
      <book><authors><author>A</author></authors></book>
      //- /odd.xml
      <book><authors><author>A</author><author>B</author></authors></book>
    `);
  });
});

it.each(['tags', 'tagList', 'taglib'])('repeated-element does not report a second <tag> in <%s>', (wrapper) => {
  assertFindings(`
    //- /{1..200}.xml
    <${wrapper}><version/><tag/></${wrapper}>
    //- /odd.xml
    <${wrapper}><version/><tag/><tag/></${wrapper}>
  `);
});

describe('extra-element', () => {
  it('reports a second alternative of a choice', () => {
    const messages = getMessages(`
      //- /{1..30}.xml
      <form><field><text/></field><field><date/></field><field><number/></field></form>
      //- /odd.xml
      <form><field><text/><date/></field></form>
      //                   ^^^^ extra-element
    `);
    expect(messages).toEqual(['<date> is a sibling of <text>. 90 of 91 <field> have at most one child.']);
  });
});

describe('unexpected-element and unexpected-attribute', () => {
  it('give a hint for a rare name that replaces none', () => {
    const messages = getMessages(`${BOOKS}
      //- /odd.xml
      <book id="1"><banana/>${FIELDS}</book>
      //            ^^^^^^ unexpected-element hint
    `);
    expect(messages).toEqual([
      '<banana> is in no other file. The other 200 <book> use names such as <author>, <isbn> and <pages>.',
    ]);
  });

  it('list a rare name that replaces a usual one, and do not report that as missing', () => {
    const messages = getMessages(`${BOOKS}
      //- /odd.xml
      <book key="1">${FIELDS}</book>
      //    ^^^ unexpected-attribute
    `);
    expect(messages).toEqual(['@key is in no other file. 200 of 201 <book> have @id instead.']);
  });

  it('give only a hint for a name that replaces none, however many peers there are', () => {
    assertFindings(`
      //- /{1..1000}.xml
      <command mode="a"/>
      //- /odd.xml
      <command mode="a" strict="b"/>
      //                ^^^^^^ unexpected-attribute hint
    `);
  });

  it('report nothing among few files', () => {
    assertFindings(`
      //- /{1..9}.xml
      <book><title/><author/></book>
      //- /odd.xml
      <book><title/><author/><subtitle/></book>
    `);
  });

  it('report nothing where new names are frequent', () => {
    assertFindings(`${BOOKS}
      //- /new{1..9}.xml
      <book id="1" note$n="1">${FIELDS}</book>
    `);
  });

  it('report nothing in XSLT', () => {
    assertFindings(`
      //- /{1..200}.xsl
      <stylesheet xmlns="http://www.w3.org/1999/XSL/Transform"><value-of select="a"/></stylesheet>
      //- /odd.xsl
      <stylesheet xmlns="http://www.w3.org/1999/XSL/Transform"><value-of select="a" separator=","/></stylesheet>
    `);
  });
});

describe('stray-text', () => {
  it('marks a character between records', () => {
    const source = `
      //- /{1..60}.xml
      <list><item>a</item><item>b</item></list>
      //- /odd.xml
      <list><item>a</item>s<item>b</item></list>
      //                  ^ stray-text`;
    expect(assertFindings(source)).toMatchObject([
      { message: 'Text is directly in <list>. 60 of 61 <list> have no text of their own.', keys: ['list/text()'] },
    ]);
    expect(applyFirstFix(source).text).toBe('<list><item>a</item><item>b</item></list>');
  });

  it('compares a list without peers with its own gaps', () => {
    assertFindings(`
      //- /list.xml
      <list>${'<item>a</item>'.repeat(60)}
      <?p?>--></list>
      //   ^^^ stray-text
    `);
  });

  it('explains the child whose place the text takes', () => {
    assertFindings(`
      //- /{1..60}.xml
      <build><includes><include>a</include></includes></build>
      //- /odd.xml
      <build><includes>*.xml</includes></build>
      //               ^^^^^ stray-text
    `);
  });

  it('does not report a placeholder', () => {
    assertFindings(`
      //- /{1..60}.xml
      <menu><item/><item/></menu>
      //- /odd.xml
      <menu><item/>\${modules}<item/></menu>
    `);
  });

  it('reports nothing in the only paragraph', () => {
    assertFindings(`
      //- /page.xml
      <p>${'a <b>b</b> '.repeat(30)}</p>
    `);
  });
});
