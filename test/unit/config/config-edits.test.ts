import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addSuppressions,
  disableRule,
  removeSuppressions,
  renameSuppressionPaths,
} from '../../../server/src/config/config-edits.ts';
import { parseConfig } from '../../../server/src/config/config-parser.ts';

const createSuppression = (path?: string, key = 'a/b') => ({ path, rule: 'missing-element', key });
const formatEntry = (path: string) => `{ "path": "${path}", "rule": "missing-element", "key": "a/b" }`;
const listComments = (text: string) => (text.match(/\/\/[^\r\n]*|\/\*.*?\*\//g) ?? []).sort();

const CONFIG_TEXTS = [
  '',
  '// nothing yet',
  '{}',
  '{"exclude":["a","b"],"rules":{"missing-attribute":"off"}}',
  '{\n  "exclude": ["a", "b"] // generated\n}\n',
  '{ "rules": { /* none */ }, "accepted": [ /* none */ ], }',
  `{ "accepted": [${formatEntry('z')} /* one */, /* two */ ${formatEntry('a')} // three\n // four\n] }`,
  `{\r\n\t// why\r\n\t"accepted": [ // list\r\n\t\t${formatEntry('x')}, // on purpose\r\n\t],\r\n\t"exclude": [ "a" ]\r\n}`,
];

describe.each(CONFIG_TEXTS)('editing %j', (text) => {
  const { config } = parseConfig(text);

  test('addSuppressions keeps the other options, the comments and the line ends, and is idempotent', () => {
    const suppression = createSuppression('a "b".xml');
    const editedText = addSuppressions(text, [suppression, suppression]);
    const { accepted, ...options } = parseConfig(editedText).config;
    expect(new Set(accepted)).toEqual(new Set([...(config.accepted ?? []), suppression]));
    expect(options).toEqual({ ...config, accepted: undefined });
    expect(listComments(editedText)).toEqual(listComments(text));
    expect(/(?<!\r)\n/.test(editedText)).toBe(!text.includes('\r'));
    expect(addSuppressions(editedText, [suppression])).toBe(editedText);
  });

  test('disableRule changes only that rule', () => {
    const editedText = disableRule(text, 'missing-element');
    expect(parseConfig(editedText).config).toEqual({ ...config, rules: { ...config.rules, 'missing-element': 'off' } });
    expect(listComments(editedText)).toEqual(listComments(text));
  });

  test('an edit without effect returns the same text', () => {
    expect(removeSuppressions(text, () => false)).toBe(text);
    expect(renameSuppressionPaths(text, [{ oldPath: 'other', newPath: 'new' }])).toBe(text);
  });
});

test("each entry takes one line, in the file's indentation", () => {
  expect(addSuppressions('{\n\t"exclude": ["a", "b"]\n}\n', [createSuppression('a'), createSuppression()])).toBe(
    `{\n\t"exclude": ["a", "b"],\n\t"accepted": [\n\t\t{ "rule": "missing-element", "key": "a/b" },\n\t\t${formatEntry('a')}\n\t]\n}\n`,
  );
});

test('comments move with their entries, and are removed with them', () => {
  const formatConfig = (...lines: string[]) =>
    `{\n  "accepted": [\n${lines.map((line) => `    ${line}\n`).join('')}  ]\n}`;
  const text = formatConfig('// above c', `${formatEntry('c')},`, `${formatEntry('a')} // after a`);
  expect(addSuppressions(text, [createSuppression('b')])).toBe(
    formatConfig(`${formatEntry('a')}, // after a`, `${formatEntry('b')},`, '// above c', formatEntry('c')),
  );
  expect(removeSuppressions(text, ({ path }) => path === 'c')).toBe(formatConfig(`${formatEntry('a')} // after a`));
  expect(removeSuppressions(text, () => true)).toBe('{\n  "accepted": []\n}');
});

test('the text does not depend on the order in which entries are added', () => {
  const suppressionArbitrary = fc.record({
    path: fc.option(fc.string({ minLength: 1 }), { nil: undefined }),
    rule: fc.string(),
    key: fc.string(),
  });
  fc.assert(
    fc.property(fc.array(suppressionArbitrary, { minLength: 1 }), (suppressions) => {
      const incrementalText = suppressions.reduceRight((text, suppression) => addSuppressions(text, [suppression]), '');
      expect(incrementalText).toBe(addSuppressions('', suppressions));
    }),
    { seed: 14, numRuns: 50 },
  );
});

test('a rename applies to a file or a directory, not to a sibling with the same prefix', () => {
  const text = addSuppressions(
    '',
    ['a.xml', 'd/b.xml', 'dd/c.xml', undefined].map((path) => createSuppression(path)),
  );
  const renames = [
    { oldPath: 'a.xml', newPath: 'z "1".xml' },
    { oldPath: 'd', newPath: 'x/e' },
  ];
  const { accepted } = parseConfig(renameSuppressionPaths(text, renames)).config;
  expect(accepted!.map(({ path }) => path)).toEqual([undefined, 'dd/c.xml', 'x/e/b.xml', 'z "1".xml']);
});

test('disableRule also turns the rule off in overrides', () => {
  const createConfig = (severity: string) => ({
    rules: { 'missing-element': severity },
    overrides: [{ files: ['a'], rules: { 'missing-element': severity } }],
  });
  expect(disableRule(JSON.stringify(createConfig('error')), 'missing-element')).toBe(
    JSON.stringify(createConfig('off')),
  );
});

test('a duplicate key can be read, but not edited', () => {
  const text = '{ "exclude": ["a"], "exclude": ["b"] }';
  expect(parseConfig(text).config).toEqual({ exclude: ['b'] });
  expect(() => addSuppressions(text, [createSuppression('a')])).toThrow('duplicate key "exclude"');
});
