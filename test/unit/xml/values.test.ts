import { expect, test } from 'vitest';
import type { Span } from '../../../server/src/util/positions.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';
import { applyEdits, createReverseOffsetMap } from '../../../server/src/xml/text-edits.ts';
import { decodeValue, findTextSpans, getAttributeValueSpan, getTextValueSpan } from '../../../server/src/xml/values.ts';

function sliceSpan(text: string, span: Span | undefined): string | undefined {
  return span && text.slice(span.start, span.end);
}

test('an attribute value span excludes the quotes', () => {
  const text = `<a b = 'x"y' c=""/>`;
  const { attributes } = parseDocument(text).roots[0];
  expect(attributes.map((attribute) => sliceSpan(text, getAttributeValueSpan(attribute)))).toEqual(['x"y', '']);
});

test.each([
  ['<a>\n x y </a>', 'x y'],
  ['<a> </a>', ''],
  ['<a/>', ''],
  ['<a>x<b/></a>', undefined],
  ['<a>x<!-- y --></a>', undefined],
  ['<a><![CDATA[x]]></a>', undefined],
  ['<a>x', undefined],
])('the text value of %j is %j', (text, expected) => {
  expect(sliceSpan(text, getTextValueSpan(text, parseDocument(text).roots[0]))).toBe(expected);
});

test('text spans exclude children, comments and processing instructions', () => {
  const text = '<a> one <b>child</b><c/>two<!-- x --> three <?x y?> <![CDATA[four]]>\n</a>';
  const spans = findTextSpans(text, parseDocument(text).roots[0]);
  expect(spans.map((span) => sliceSpan(text, span))).toEqual(['one', 'two', 'three', '<![CDATA[four]]>']);
});

test.each([
  ['plain {x}', 'plain {x}'],
  ['&lt;&#65;&#x1F600;&amp;amp;', '<A😀&amp;'],
  ['a & b', 'a & b'],
  ['&nbsp;', undefined],
  ['{{ x }}', undefined],
  ['<%= x %>', undefined],
])('decodes %j as %j', (rawValue, expected) => expect(decodeValue(rawValue)).toBe(expected));

test('maps each offset of an edited text to the original text', () => {
  const edits = [
    { start: 1, end: 1, text: 'XY' },
    { start: 2, end: 4, text: '' },
  ];
  expect(applyEdits('abcde', edits)).toBe('aXYbe');
  expect([0, 1, 2, 3, 4].map(createReverseOffsetMap(edits))).toEqual([0, 1, 1, 1, 4]);
});
