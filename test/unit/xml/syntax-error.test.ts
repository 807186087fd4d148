import { describe, expect, test } from 'vitest';
import { listFixes, repeatText, TestWorkspace } from '../features/fixes/fixture.ts';

const BOOK = '<book><title>A</title><author/></book>';
const PEERS = repeatText(BOOK, 10);

/** Returns each finding of the saved `text` as its confidence, the text of its span, and its message. */
async function checkText(text: string, peerTexts = PEERS): Promise<string[]> {
  const { findings } = (await TestWorkspace.create(peerTexts, text)).analyzeText();
  return findings
    .filter(({ rule }) => rule === 'syntax-error')
    .map(({ confidence, span, message }) => `${confidence} [${text.slice(span.start, span.end)}] ${message}`);
}

test.each([
  ['<book><title>A</titel><author/></book>', '[titel] The end tag </titel> does not match the start tag <title>.'],
  ['<book><title>A<author/></book>', '[title] <title> is never closed.'],
  ['<book><title/></title></book>', '[title] The end tag </title> has no start tag.'],
  ['<book><title>A</title<author/></book>', '[</title] The end tag </title> has no closing ">".'],
  ['<book><title\n<author/></book>', '[title] The start tag <title> has no closing ">".'],
  ['<book id="1><title lang="en"/></book>', '[id] The value of @id of <book> has no closing quote.'],
  ['<book><title a="${b}" /\n</book>', '[title] The start tag <title> has no closing ">".'],
  ['<book id=1/>', '[id] @id of <book> has no quoted value.'],
  ['<book><!-- note <title/></book>', '[<!] A comment has no closing "-->".'],
  ['<book><!- note --></book>', '[<!] "<!" opens no comment or CDATA section.'],
  ['<book><1st/></book>', '[1st] "1st" is not a valid XML name.'],
  ['<book id="1" id="2"/>', '[id] <book> has @id twice.'],
  ['<book xmlns="a" xmlns="a"/>', '[xmlns] <book> has @xmlns twice.'],
  ['<book xmlns:a="x" xmlns:b="x" a:id="" b:id=""/>', '[b:id] <book> has @b:id twice.'],
  [`<book${Array.from('abcdefghijklmnopqa', (name) => ` ${name}=""`).join('')}/>`, '[a] <book> has @a twice.'],
  ['<book><title>A & B</title></book>', '[&] "&" must be written as "&amp;".'],
  ['<book id="1"lang="en"/>', '[lang] A space is missing before @lang.'],
  ['<book><title>\n#if $x\nA\n#end\n</title><author></book>', '[author] <author> is never closed.'],
  ['<book><![CDATA[<% if (x) %>]]><author></book>', '[author] <author> is never closed.'],
  ['<book url="?a=1&b=2"/>', '[&] "&" must be written as "&amp;".'],
  ['<book><title>A < B</title></book>', '[<] "<" must be written as "&lt;".'],
  [`${BOOK}\n${BOOK}`, '[book] <book> is a second root element.'],
  [`${BOOK}\n  oops \n`, '[oops] There is text after the root element.'],
  [`oops${BOOK}`, '[oops] There is text before the root element.'],
  ['<book><title>{{ title }}</titel></book>', '[titel] The end tag </titel> does not match the start tag <title>.'],
])('reports %j once', async (text, expected) => expect(await checkText(text)).toEqual([`high ${expected}`]));

test.each([
  '<book>\n<<<<<<< HEAD\n<titel>A\n=======\n<title>B\n>>>>>>> main\n</title></book>',
  '<book\n<<<<<<< HEAD\n id="1"\n=======\n id="2"\n>>>>>>> main\n/>',
  '<book id="\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> main\n"/>',
  '<<<<<<< HEAD\n<book>\n=======\n<book id="1">\n>>>>>>> main\n<titel/></book>',
  '<book>{% if x %}\n<<<<<<< HEAD\n=======\n>>>>>>> main\n{% endif %}</book>',
])('reports only the merge conflict in %j', async (text) => {
  const { findings } = (await TestWorkspace.create(PEERS, text)).analyzeText();
  expect(findings).toMatchObject([{ rule: 'syntax-error', message: 'A merge conflict is unresolved.' }]);
});

test.each([
  '',
  '<!-- only a comment -->',
  'not XML',
  `\uFEFF\n<?xml version="1.0"?>${BOOK}\n<!-- end -->\n\0`,
  '<book><title>&nbsp;<![CDATA[\n<<<<<<< & ]]></title></book>',
  '<book>{% if x %}<title a="1">{% else %}<title>{% endif %}</title></book>',
  '{{#each books}}<book/>{{/each}}',
  '<book <%= attributes %>><% if (a < b && c) { %><title/><% } %></book>',
  '<book id={{ id }}/>',
  '<book id="${f("x")}"><${name}/></book>',
  '<book><{{ name }}>A</{{ name }}></book>',
  '<book><item{{ suffix }}>A</item{{ suffix }}></book>',
  '<book {% if x %}id="1"{% else %}id="2"{% endif %}></book>',
  '<book>{% if a && b %}A{% endif %}</book>',
  '<book @EXTRA_ATTRIBUTES@/>',
  '${header}\n<book/>',
  '<book>\n#if ($a < $b)\n<title>\n#else\n<title>\n#end\n</title></book>',
])('does not report %j', async (text) => expect(await checkText(text)).toEqual([]));

test('does not report unsaved text', async () => {
  const { findings } = (await TestWorkspace.create(PEERS, BOOK)).analyzeText('<book><title>A</titel><author/></book>');
  expect(findings).toEqual([]);
});

describe('dialects', () => {
  const createPeers = (text: string, count: number): string[] => [...repeatText(text, count), ...PEERS.slice(count)];

  test.each([
    ['<book id=1/>', 5, []],
    ['<book id=1/>', 4, ['high']],
    [BOOK + BOOK, 5, []],
    [BOOK + BOOK, 1, ['low']],
    ['<book></bok>', 10, ['high']],
  ])('%j, shared by %i of 10 peers', async (text, count, expected) => {
    const findings = await checkText(text, createPeers(text, count));
    expect(findings.map((finding) => finding.split(' ')[0])).toEqual(expected);
  });

  test('a second root has low confidence without peers', async () => {
    expect(await checkText('<row/><row/>')).toEqual(['low [row] <row> is a second root element.']);
  });

  test('a dialect excuses only its own error', async () => {
    expect(await checkText('<book a="&" a=""/>', repeatText('<book a="&"/>', 10))).toEqual([
      'high [a] <book> has @a twice.',
    ]);
  });
});

test.each([
  [
    '<book><title>A</titel><author/></book>',
    [
      [BOOK, false],
      ['<book><titel>A</titel><author/></book>', false],
    ],
  ],
  ['<book><title>A</titel><author></book>', []],
  ['<book><title>A & B</title><author/></book>', [['<book><title>A &amp; B</title><author/></book>', true]]],
  ['<book><title>A &amp B</title><author/></book>', [['<book><title>A &amp;amp B</title><author/></book>', false]]],
  ['<row id="1"n="1"/>', [['<row id="1" n="1"/>', true]]],
  ['<row id="1" id="1"/>', [['<row id="1"/>', true]]],
  ['<row id="1" id="2"/>', [['<row id="1"/>', false]]],
])('fixes %j', async (text, expected) => {
  expect((await listFixes(PEERS, text)).map(({ result, isSafe }) => [result, isSafe])).toEqual(expected);
});
