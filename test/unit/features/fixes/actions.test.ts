import { describe, expect, test } from 'vitest';
import type { FixDescriptor } from '../../../../server/src/xml/fix-descriptor.ts';
import { joinLines, repeatText, TestWorkspace } from './fixture.ts';

const AUTHOR = '<author role="a"><name>B</name></author>';
const workspace = await TestWorkspace.create([
  ...repeatText(`<book id="1" lang="en" year="2"><head><title>A</title>${AUTHOR}<note>C</note></head><body/></book>`),
  ...repeatText('<list><li><p>a <b>b</b> c <i>d</i></p></li></list>'),
  ...repeatText('<link xmlns:x="urn:x" x:href="b"><x:group><x:item/></x:group></link>'),
  ...repeatText('<feed xmlns="urn:feed"><entry/></feed>'),
]);

/** Returns the text after the fix; undefined if none is offered. */
function applyFix(markedText: string, descriptor: FixDescriptor): string | undefined {
  return Object.values(workspace.applyDescriptor(markedText, descriptor))[0];
}

function applyMove(markedText: string, targetName: string, ...names: string[]): string | undefined {
  return applyFix(markedText, { action: 'move', names, into: markedText.replace('«', '').indexOf(`<${targetName}`) });
}

describe('rename', () => {
  test("changes both tags, with the file's own prefix", () => {
    const descriptor: FixDescriptor = { action: 'rename', to: '{urn:b}title' };
    expect(workspace.applyDescriptor('<b:r xmlns:b="urn:b"><«b:titel>A</b:titel ></b:r>', descriptor)).toEqual({
      'Rename to <b:title>': '<b:r xmlns:b="urn:b"><b:title>A</b:title ></b:r>',
    });
  });

  test('declares a prefix that is not in scope', () => {
    expect(applyFix('<link «ref="b"/>', { action: 'rename', to: '@{urn:x}href' })).toBe(
      '<link xmlns:x="urn:x" x:href="b"/>',
    );
  });

  test('does not duplicate an attribute', () => {
    expect(applyFix('<book lang="a" «lnag="b"/>', { action: 'rename', to: '@lang' })).toBeUndefined();
  });

  test('does not change the default namespace of descendants', () => {
    expect(applyFix('<«fed><a/></fed>', { action: 'rename', to: '{urn:feed}feed' })).toBeUndefined();
  });
});

describe('insert', () => {
  test("adds a child at its usual position, with its required content, in the file's indentation and line ends", () => {
    const createText = (...author: string[]): string =>
      ['<book>', '\t<«head>', '\t\t<title/> <!-- draft -->', ...author, '\t\t<note/>', '\t</head>', '</book>'].join(
        '\r\n',
      );
    expect(workspace.applyDescriptor(createText(), { action: 'insert', names: ['author'] })).toEqual({
      'Add <author>': createText('\t\t<author role="">', '\t\t\t<name></name>', '\t\t</author>').replace('«', ''),
    });
  });

  test('expands a self-closing tag', () => {
    expect(applyFix(joinLines('<head>', '  <«author />', '</head>'), { action: 'insert', names: ['name'] })).toBe(
      joinLines('<head>', '  <author>', '    <name></name>', '  </author>', '</head>'),
    );
  });

  test('adds no line break to markup on one line', () => {
    expect(applyFix(`<book><«head>${AUTHOR}</head></book>`, { action: 'insert', names: ['note', 'title'] })).toBe(
      `<book><head><title></title>${AUTHOR}<note></note></head></book>`,
    );
  });

  test('gives an attribute the quotes and line layout of its siblings', () => {
    expect(applyFix("<«book id='1'\n      year='2'/>", { action: 'insert', names: ['@lang'] })).toBe(
      "<book id='1'\n      lang=''\n      year='2'/>",
    );
  });

  test('declares a missing namespace', () => {
    expect(applyFix('<«link/>', { action: 'insert', names: ['@{urn:x}href'] })).toBe(
      '<link xmlns:x="urn:x" x:href=""/>',
    );
  });

  test.each(['@{&ns;}href', '{&ns;}item'])('does not copy the unexpanded entity in %s', (name) => {
    expect(applyFix('<«link/>', { action: 'insert', names: [name] })).toBeUndefined();
  });
});

