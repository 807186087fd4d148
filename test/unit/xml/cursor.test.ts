import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { locateCursor, type CursorLocation } from '../../../server/src/xml/cursor.ts';
import { mutatedText } from './arbitraries.ts';

/** `|` in `markedText` is the cursor. */
function locateMarker(markedText: string): CursorLocation | undefined {
  return locateCursor(markedText.replace('|', ''), markedText.indexOf('|'));
}

test.each([
  ['<r><|</r>', 'element-name', '', false, '<r> </r>'],
  ['<r><ti|t\n<b/></r>', 'element-name', 'tit', false, '<r>    \n<b/></r>'],
  ['<r><ti|t a="1">x</tit></r>', 'element-name', 'tit', true, '<r><tit a="1">x</tit></r>'],
  ['<r |/>', 'attribute-name', '', false, '<r />'],
  ['<r |a="1"/>', 'attribute-name', '', false, '<r a="1"/>'],
  ['<r na| a="1"/>', 'attribute-name', 'na', false, '<r    a="1"/>'],
  ['<r n|a="1"/>', 'attribute-name', 'na', true, '<r na="1"/>'],
  ['<r><b na|\n</r>', 'attribute-name', 'na', false, '<r><b />\n</r>'],
  ['<r a="x|y"/>', 'attribute-value', 'xy', false, '<r a="xy"/>'],
  ['<r a="|"/>', 'attribute-value', '', false, '<r a=""/>'],
  ['<r><b a="x|\n<c d="1"/></r>', 'attribute-value', 'x', false, '<r><b a="x"/>\n<c d="1"/></r>'],
  ['<r a="x|></r>', 'attribute-value', 'x', false, '<r a="x"></r>'],
  ['<r a="x|"', 'attribute-value', 'x', false, '<r a="x"/>'],
  ['<r>|</r>', 'text', '', false, '<r></r>'],
  ['<r>|ab </r>', 'text', 'ab', false, '<r>ab </r>'],
  ['<r> a| b </r>', 'text', 'a b', false, '<r> a b </r>'],
])('%j is in %s %j', (markedText, kind, expectedText, isNameOnly, repairedText) => {
  const location = locateMarker(markedText)!;
  expect(location).toMatchObject({ kind, isNameOnly, repairedText });
  expect(markedText.replace('|', '').slice(location.span.start, location.span.end)).toBe(expectedText);
});

test.each([
  '<r><!-- <a | --></r>',
  '<r><![CDATA[<|]]></r>',
  '<r><?a <|?></r>',
  '<!DOCTYPE r [<!ENTITY |a "b">]><r/>',
  '<r></|r>',
  '<r></r|',
  '<r a="1"|/>',
  '<r a=|"1"/>',
  '<r/|>',
])('%j has no location', (markedText) => expect(locateMarker(markedText)).toBeUndefined());

test('returns a span that contains the cursor, in any text', async () => {
  await fc.assert(
    fc.property(mutatedText, fc.nat(), (text, position) => {
      const offset = position % (text.length + 1);
      const { start, end } = locateCursor(text, offset)?.span ?? { start: offset, end: offset };
      expect([0, start, offset, end, text.length]).toEqual([0, start, offset, end, text.length].sort((a, b) => a - b));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
