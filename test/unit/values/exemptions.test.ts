/** Each case pairs a value that correct files have with a similar mistake, which shows that the rule applies. */
import { expect, test } from 'vitest';
import { ValueWorkspace } from './fixture.ts';
import { createFiles, createWord } from './generated-mistakes.ts';

const FILE_COUNT = 100;
const CONDITIONS = ['contains', 'begin with', 'excludes'];
const SVG = ' xmlns="http://www.w3.org/2000/svg"';

function isListed(files: Record<string, string>, text: string, path = 'odd.xml'): boolean {
  const violations = new ValueWorkspace({ ...files, [path]: text }).getViolations(path);
  return violations.some(({ confidence }) => confidence === 'high');
}

test.each<[string, (index: number) => string, string, string]>([
  ['a colour among numbers', (index) => `${index}`, '#969696', '96o'],
  ['a list of numbers among numbers', (index) => `${index}`, '5 1', '5t'],
  ['a numeric Boolean', (index) => `${index % 2 === 0}`, '1', 'ture'],
  ['whitespace in a character reference', (index) => CONDITIONS[index % 3], 'contains&#9;', 'contains\t'],
  ['a single letter in another case', (index) => ['a', 'b', 'contains'][index % 3], 'A', 'contians'],
  ['a similar colour', (index) => ['#ffff80', '#00ff00', 'contains'][index % 3], '#ffffff80', 'contians'],
])('%s is not listed', (_, getValue, valid, mistake) => {
  const files = createFiles(FILE_COUNT, (index) => `<item size="${getValue(index)}"/>`);
  expect(isListed(files, `<item size="${valid}"/>`)).toBe(false);
  expect(isListed(files, `<item size="${mistake}"/>`)).toBe(true);
});

test.each([
  [SVG, false],
  ['', true],
])('a near miss under the root <svg%s> is listed: %s', (declaration, expected) => {
  const createDrawing = (value: string): string => `<svg${declaration}><path mode="${value}"/></svg>`;
  const files = createFiles(FILE_COUNT, (index) => createDrawing(CONDITIONS[index % 3]));
  expect(isListed(files, createDrawing('contians'))).toBe(expected);
});

test('a near miss in an element with a language is taken for a translation', () => {
  const files = createFiles(FILE_COUNT, (index) => `<item><name>${CONDITIONS[index % 3]}</name></item>`);
  expect(isListed(files, '<item><name xml:lang="fr">contians</name></item>')).toBe(false);
  expect(isListed(files, '<item><name>contians</name></item>')).toBe(true);
});

test('a malformed value in a test directory is not listed', () => {
  const files = createFiles(FILE_COUNT, (index) => `<item size="${index}"/>`);
  expect(isListed(files, '<item size="1t"/>', 'src/test/odd.xml')).toBe(false);
  expect(isListed(files, '<item size="1t"/>', 'src/latest/odd.xml')).toBe(true);
});

test('a padded value of the vocabulary is malformed, not misspelt', () => {
  const files = createFiles(FILE_COUNT, (index) => `<item key="${['Super', 'Súper', 'Shift'][index % 3]}"/>`);
  const violations = new ValueWorkspace({ ...files, 'odd.xml': '<item key=" Super"/>' }).getViolations('odd.xml');
  expect(violations.map(({ rule }) => rule)).toEqual(['malformed-value']);
});

test.each([
  ['a fragment', `${createWord(1)}#setup`],
  ['a wildcard', `${createWord(1)}:*`],
  ['the padding of its key', 'padded '],
])('a reference with %s is not listed', (_, reference) => {
  const files = {
    ...createFiles(FILE_COUNT, (index) => `<person id="${index > 0 ? createWord(index) : 'padded '}"/>`, 'people/'),
    ...createFiles(FILE_COUNT - 1, (index) => `<note person="${createWord(index + 1)}"/>`),
  };
  expect(isListed(files, `<note person="${reference}"/>`)).toBe(false);
  expect(isListed(files, '<note person="obsolete"/>')).toBe(true);
});

test('near misses are not listed if a third of the references are such', () => {
  const createReferences = (interval: number): Record<string, string> => ({
    ...createFiles(FILE_COUNT, (index) => `<person id="${createWord(index)} x"/>`, 'people/'),
    ...createFiles(FILE_COUNT, (index) => `<note person="${createWord(index)}${index % interval ? ' ' : '_'}x"/>`),
  });
  const text = `<note person="${createWord(0)}_x"/>`;
  expect(isListed(createReferences(3), text)).toBe(false);
  expect(isListed(createReferences(FILE_COUNT), text)).toBe(true);
});

test('duplicates are not listed in a field that has more than 50', () => {
  const createList = (index: number, hasDuplicate: boolean): string => {
    const ranks = [...Array(40).keys(), ...(hasDuplicate ? [0] : [])];
    return `<list>${ranks.map((rank) => `<item>${createWord(40 * index + rank)}</item>`).join('')}</list>`;
  };
  const createLists = (duplicateCount: number): Record<string, string> =>
    createFiles(FILE_COUNT, (index) => createList(index + 1, index < duplicateCount));
  expect(isListed(createLists(60), createList(0, true))).toBe(false);
  expect(isListed(createLists(0), createList(0, true))).toBe(true);
});