describe('move', () => {
  test('takes attached comments along, and keeps the indentation of text', () => {
    const text = joinLines(
      ...['<book>', '  <head>', '    <title>A</title>', '  </head>', '  <!-- detached -->', ''],
      ...['  <!-- above -->', '  <«note>C', '  D</note> <!-- beside -->', '</book>'],
    );
    expect(applyMove(text, 'head', 'note')).toBe(
      joinLines(
        ...[
          '<book>',
          '  <head>',
          '    <title>A</title>',
          '    <!-- above -->',
          '    <note>C',
          '  D</note> <!-- beside -->',
        ],
        ...['  </head>', '  <!-- detached -->', '', '</book>'],
      ),
    );
  });

  test('fills a wrapper that was closed before its children', () => {
    const text = joinLines('<r>', '  <stats></stats>', '  <«a>1</a>', '', '  <b>2</b>', '</r>');
    expect(applyMove(text, 'stats', 'a', 'b')).toBe(
      joinLines('<r>', '  <stats>', '    <a>1</a>', '', '    <b>2</b>', '  </stats>', '</r>'),
    );
  });

  test.each([
    ['<r><«s n="1"/><l><s n="2"/></l></r>', '<r><l><s n="1"/><s n="2"/></l></r>'],
    ['<r><l><s n="1"/></l><«s n="2"/></r>', '<r><l><s n="1"/><s n="2"/></l></r>'],
    ['<r><«s>1</s><l><s>2</s></l><s>3</s></r>', '<r><l><s>1</s><s>2</s><s>3</s></l></r>'],
    ['<r><«s>1</s><l/><s>2</s></r>', '<r><l><s>1</s><s>2</s></l></r>'],
    ['<r><l><s>1</s></l><x/><«s>2</s></r>', '<r><l><s>1</s><s>2</s></l><x/></r>'],
  ])('keeps the order of a list: %s', (text, expected) => expect(applyMove(text, 'l', 's')).toBe(expected));

  test.each([
    ['<r><l><s>1</s></l><m><«s>2</s><t/></m></r>', '<r><l><s>1</s><s>2</s></l><m><t/></m></r>'],
    ['<r><m><t/><«s>1</s></m><l><s>2</s></l></r>', '<r><m><t/></m><l><s>1</s><s>2</s></l></r>'],
    ['<r><l/><m><t>1</t><«s>2</s></m></r>', undefined],
  ])("moves into the parent's sibling: %s", (text, expected) => expect(applyMove(text, 'l', 's')).toBe(expected));

  test('uses the usual position if no text changes its order', () => {
    expect(applyMove('<book><head><note/></head><«title>A</title></book>', 'head', 'title')).toBe(
      '<book><head><title>A</title><note/></head></book>',
    );
  });

  test.each([
    ['<r><a><b>1</b><«c>2</c></a></r>', '<r><a><b>1</b></a><c>2</c></r>'],
    ['<r><a><«c>1</c><b>2</b></a></r>', '<r><c>1</c><a><b>2</b></a></r>'],
    ['<r><a><b>1</b><«c>2</c><b>3</b></a></r>', undefined],
  ])('moves out on the side that keeps the order of text: %s', (text, expected) => {
    expect(applyMove(text, 'r', 'c')).toBe(expected);
  });

  test.each([
    ['other text', '<r><l/><x>1</x><«s>2</s></r>'],
    ['prose', '<r><l/> some words <«s/></r>'],
    ['a template statement', '<r><l/>{% if x %}<«s/>{% endif %}</r>'],
    ['a masked template statement', '<r><l/><% if (a < b) { %><«s/><% } %></r>'],
    ['a processing instruction', '<r><l/>\n<?if x?>\n<«s/>\n<?endif?></r>'],
    ['a directive comment', '<r><l/>\n<!-- ko if: x -->\n<«s/>\n<!-- /ko --></r>'],
    ['a namespace declaration', '<r><l xmlns:p="urn:p"/><«s/></r>'],
    ['a syntax error', '<r><l/><«s/><x></r>'],
  ])('does not cross %s', (_, text) => expect(applyMove(text, 'l', 's')).toBeUndefined());

  test.each([
    ['<book id="1" year="2"><body «lang="fr"/></book>', '<book id="1" lang="fr" year="2"><body/></book>'],
    ['<book lang="en"><body «lang="fr"/></book>', undefined],
    ['<book>{% if x %}<body «lang="fr"/>{% endif %}</book>', undefined],
  ])('moves an attribute: %s', (text, expected) => expect(applyMove(text, 'book', '@lang')).toBe(expected));
});

describe('wrap', () => {
  const wrapInHead: FixDescriptor = { action: 'wrap', names: ['title', 'note'], wrapper: 'head' };
  const wrapInParagraph: FixDescriptor = { action: 'wrap', names: ['b', 'i'], wrapper: 'p' };

  test('indents the wrapped lines, but not those in values', () => {
    const text = joinLines('<book>', '  <«title a="x', '  y"/>', '  <note>', '    <b/>', '  </note>', '</book>');
    expect(workspace.applyDescriptor(text, wrapInHead)).toEqual({
      'Wrap <title> and <note> in <head>': joinLines(
        ...['<book>', '  <head>', '    <title a="x', '  y"/>', '    <note>', '      <b/>', '    </note>', '  </head>'],
        '</book>',
      ),
    });
  });

  test('gives the wrapper its required attributes', () => {
    expect(applyFix('<head><«name>B</name></head>', { action: 'wrap', names: ['name'], wrapper: 'author' })).toBe(
      '<head><author role=""><name>B</name></author></head>',
    );
  });

  test('adds no whitespace under xml:space', () => {
    expect(applyFix('<r xml:space="preserve">\n <«title/>\n</r>', wrapInHead)).toBe(
      '<r xml:space="preserve">\n <head><title/></head>\n</r>',
    );
  });

  test('encloses prose together with its inline elements', () => {
    expect(applyFix('<li>into a <«b>bull</b> using the <i>polymorph</i> spell</li>', wrapInParagraph)).toBe(
      '<li><p>into a <b>bull</b> using the <i>polymorph</i> spell</p></li>',
    );
  });

  test.each([
    ['<li>a <«b>b</b> c <p>d</p></li>', wrapInParagraph],
    ['<r><«title>1</title><x>2</x><note>3</note></r>', wrapInHead],
    ['<r>a <«title>b</title> c <note>d</note></r>', wrapInHead],
    ['<r><?if x?><«title/><?endif?><note/></r>', wrapInHead],
  ])('is not offered for %s', (text, descriptor) => expect(applyFix(text, descriptor)).toBeUndefined());
});

