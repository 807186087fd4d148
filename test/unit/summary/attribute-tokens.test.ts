import { expect, test } from 'vitest';
import { MAX_TOKENS_PER_ATTRIBUTE } from '../../../server/src/summary/parameters.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';

const summarizer = new Summarizer();

test('attribute tokens count token values, and omit an attribute that has any other value', () => {
  const { attributeTokens } = summarizer.summarizeText(
    '<r><a type="x" n="1" t="u"/><a type="y" n="2" t="v w"/><a type="x" n="3" t="u"/></r>',
  );
  expect(attributeTokens).toMatchObject({ values: ['x', 'y'], counts: [2, 1], attributeIndexes: [0, 0] });
});

test('attribute tokens omit an attribute with too many distinct values', () => {
  const elements = Array.from({ length: MAX_TOKENS_PER_ATTRIBUTE + 1 }, (_, index) => `<a id="v${index}"/>`);
  expect(summarizer.summarizeText(`<r>${elements.join('')}</r>`).attributeTokens.values).toEqual([]);
});

test('attribute tokens list the names that macros declare', () => {
  expect(
    summarizer.summarizeText('<r><macro name="wheel"/><part name="axle"/></r>').attributeTokens.declaredNames,
  ).toEqual(['wheel']);
});
