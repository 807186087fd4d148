import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  compareValues,
  getCharacterMask,
  SimilarityFilter,
} from '../../../server/src/statistics/values/value-similarity.ts';

function isAccepted(value: string, candidate: string): boolean {
  const filter = new SimilarityFilter(value);
  return filter.acceptsMask(getCharacterMask(candidate)) && filter.acceptsText(candidate);
}

test.each([
  ['Melee', 'melee', 'case'],
  ['НАЧАЛО', 'начало', 'case'],
  ['hold-outs', 'Holdouts', 'separator'],
  ['jalapeño crème', 'jalapeno creme', 'separator'],
  ['F+2', 'F-2', 'symbol'],
  ['walk.file', 'walk.files', 'plural'],
  ['tedy bear', 'teddy bear', 'transposition'],
  ['rnaged', 'ranged', 'transposition'],
  ['cogomen', 'cognomen', 'insertion'],
  ['Raring', 'Rating', 'substitution'],
  ['begin wi', 'begin with', 'truncation'],
  ['itemst', 'item', 'suffix'],
  ['Expirmental', 'Experimental', 'distant'],
])('%s differs from %s by %s', (value, candidate, edit) => {
  expect(compareValues(value, candidate)?.edit).toBe(edit);
  expect(isAccepted(value, candidate)).toBe(true);
});

test.each([
  ['item1', 'item2'],
  ['scaleX', 'scaleY'],
  ['inactive', 'active'],
  ['left', 'right'],
  ['1.5', '15'],
  ['a  b', 'a b'],
])('%s is no near miss of %s', (value, candidate) => {
  expect(compareValues(value, candidate)).toBeUndefined();
});

test('the filter accepts every single edit that compareValues does', () => {
  const word = fc.stringMatching(/^[a-zé]{3,12}( [A-Za-z]{2,6})?$/);
  fc.assert(
    fc.property(
      word,
      fc.nat(),
      fc.nat(1),
      fc.stringMatching(/^[a-z]?$/),
      (candidate, position, deletedCount, inserted) => {
        const offset = position % candidate.length;
        const value = candidate.slice(0, offset) + inserted + candidate.slice(offset + deletedCount);
        fc.pre(compareValues(value, candidate) !== undefined);
        expect(isAccepted(value, candidate)).toBe(true);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
