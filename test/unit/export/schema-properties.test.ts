import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSchema } from '../../../server/src/export/schema.ts';
import { listDistinctNodes, misspellName } from '../../bench/export/misspell.ts';
import { validateTexts } from '../../bench/export/xmllint.ts';
import { createAnalyzedSource, createFiles, createStubSource, SEEDED } from './workspace.ts';

const DECLARATIONS =
  ' xmlns:p="urn:p" xmlns:q="http://example.com/?a=1&amp;b=2" xmlns:xs="http://www.w3.org/2001/XMLSchema"' +
  ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
const VALUES = [
  ...[
    '',
    ' ',
    '0',
    '7',
    '-3',
    '+4',
    '1.5',
    '.5',
    '5.',
    '1e9',
    '1'.repeat(30),
    'true',
    'True',
    ' false ',
    '1.2.3',
    '1 2',
  ],
  ...['2020-02-29', '2021-02-29', ' 2020-01-01\n', '2020-01-01T10:00:00Z', '10:00:00', '#fff', '0xFF', 'http://a/b'],
  ...['red', 'a  b', '&lt;&amp;&quot;', '&#9;x', '\u00a0', '{{x}}', 'é😀'],
];

/** Arbitrary trees over a few names, so that every merge of contexts occurs. */
function createDocumentArbitrary(instanceTypes: string[] = [], extraLeaves: string[] = []): fc.Arbitrary<string> {
  const name = fc.constantFrom('a', 'b', 'c', 'd', 'p:a', 'p:e', 'q:b');
  const value = fc.constantFrom(...VALUES);
  const attributes = fc
    .uniqueArray(fc.tuple(fc.constantFrom('x', 'y', 'p:x', 'q:z', 'xml:lang', 'xml:base'), value), {
      maxLength: 2,
      selector: ([attributeName]) => attributeName,
    })
    .map((pairs) => pairs.map(([attributeName, text]) => ` ${attributeName}="${text}"`).join(''));
  const extra = fc.constantFrom('', '', '', '', ' xmlns="urn:p"', ' xmlns=""', ' xsi:nil="false"', ...instanceTypes);
  const leaves = ['<a xsi:nil="true"/>', '<!-- c -->', '<![CDATA[ ]]>', '\n  ', ...extraLeaves];
  const { element } = fc.letrec<{ element: string; content: string }>((tie) => ({
    element: fc
      .tuple(name, attributes, extra, tie('content'))
      .map(([tag, ...rest]) => `<${tag}${rest[0]}${rest[1]}>${rest[2]}</${tag}>`),
    content: fc.oneof(
      { maxDepth: 3 },
      value,
      { weight: 3, arbitrary: fc.array(tie('element'), { maxLength: 4 }).map((parts) => parts.join('')) },
      fc
        .array(fc.oneof(tie('element'), value, fc.constantFrom(...leaves)), { maxLength: 3 })
        .map((parts) => parts.join('')),
    ),
  }));
  return fc
    .tuple(name, fc.array(element, { maxLength: 3 }))
    .map(([tag, children]) => `<${tag}${DECLARATIONS}>${children.join('')}</${tag}>`);
}

test.each([
  ['built-in types', ['<c xsi:type="xs:int">1</c>']],
  ['undeclarable names', ['<c xsi:type="unbound:T"/>', '<unbound:c><a/></unbound:c>']],
])('arbitrary documents with maps, xsi:type and %s validate against their schema', async (_, leaves) => {
  const texts = fc.array(createDocumentArbitrary([' xsi:type="p:T"', ' xsi:type="q:U"'], leaves), {
    minLength: 1,
    maxLength: 8,
  });
  await fc.assert(
    fc.asyncProperty(texts, fc.subarray(['a', 'b', '{urn:p}e', '*']), async (members, mapParents) => {
      const { files } = await createSchema(createStubSource(members, mapParents), 'main.xsd');
      expect(validateTexts(files, members).filter(Boolean)).toEqual([]);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('without wildcards, no misspelt element or attribute name validates', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(createDocumentArbitrary(), { minLength: 1, maxLength: 4 }), async (members) => {
      const { files } = await createSchema(createStubSource(members), 'main.xsd');
      const nodes = [...listDistinctNodes(members[0], 'element'), ...listDistinctNodes(members[0], 'attribute')];
      const mutants = nodes.map((node) => misspellName(members[0], node));
      const errors = validateTexts(files, [...members, ...mutants]);
      expect(errors.map(Boolean)).toEqual([...members.map(() => false), ...mutants.map(() => true)]);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test('the content model accepts every child sequence that it was inferred from', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const sequence = fc.oneof(
    { weight: 8, arbitrary: fc.subarray(names, { maxLength: 2 }) },
    fc.shuffledSubarray(names),
    fc.array(fc.constantFrom(...names), { maxLength: 5 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(sequence, { minLength: 1, maxLength: 4 }), async (sequences) => {
      const texts = sequences.map((children) => `<r>${children.map((name) => `<${name}/>`).join('')}</r>`);
      const { files } = await createSchema(createStubSource(texts.flatMap((text) => Array(5).fill(text))), 'main.xsd');
      expect(validateTexts(files, texts).filter(Boolean)).toEqual([]);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('values of one field validate against the type that is inferred from them', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.subarray(VALUES, { minLength: 1, maxLength: 2 }), { minLength: 20, maxLength: 20 }),
      async (fields) => {
        const texts = Array.from({ length: 24 }, (_, index) => {
          const values = fields.map((field) => field[index % field.length]);
          return `<r>${values.map((value, field) => `<f${field} v="${value}">${value}</f${field}>`).join('')}</r>`;
        });
        const { files } = await createSchema(createStubSource(texts), 'main.xsd');
        expect(validateTexts(files, texts.slice(0, 2))).toEqual([undefined, undefined]);
      },
    ),
    { ...SEEDED, numRuns: 20 },
  );
});

test('in a generated workspace, the clean members validate and the member with a typo does not', async () => {
  const record = fc.record({
    hasNote: fc.boolean(),
    tagCount: fc.nat(3),
    size: fc.nat(500),
    language: fc.constantFrom('en', 'de'),
  });
  const typo = fc.constantFrom(['heading', 'headnig'], ['amount', 'amuont'], ['identifier=', 'identifer=']);
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 40, maxLength: 60 }), typo, async (records, [name, misspelling]) => {
      const texts = records.map(
        ({ hasNote, tagCount, size, language }, index) =>
          `<entry xmlns="urn:entry" xmlns:m="urn:meta" identifier="e${index}" xml:lang="${language}">` +
          `<heading>Entry ${index}</heading><m:amount>${size}</m:amount>${'<m:tag/>'.repeat(tagCount)}` +
          `${hasNote ? '<note>See <em>this</em> one.</note>' : ''}</entry>`,
      );
      texts[0] = texts[0].replaceAll(name, misspelling);
      const source = await createAnalyzedSource(createFiles(texts.length, (index) => texts[index]));
      const { files } = await createSchema(source, 'entry.xsd');
      const [typoError, ...errors] = validateTexts(files, texts);
      expect(typoError).toContain(misspelling.replace('=', ''));
      expect(errors.filter(Boolean)).toEqual([]);
    }),
    { ...SEEDED, numRuns: 10 },
  );
});
