import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeReplacement } from '../../../server/src/util/text-difference.ts';

test('excludes the common prefix and suffix', () => {
  expect(computeReplacement('{ "a": 1 }', '{ "a": 22 }')).toEqual({ start: 7, end: 8, text: '22' });
});

test('gives the new text, and splits no surrogate pair or CRLF', async () => {
  const textArbitrary = fc
    .array(fc.constantFrom('a', '\r\n', '\n', '\r', '😀', '😁', '🈀'))
    .map((parts) => parts.join(''));
  const property = fc.property(textArbitrary, textArbitrary, (before, after) => {
    const { start, end, text } = computeReplacement(before, after);
    expect(before.slice(0, start) + text + before.slice(end)).toBe(after);
    for (const offset of [start, end]) {
      expect(before.slice(0, offset).isWellFormed()).toBe(true);
      expect(before.slice(Math.max(offset - 1, 0), offset + Math.min(offset, 1))).not.toBe('\r\n');
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 1000 });
});
