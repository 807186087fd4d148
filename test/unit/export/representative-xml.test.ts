import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeRepresentativeXml } from '../../../server/src/export/representative-xml.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import { toNestedTree, type RepresentativeNode } from '../../../server/src/trees/flat-tree.ts';
import { SEEDED } from './workspace.ts';

/** Returns the representative's text. Throws unless a namespace-aware parser accepts it. */
function writeCheckedXml(representative: RepresentativeNode[], prefixes: [string, string][] = []): string {
  const text = writeRepresentativeXml({ representative, prefixes: new Map(prefixes) });
  new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, 'text/xml');
  return text;
}

function rewriteText(text: string): string {
  const { summary } = new Summarizer().summarizeText(text);
  return writeCheckedXml(toNestedTree(summary), summary.prefixes);
}

test('a tree is indented', () => {
  expect(rewriteText('<a x="1"><b><c/></b>text</a>')).toBe('<a x="">\n  <b>\n    <c/>\n  </b>\n</a>\n');
});

test.each([
  '<r xmlns="urn:x" xmlns:p="urn:p" p:a="" xml:lang=""><p:b><c/></p:b><d xmlns=""><e xmlns="urn:x"/></d></r>',
  '<r><p:a xmlns:p="urn:one"/><p:a xmlns:p="urn:two"/></r>',
  '<__proto__ constructor=""><größe/></__proto__>',
])('%s is parsed to the same paths', (text) => {
  const [expected, actual] = [text, rewriteText(text)].map((xml) =>
    toNestedTree(new Summarizer().summarizeText(xml).summary),
  );
  expect(actual).toEqual(expected);
});

test('an undeclared prefix is declared', () => {
  expect(rewriteText('<p:r p:a=""/>')).toBe('<p:r xmlns:p="urn:undeclared:p" p:a=""/>\n');
});

test('a namespace that is an entity reference is percent-encoded', () => {
  expect(rewriteText('<r xmlns="&ns;"/>')).toBe('<r xmlns="%26ns;"/>\n');
});

test('a forest with wildcards is one document', () => {
  const forest = [
    { name: 'a', children: [{ name: '*', children: [] }] },
    { name: 'b', children: [] },
  ];
  expect(writeCheckedXml(forest)).toBe('<_forest>\n  <a>\n    <_any/>\n  </a>\n  <b/>\n</_forest>\n');
});

test('arbitrary names give a well-formed document', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'xml', 'xmlns', ':', '1', '-', '<', '&', ';', '"', ' ', '\0', '\ud800', '×', '😀'),
    maxLength: 3,
  });
  const namespace = fc.oneof(
    text,
    fc.constantFrom('http://www.w3.org/2000/xmlns/', 'http://www.w3.org/XML/1998/namespace'),
  );
  const name = fc.oneof(
    text,
    fc.tuple(namespace, text).map(([uri, localName]) => `{${uri}}${localName}`),
  );
  const leaf = fc.tuple(fc.constantFrom('', '@'), name).map((parts) => ({ name: parts.join(''), children: [] }));
  fc.assert(
    fc.property(name, fc.array(leaf), fc.array(fc.tuple(namespace, text)), (rootName, children, prefixes) => {
      expect(() => writeCheckedXml([{ name: rootName, children }], prefixes)).not.toThrow();
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
