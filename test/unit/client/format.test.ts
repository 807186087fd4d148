import { expect, test } from 'vitest';
import { describeDistance } from '../../../server/src/protocol/descriptions.ts';
import {
  abbreviateDirectories,
  formatCount,
  formatDistance,
  formatPercentage,
  truncateText,
} from '../../../server/src/protocol/format.ts';
import { createNameMatcher } from '../../../server/src/protocol/name-query.ts';

test('rounding gives 0 and 100% only for none and all', () => {
  expect([0, 1, 500, 999, 1000].map((part) => formatPercentage(part, 1000))).toEqual([
    '0%',
    '<1%',
    '50%',
    '99%',
    '100%',
  ]);
  expect([0, 0.001, 0.256].map(formatDistance)).toEqual(['0.00', '0.01', '0.26']);
});

test('a count has digit groups and the matching noun', () => {
  expect([0, 1, 999, 1000, 1234567].map((count) => formatCount(count, 'file'))).toEqual([
    '0 files',
    '1 file',
    '999 files',
    '1,000 files',
    '1,234,567 files',
  ]);
});

test('truncation does not split a surrogate pair', () => {
  expect([truncateText('abcd', 4), truncateText('abcde', 4), truncateText('ab𝒳de', 4)]).toEqual([
    'abcd',
    'abc…',
    'ab…',
  ]);
});

test.each([
  [79, false, '0.60, typical'],
  [80, false, '0.60, farther than 80%'],
  [100, true, '0.60, farther than all'],
])('the percentile %i is described relative to the cluster', (percentile, isDistanceOutlier, expected) => {
  expect(describeDistance({ distance: 0.6, percentile, isDistanceOutlier })).toBe(expected);
});

test.each([
  [
    ['top.xml', 'a/b/one.xml', 'c/b/two.xml'],
    ['', 'b', 'b'],
  ],
  [
    ['res/de/s.xml', 'res/fr/s.xml'],
    ['de', 'fr'],
  ],
  [
    ['x/app/src/main/m.xml', 'x/lib/src/main/m.xml'],
    ['app/…/main', 'lib/…/main'],
  ],
  [
    ['main/m.xml', 'lib/main/m.xml'],
    ['main', 'lib/main'],
  ],
])('the directories of %j are abbreviated to %j', (paths, expected) => {
  expect(abbreviateDirectories(paths)).toEqual(expected);
});

test.each([
  ['name', ['name', '@name', 'x:name', 'names', 'surname']],
  ['@name', ['@name']],
  ['<name', ['name', 'x:name', 'names', 'surname']],
  [' <Name> ', ['name', 'x:name']],
  ['<name id="1"/>', ['name', 'x:name']],
  ['</x:name>', ['x:name']],
  ['@', []],
])('the query "%s" matches %j', (query, expected) => {
  expect(['name', '@name', 'x:name', 'names', 'surname', 'title'].filter(createNameMatcher(query))).toEqual(expected);
});
