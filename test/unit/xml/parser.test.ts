import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';
import { scanDocument } from '../../../server/src/xml/scanner.ts';
import { findElementAt, walkElements, type XmlElement } from '../../../server/src/xml/tree.ts';
import { parseNames, parseNamesWithXmldom } from '../../support/reader-oracle.ts';
import { mutatedText, wellFormedText } from './arbitraries.ts';

const PROPERTY_OPTIONS = { seed: 7, numRuns: 500 };

test('finds no error in well-formed text, and the same names as xmldom', async () => {
  await fc.assert(
    fc.property(wellFormedText, (text) => {
      expect(parseDocument(text)).toMatchObject({ parseError: undefined, syntaxErrors: [] });
      expect(parseNames(text)).toEqual(parseNamesWithXmldom(text));
    }),
    PROPERTY_OPTIONS,
  );
});

test('gives any text a tree whose spans nest', async () => {
  await fc.assert(
    fc.property(mutatedText, (text) => {
      const { roots, syntaxErrors } = parseDocument(text);
      for (const { offset, endOffset } of syntaxErrors)
        expect(offset <= endOffset && endOffset <= text.length).toBe(true);
      walkElements(roots, {
        open({ parent, start, qualifiedName, attributes, contentStart, contentEnd, end }) {
          const attributeOffsets = attributes.flatMap((attribute) => [
            attribute.start,
            attribute.valueStart,
            attribute.end,
          ]);
          const ownOffsets = [start, ...attributeOffsets, contentStart, contentEnd, end];
          const offsets = [parent?.contentStart ?? 0, ...ownOffsets, parent?.end ?? text.length];
          expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
          expect(text.startsWith(`<${qualifiedName}`, start)).toBe(true);
        },
        close() {},
      });
    }),
    { ...PROPERTY_OPTIONS, numRuns: 2000 },
  );
});

test('gives equal summaries from a scan with a shared interner and from a tree', async () => {
  const summarizer = new Summarizer({ keepElements: true });
  await fc.assert(
    fc.property(fc.oneof(wellFormedText, mutatedText), (text) => {
      expect(summarizer.summarizeText(text).summary).toEqual(
        new Summarizer({ keepElements: true }).summarizeDocument(parseDocument(text)).summary,
      );
    }),
    PROPERTY_OPTIONS,
  );
});

test('lets a visitor scan another text', () => {
  const names: string[] = [];
  const open = ({ name }: XmlElement): void =>
    void names.push(name + parseDocument('<other>text</other>').roots[0].name);
  scanDocument('<a><b/><c/></a>', () => ({ open, close() {} }));
  expect(names).toEqual(['aother', 'bother', 'cother']);
});

test('keeps apart names whose hashes are equal', () => {
  expect(parseNames('<r><Aa/><BB/><Aa/></r>')[0][2].map(([name]) => name)).toEqual(['Aa', 'BB', 'Aa']);
});

test('parses a text that is longer than the scratch buffer', () => {
  const { roots, parseError } = parseDocument(`<a>${' '.repeat(2 ** 20)}<b/></a>`);
  expect([parseError, roots[0].children[0].name]).toEqual([undefined, 'b']);
});

test.each([
  [0, undefined],
  [1, 'a'],
  [4, 'b'],
  [7, 'a'],
  [8, 'c'],
  [15, undefined],
])('finds the element at offset %i', (offset, expectedName) => {
  expect(findElementAt(parseDocument('<a><b/><c/></a>'), offset)?.name).toBe(expectedName);
});

describe('unexpanded content', () => {
  test.each([
    ['<a>&amp;&#10;</a>', false],
    ['<a><?page break?></a>', false],
    ['<a>{ braces }</a>', false],
    ['<a>&more;</a>', true],
    ['<a>{{ more }}</a>', true],
    ['<a><% if (a < b) %></a>', true],
    ['<a><?php echo $more ?></a>', true],
    ['<a><#if more></#if></a>', true],
    ['<a {% if x %}b="1"{% endif %}/>', true],
    ['<a><xi:include href="b.xml"/></a>', true],
  ])('%s: %s', (text, hasUnexpandedContent) => {
    expect(parseDocument(text)).toMatchObject({ parseError: undefined, roots: [{ hasUnexpandedContent }] });
  });
});

describe('error recovery', () => {
  test.each(['<a><b/></a></b>', '<a><b>\n<<<<<<< HEAD\n</b></a>', '<<<<<<< HEAD\n<a/>', '<a b=1/>', '<a b="1"'])(
    'flags the root of %j',
    (text) => expect(parseDocument(text).roots).toMatchObject([{ hasSyntaxError: true }]),
  );

  test('confines an unterminated value to its element', () => {
    const [first, second] = parseDocument('<r><a x="1></a><b y="2"/></r>').roots[0].children;
    expect([first.hasSyntaxError, second.hasSyntaxError, second.attributes.length]).toEqual([true, false, 1]);
  });

  test.each([
    [1000, undefined],
    [1001, 'limit'],
  ])('at depth %i, the error kind is %s', (depth, expectedKind) => {
    expect(parseDocument('<a>'.repeat(depth) + '</a>'.repeat(depth)).parseError?.kind).toBe(expectedKind);
  });
});
