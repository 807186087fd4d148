import { describe, expect, it } from 'vitest';
import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { DiagnosticCache } from '../../../server/src/diagnostics/diagnostic-cache.ts';
import { isReportedName } from '../../../server/src/diagnostics/element-type.ts';
import { composeMessage, formatMessage } from '../../../server/src/diagnostics/message.ts';
import { NameFormatter } from '../../../server/src/diagnostics/name-formatter.ts';
import { NamespaceScope } from '../../../server/src/xml/scope.ts';
import { assertFindings, getMessages, parseFixture } from './fixture.ts';
import { Workspace } from './workspace.ts';

const BOOKS = `
      //- /{1..200}.xml
      <book id="1"><title>A</title><author><name>B</name></author><year/></book>`;
const TYPO = `${BOOKS}
      //- /odd.xml
      <?p?><book id="1"><titel>A</titel><author><name>B</name></author><year/></book>`;
const failOnRead = (): string => expect.unreachable('the file was read');

describe('configuration', () => {
  it('lets other rules report what a disabled rule would have explained', () => {
    const messages = getMessages(`${TYPO}\n      //    ^^^^ missing-element`, {
      isRuleEnabled: (rule) => !/^(misspelt|unexpected)-element/.test(rule),
    });
    expect(messages).toEqual(['<title> is missing: 200 of 201 <book> have it.']);
  });

  it('reports the missing name if only misspelt-element is disabled', () => {
    const { workspace, path } = parseFixture(TYPO);
    const findings = computeFindings(
      workspace.createContext(path, undefined, { isRuleEnabled: (rule) => rule !== 'misspelt-element' }),
    );
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'missing-element', keys: ['book/title'] }));
  });

  it('reveals no other finding for a suppressed name', () => {
    assertFindings(TYPO, { isSuppressed: (rule, key) => rule === 'misspelt-element' && key === 'book/titel' });
  });

  it('suppresses each missing name separately', () => {
    const findings = assertFindings(
      `${BOOKS}
      //- /odd.xml
      <?p?><book id="1"><author><name>B</name></author></book>
      //    ^^^^ missing-element hint`,
      { isSuppressed: (_, key) => key === 'book/year' },
    );
    expect(findings[0].keys).toEqual(['book/title']);
  });

  it('takes its parameters from the cache', () => {
    assertFindings(TYPO, { cache: new DiagnosticCache({ minScore: 1, minEditedScore: 1 }) });
  });
});

describe('unsaved text', () => {
  const { workspace, path } = parseFixture(BOOKS);
  const listRules = (text: string): string[] =>
    computeFindings(workspace.createContext(path, text)).map(({ rule }) => rule);

  it('needs less evidence for an edit than for the text that was opened', () => {
    const few = parseFixture(`
      //- /{1..4}.xml
      <book><title/><notes><note/></notes></book>`);
    const edited = few.workspace.createContext(few.path, '<book><title/></book>');
    expect(computeFindings(edited)).toMatchObject([{ rule: 'missing-element', confidence: 'low' }]);
    expect(computeFindings({ ...edited, openedSummary: edited.summary })).toEqual([]);
  });

  it('does not count the saved text as another file', () => {
    const typo = parseFixture(TYPO);
    const [{ message }] = computeFindings(
      typo.workspace.createContext(typo.path, '<book id="1"><titel/><year/><author><name/></author></book>'),
    );
    expect(message).toBe('<titel> is in no other file. 200 of 201 <book> have <title>.');
  });

  it('is checked in a file that is not indexed', () => {
    const empty = parseFixture(`${BOOKS}\n      //- /new.xml`);
    expect(
      computeFindings(
        empty.workspace.createContext('new.xml', '<book id="1"><titel/><author><name/></author><year/></book>'),
      ),
    ).toMatchObject([{ rule: 'misspelt-element' }]);
  });

  it('has no finding at any point while a correct element is typed', () => {
    const typed = '<author><name>B</name></author>';
    for (let length = 2; length <= typed.length; length++) {
      const prefix = typed.slice(0, length);
      expect(listRules(`<book id="1"><title>A</title><year/>${prefix}\n</book>`), prefix).toEqual([]);
    }
  });

  it.each([
    ['an open quote', '<book id="1><title>A</title><author><name>B</name></author><year/></book>'],
    ['an attribute without a value', '<book i><title>A</title><author><name>B</name></author><year/></book>'],
    ['half a rename', '<book id="1"><titl>A</title><author><name>B</name></author><year/></book>'],
    [
      'a merge conflict',
      '<book id="1">\n<<<<<<< a\n<title>A</title>\n=======\n<title>B</title>\n>>>>>>> b\n<year/></book>',
    ],
    ['a wrongly decoded name', '<book id="1"><tit\uFFFDe>A</tit\uFFFDe><author><name>B</name></author><year/></book>'],
  ])('has no finding from %s', (_, text) => expect(listRules(text)).toEqual([]));

  it('keeps a finding while a syntax error is elsewhere', () => {
    expect(listRules('<book id="1"><titel>A</titel><author><na</author><year/></book>')).toEqual(['misspelt-element']);
  });
});

