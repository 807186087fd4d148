import { expect, test } from 'vitest';
import { EMPTY_PLACEHOLDER, type MarkupElement } from '../../../server/src/features/markup/markup-tree.ts';
import { MarkupWriter, type MarkupOptions } from '../../../server/src/features/markup/markup-writer.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';

/** Returns a writer for the content of the root of `text`. */
function createWriter(text: string, options: Partial<MarkupOptions> = {}): MarkupWriter {
  const preferredPrefixes = new Map([
    ['urn:p', 'p'],
    ['&ns;', 'x'],
  ]);
  return new MarkupWriter({ format: 'text', scope: parseDocument(text).roots[0].scope, preferredPrefixes, ...options });
}

function createElement(name: string, parts: Partial<MarkupElement> = {}): MarkupElement {
  return { name, attributes: [], children: [], ...parts };
}

test.each([
  ['<r xmlns:q="urn:p"/>', '{urn:p}a', '<q:a/>'],
  ['<r/>', '{urn:p}a', '<p:a xmlns:p="urn:p"/>'],
  ['<r xmlns:p="urn:other"/>', '{urn:p}a', '<p2:a xmlns:p2="urn:p"/>'],
  ['<r/>', '{urn:a&b"}a', '<a xmlns="urn:a&amp;b&quot;"/>'],
  ['<r xmlns="urn:d"/>', 'a', '<a xmlns=""/>'],
  ['<r xmlns="urn:d"/>', 'u:a', '<u:a/>'],
  ['<r xmlns:u="urn:u"/>', 'u:a', undefined],
  ['<r/>', '{&ns;}a', undefined],
  ['<r xmlns:y="&ns;"/>', '{&ns;}a', '<y:a/>'],
])('in %s, the element %s is %s', (text, name, expected) => {
  expect(createWriter(text).writeElement(createElement(name))).toBe(expected);
});

test('descendants and attributes in a namespace that is an entity reference are omitted', () => {
  const element = createElement('a', {
    attributes: [{ name: '@{&ns;}b', value: '' }],
    children: [createElement('{&ns;}c'), createElement('d')],
    declarations: [{ prefix: 'x', namespace: '&ns;' }],
  });
  expect(createWriter('<r/>').writeElement(element)).toBe('<a>\n  <d/>\n</a>');
});

test('attributes of one start tag share a declaration, and never use the default namespace', () => {
  const writer = createWriter('<r xmlns="urn:d"/>', { quote: "'" });
  expect(['@{urn:d}a', '@{urn:d}b'].map((name) => writer.writeAttribute({ name, value: `it's "x"` }))).toEqual([
    `xmlns:ns='urn:d' ns:a='it&apos;s "x"'`,
    `ns:b='it&apos;s "x"'`,
  ]);
});

test('a snippet numbers its tab stops and escapes all other text', () => {
  const writer = createWriter('<r/>', { format: 'snippet' });
  const element = createElement('{urn:${1}}a', {
    attributes: [{ name: '@b', value: EMPTY_PLACEHOLDER }],
    children: [createElement('c', { text: { choices: ['$x}', 'y,|\\', '\n'] } }), createElement('d', { text: '<$0>' })],
  });
  expect(writer.writeElement(element)).toBe(
    '<a xmlns="urn:\\${1\\}" b="${1}">\n\t<c xmlns="">${2|$x},y\\,\\|\\\\,&#10;|}</c>\n\t<d xmlns="">&lt;\\$0&gt;</d>\n</a>',
  );
  expect(writer.placeholderCount).toBe(2);
});
