import { expect, test } from 'vitest';
import { parseDocument } from '../../../server/src/xml/parser.ts';

function parseRootName(declarations: string, namespace: string): string {
  return parseDocument(`<!DOCTYPE r [${declarations}]><r xmlns="${namespace}"/>`).roots[0].name;
}

test.each([
  ['character references', '', 'urn:&#97;&#x62;&amp;', 'urn:ab&'],
  ['an internal entity', '<!ENTITY ns "urn:x">', '&ns;', 'urn:x'],
  ['nested entities', `<!ENTITY a 'urn:&b;'><!ENTITY b "&#120;">`, '&a;/1', 'urn:x/1'],
  ['an empty entity', '<!ENTITY empty "">', 'urn:&empty;x', 'urn:x'],
  ['the first declaration', '<!-- <!ENTITY ns "0"> --><!ENTITY ns "1"><!ENTITY ns "2">', '&ns;', '1'],
])('resolves %s', (_, declarations, namespace, expected) => {
  expect(parseRootName(declarations, namespace)).toBe(`{${expected}}r`);
});

const EXPONENTIAL_ENTITIES = Array.from(
  { length: 9 },
  (_, level) => `<!ENTITY ns${level || ''} "${`&ns${level + 1};`.repeat(10)}">`,
).join('');

test.each([
  ['undeclared', ''],
  ['external', '<!ENTITY ns SYSTEM "namespace.txt">'],
  ['a parameter entity', '<!ENTITY % ns "urn:x">'],
  ['markup', '<!ENTITY ns "<a/>">'],
  ['recursive', '<!ENTITY ns "&ns;&ns;">'],
  ['too long', `${EXPONENTIAL_ENTITIES}<!ENTITY ns9 "x">`],
])('does not expand an entity that is %s', (_, declarations) => {
  expect(parseRootName(declarations, '&ns;')).toBe('{&ns;}r');
});

test('refuses a namespace name past the length limit', () => {
  expect(parseDocument(`<r xmlns="${'x'.repeat(2049)}"/>`).parseError).toMatchObject({ kind: 'limit' });
});

test('resolves 30,000 prefixes of one start tag', () => {
  const indexes = Array.from({ length: 30_000 }, (_, index) => index);
  const declarations = indexes.map((index) => ` xmlns:p${index}="urn:${index}"`).join('');
  const [root] = parseDocument(`<r${declarations}>${indexes.map((index) => `<p${index}:a/>`).join('')}</r>`).roots;
  expect(root.children.every(({ name }, index) => name === `{urn:${index}}a`)).toBe(true);
});

test('lists the prefixes of a namespace, innermost first, without shadowed ones', () => {
  const [root] = parseDocument('<r xmlns:a="x" xmlns:b="x"><c xmlns:a="y" xmlns:c="x"/></r>').roots;
  expect(root.children[0].scope.lookupPrefixes('x')).toEqual(['c', 'b']);
});

test('keeps the parent scope for redundant declarations', () => {
  const [root] = parseDocument('<r xmlns:a="x"><c xmlns:a="x" xmlns=""/></r>').roots;
  expect(root.children[0].scope).toBe(root.scope);
});

test('keeps an undeclared prefix in the name', () => {
  expect(parseDocument('<a:r b:c=""/>').roots).toMatchObject([{ name: 'a:r', attributes: [{ name: '@b:c' }] }]);
});