describe('file reads', () => {
  it('are not needed for a usual file', () => {
    const { workspace } = parseFixture(TYPO);
    expect(computeFindings(workspace.createContext('1.xml', undefined, { source: failOnRead }))).toEqual([]);
  });

  it('are not needed for hints if minConfidence is high', () => {
    const { workspace, path } = parseFixture(TYPO.replace('<titel>A</titel>', '<title>A</title><banana/>'));
    expect(computeFindings(workspace.createContext(path))).toMatchObject([{ confidence: 'low' }]);
    expect(
      computeFindings(workspace.createContext(path, undefined, { source: failOnRead, minConfidence: 'high' })),
    ).toEqual([]);
  });

  it('are not repeated when only the counts in a message change', () => {
    const [cache, textIdentity] = [new DiagnosticCache(), {}];
    const [before, after] = [parseFixture(TYPO), parseFixture(TYPO.replace('200', '150'))];
    const [first] = computeFindings(before.workspace.createContext('odd.xml', undefined, { cache, textIdentity }));
    const [second] = computeFindings(
      after.workspace.createContext('odd.xml', undefined, { cache, textIdentity, source: failOnRead }),
    );
    expect(second.message).toBe('<titel> is in no other file. 150 of 151 <book> have <title>.');
    expect(second.span).toBe(first.span);
  });
});

describe('unusual input', () => {
  const listRules = (text: string): string[] =>
    computeFindings(new Workspace(new Map([['a.xml', text]])).createContext('a.xml')).map(({ rule }) => rule);

  it('treats names such as __proto__ as text', () => {
    assertFindings(`
      //- /{1..9}.xml
      <constructor __proto__="1"><toString/></constructor>
      //- /odd.xml
      <constructor __proto__="1"><toStrign/></constructor>
      //                          ^^^^^^^^ misspelt-element
    `);
  });

  it('handles 50,000 distinct names', () => {
    expect(
      listRules(`<keys>${Array.from({ length: 50_000 }, (_, index) => `<key${index} id="1"/>`).join('')}</keys>`),
    ).toEqual([]);
  });

  it('handles the maximum depth', () => {
    expect(listRules(`${'<part name="1">'.repeat(998)}<part nmae="1"/>${'</part>'.repeat(998)}`)).toContain(
      'misspelt-attribute',
    );
  });
});

it('isReportedName holds only for the name that a finding objects to', () => {
  const { workspace } = parseFixture(TYPO);
  const context = workspace.createContext('1.xml');
  expect(['titel', 'title', '@id'].map((name) => isReportedName(context, 'book', name))).toEqual([true, false, false]);
});

it('formatMessage distinguishes two names with the same spelling', () => {
  const message = composeMessage`${{ name: '{urn:a}b' }}, ${{ name: 'b' }}, ${{ name: 'c' }}`;
  expect(formatMessage(message, new NameFormatter(new NamespaceScope(), new Map()))).toBe(
    '<b> (namespace "urn:a"), <b> (no namespace), <c>',
  );
});
