import { describe, expect, it } from 'vitest';
import { computeFindings } from '../../../../server/src/diagnostics/compute-findings.ts';
import { applyFirstFix, assertFindings, getMessages, parseFixture } from '../fixture.ts';

const BOOK = '<book xmlns="http://example.org/books"><title/><author/></book>';
const BOOKS = `
      //- /{1..24}.xml
      ${BOOK}`;

describe('wrong-namespace', () => {
  it.each([
    [' xmlns="https://example.org/books"', 'namespace "https://example.org/books"'],
    ['', 'no namespace'],
  ])('reports and corrects the root declaration "%s"', (declaration, description) => {
    const source = `${BOOKS}
      //- /odd.xml
      <?p?><book${declaration}><title/><author/></book>
      //    ^^^^ wrong-namespace`;
    expect(getMessages(source)).toEqual([
      `<book> is in ${description}. 24 of 25 files have it in namespace "http://example.org/books".`,
    ]);
    expect(applyFirstFix(source).text).toBe(`<?p?>${BOOK}`);
  });

  it('still checks the other names of the file', () => {
    const findings = assertFindings(`${BOOKS}
      //- /odd.xml
      <?p?><book><titel/><author/></book>
      //    ^^^^ wrong-namespace
      //          ^^^^^ misspelt-element
    `);
    expect(findings[1].fixDescriptors).toMatchObject([{ action: 'rename', to: 'title' }]);
  });

  it('does not report an absence that several files with the wrong declaration share', () => {
    const getRules = (oddCount) => {
      const { workspace } = parseFixture(`
        //- /{1..200}.xml
        ${BOOK}
        //- /odd{1..${oddCount}}.xml
        <book><author/></book>`);
      return computeFindings(workspace.createContext('odd1.xml')).map(({ rule }) => rule);
    };
    expect(getRules(1)).toEqual(['wrong-namespace', 'missing-element']);
    expect(getRules(3)).toEqual(['wrong-namespace']);
  });

  it('gives one finding for a prefix that is bound to a near miss', () => {
    assertFindings(`
      //- /{1..24}.xml
      <view xmlns:ui="http://example.org/ui" ui:width="1"><row ui:height="1"/></view>
      //- /odd.xml
      <view xmlns:ui="https://example.org/ui" ui:width="1"><row ui:height="1"/></view>
      //                                      ^^^^^^^^ wrong-namespace
    `);
  });

  it('reports and adds a forgotten prefix', () => {
    const source = `
      //- /{1..9}.xml
      <view xmlns:ui="urn:ui" ui:width="1"/>
      //- /odd.xml
      <view xmlns:u="urn:ui" width="1"/>
      //                     ^^^^^ wrong-namespace`;
    expect(getMessages(source)).toEqual(['@width is in no namespace. 9 of 10 <view> have it in namespace "urn:ui".']);
    expect(applyFirstFix(source).text).toBe('<view xmlns:u="urn:ui" u:width="1"/>');
  });

  it('reports a forgotten prefix on an element that has no peers', () => {
    assertFindings(`
      //- /{1..9}.xml
      <shape xmlns:ui="urn:ui"><solid ui:color="1"/></shape>
      //- /odd.xml
      <shape xmlns:ui="urn:ui"><solid ui:color="1"/><stroke ui:width="1" color="1"/></shape>
      //                                                                 ^^^^^ wrong-namespace
    `);
  });

  it('honours a suppression that was stored for misspelt-attribute', () => {
    assertFindings(
      `
      //- /{1..9}.xml
      <view xmlns:ui="urn:ui" ui:width="1"/>
      //- /odd.xml
      <view width="1"/>`,
      { isSuppressed: (rule, key) => rule === 'misspelt-attribute' && key === 'view/@width' },
    );
  });

  it.each([
    ['another version of the namespace', '<book xmlns="urn:books:2"><title/><author/></book>'],
    ['another vocabulary with the same root name', '<book><debit/><credit/></book>'],
  ])('reports nothing for %s', (_, text) => {
    assertFindings(`
      //- /{1..24}.xml
      <book xmlns="urn:books:1"><title/><author/></book>
      //- /odd.xml
      ${text}
    `);
  });
});