describe('remove', () => {
  test.each([
    ['<r>\n  <a/>\n  <«a/>\n</r>', { 'Remove this copy of <a>': '<r>\n  <a/>\n</r>' }],
    ['<r>\n  <!-- old -->\n  <«a>text</a>\n</r>', { 'Remove <a> and its content': '<r>\n  <!-- old -->\n</r>' }],
    ['<r a="1"\n  «b="2"/>', { 'Remove @b and its value': '<r a="1"/>' }],
    ['<r><?if x?><a/><?else?><«a/><?endif?></r>', { 'Remove <a>': '<r><?if x?><a/><?else?><?endif?></r>' }],
    ['<r><«a>{% if x %}</a>{% endif %}</r>', {}],
    ['<«r/>', {}],
  ])('%j', (text, expected) => expect(workspace.applyDescriptor(text, { action: 'remove' })).toEqual(expected));

  test.each([
    ['<r>\n  <a/> «oops»\n</r>', '<r>\n  <a/>\n</r>'],
    ['<r>\n  «oops»\n  <a/>\n</r>', '<r>\n  <a/>\n</r>'],
    ['<r>\n  «oops» <a/>\n</r>', '<r>\n  <a/>\n</r>'],
    ['<r>«oops»<a/></r>', '<r><a/></r>'],
    ['<r><a/>«>»<a/></r>', '<r><a/><a/></r>'],
    ['<r>«{% if x %}»<a/></r>', undefined],
  ])('text in %j', (text, expected) => expect(applyFix(text, { action: 'remove-text' })).toBe(expected));
});

describe('set-namespace', () => {
  test.each([
    ['<«feed xmlns="urn:fed"><entry/></feed>', 'urn:feed', '<feed xmlns="urn:feed"><entry/></feed>'],
    ['<«feed><entry/></feed>', 'urn:feed', '<feed xmlns="urn:feed"><entry/></feed>'],
    ['<r><«a xmlns="urn:x"/></r>', '', '<r><a/></r>'],
    ['<r xmlns="urn:x"><«a/></r>', '', '<r xmlns="urn:x"><a xmlns=""/></r>'],
    ['<r xmlns:y="urn:x" «href=""/>', 'urn:x', '<r xmlns:y="urn:x" y:href=""/>'],
    ['<r xmlns:y="urn:x" «y:id=""/>', '', '<r xmlns:y="urn:x" id=""/>'],
    ['<r «href=""/>', 'urn:x', '<r xmlns:x="urn:x" x:href=""/>'],
    ['<r><a «x:href=""/></r>', 'urn:x', '<r xmlns:x="urn:x"><a x:href=""/></r>'],
    ["<r xmlns:x='urn:z'><«x:item/></r>", "urn:x&'", "<r xmlns:x='urn:x&amp;&apos;'><x:item/></r>"],
    [
      '<r xmlns:x="urn:x"><«group><item/><other/></group></r>',
      'urn:x',
      '<r xmlns:x="urn:x"><x:group><x:item/><other/></x:group></r>',
    ],
    ['<«r xmlns="urn:x"/>', '&ns;', undefined],
    ['<«r xmlns="{{ namespace }}"/>', 'urn:x', undefined],
    ['<r xmlns:x="urn:x" x:href="" «href=""/>', 'urn:x', undefined],
    ['<r xmlns:y="urn:x"><«x:a x:b="" y:b="" xmlns:x="urn:z"/></r>', 'urn:x', expect.stringContaining('<y:a x:b')],
  ])('%s to %j', (text, namespace, expected) => {
    expect(applyFix(text, { action: 'set-namespace', namespace })).toEqual(expected);
  });
});

describe('replace-value', () => {
  test.each([
    ['<r a="«x»"/>', `<r a="&lt;&amp;&quot;'"/>`],
    ["<r a='1 «x» 2'/>", `<r a='1 &lt;&amp;"&apos; 2'/>`],
    ['<r>«x»</r>', `<r>&lt;&amp;"'</r>`],
    ['<r>« x »</r>', `<r>&lt;&amp;"'</r>`],
    ['<r a="«&entity;»"/>', undefined],
    ['<r a="&#«38»;"/>', undefined],
    ['<r>«{{ x }}»</r>', undefined],
    ['<r><![CDATA[«x»]]></r>', undefined],
    ['<r «a»="x"/>', undefined],
  ])('%s', (text, expected) => expect(applyFix(text, { action: 'replace-value', value: `<&"'` })).toBe(expected));
});
