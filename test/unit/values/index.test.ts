import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createValueTest, describeValues } from '../../../server/src/statistics/values/value-description.ts';
import { createValueStatisticsDelta } from '../../../server/src/statistics/values/value-statistics.ts';
import { createFieldKey } from '../../../server/src/summary/value-fields.ts';
import { ValueWorkspace } from './fixture.ts';
import { createFiles, createWord } from './generated-mistakes.ts';

const FILE_COUNT = 30;
const KINDS = ['melee', 'ranged', 'magic'];

function createItem(
  index: number,
  { id = createWord(index), kind = KINDS[index % 3], size = String(index + 1), body = '' } = {},
): string {
  const parts = `<part key="a"/><part key="b"/><link item="${createWord((index + 1) % FILE_COUNT)}"/>`;
  return `<item id="${id}">${body}<kind>${kind}</kind><size>${size}</size>${parts}</item>`;
}

const createItemFiles = (): Record<string, string> => createFiles(FILE_COUNT, (index) => createItem(index));

test('the findings depend neither on the order of the files nor on the history of edits', () => {
  const optional = <T>(...values: T[]): fc.Arbitrary<T | undefined> => fc.constantFrom(undefined, undefined, ...values);
  const edit = fc.record({
    index: fc.nat(FILE_COUNT + 2),
    isDeleted: fc.constantFrom(false, false, false, true),
    id: optional('renamed', createWord(1)),
    kind: optional('rnaged', 'magic '),
    size: optional('1t', '7'),
    body: optional(
      '\n\n',
      '<part key="a"/>',
      '<link item="barbracel"/>',
      '<box><part key="a"/><kind>meele</kind></box>',
      '<note/>',
    ),
  });
  const reportedRules = new Set<string>();
  fc.assert(
    fc.property(fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 5 }), (saves) => {
      const workspace = new ValueWorkspace(createItemFiles());
      for (const edits of saves) {
        const before = Map.groupBy(workspace.getAllViolations(), ({ path }) => path);
        const files = edits.map(({ index, isDeleted, ...options }) => [
          `${index}.xml`,
          isDeleted ? undefined : createItem(index, options),
        ]);
        const affectedPaths = workspace.saveFiles(Object.fromEntries(files));

        const reversed = [...workspace.files.values()].reverse().map(({ path, text }) => [path, text]);
        const violations = workspace.getAllViolations();
        expect(violations).toEqual(new ValueWorkspace(Object.fromEntries(reversed)).getAllViolations());
        for (const { path, text } of workspace.files.values()) {
          const expected = violations.filter((violation) => violation.path === path);
          expect(workspace.getViolations(path, text), `${path} on the replica`).toEqual(expected);
          if (!affectedPaths.has(path)) expect(before.get(path) ?? [], `${path} is not affected`).toEqual(expected);
        }
        for (const { rule } of violations) reportedRules.add(rule);
      }
    }),
    { seed: 13, numRuns: 20 },
  );
  expect(reportedRules.size).toBe(4);
});

test('a save recomputes and sends only what it changes', () => {
  const workspace = new ValueWorkspace(createItemFiles());
  const saveAndDiff = (text: string) => {
    const previous = workspace.index.statistics;
    const affectedPaths = workspace.saveFiles({ '3.xml': text });
    const { domains, references, keys } = createValueStatisticsDelta(previous, workspace.index.statistics);
    return { paths: [...affectedPaths].sort(), changed: [...domains.keys(), ...references.keys(), ...keys.keys()] };
  };
  expect(saveAndDiff(createItem(3, { body: '\n' }))).toEqual({ paths: ['3.xml'], changed: [] });
  expect(saveAndDiff(createItem(3, { size: '99' }))).toEqual({
    paths: ['3.xml'],
    changed: [createFieldKey('item', 'size')],
  });
  expect(saveAndDiff(createItem(3, { size: '99', id: 'renamed' })).paths).toEqual(['2.xml', '3.xml']);
});

test('keeps no vocabulary for an open set', () => {
  const { domains } = new ValueWorkspace(createItemFiles()).index.statistics;
  expect(domains.get(createFieldKey('item', 'kind'))!.vocabulary?.size).toBe(3);
  expect(domains.get(createFieldKey('', 'item', '@id'))!.vocabulary).toBeUndefined();
});

test('computes nothing beyond its limit, and recovers below it', () => {
  const files = { ...createItemFiles(), '3.xml': createItem(3, { size: '1t' }) };
  const workspace = new ValueWorkspace(files, { maxIndexedValueCount: 6 * FILE_COUNT });
  const violations = workspace.getAllViolations();
  expect(violations).toHaveLength(1);
  expect(workspace.saveFiles({ 'extra.xml': '<a b="c"/>' })).toContain('3.xml');
  expect(workspace.index.statistics.domains.size).toBe(0);
  expect(workspace.getAllViolations()).toEqual([]);
  expect(workspace.saveFiles({ 'extra.xml': undefined })).toContain('3.xml');
  expect(workspace.getAllViolations()).toEqual(violations);
});

test('describes values, and shows only those of vocabularies and keys', () => {
  const workspace = new ValueWorkspace(
    createFiles(FILE_COUNT, (index) => createItem(index, { body: `<note>${createWord(index + 500)}</note>` })),
  );
  const summaries = [...workspace.files.values()].slice(0, 4).map(({ values }) => values);
  const describe = (name: string) => describeValues(workspace.index.statistics, summaries, { owner: 'item', name }, 2);
  expect(describe('kind')).toMatchObject({
    role: 'vocabulary',
    distinctCount: 3,
    commonValues: [
      { value: 'melee', documentCount: 2 },
      { value: 'magic', documentCount: 1 },
    ],
  });
  expect(describe('size')).toMatchObject({ type: 'integer', range: ['1', '4'], commonValues: [] });
  expect(describe('@id')).toMatchObject({
    role: 'key',
    commonValues: [{ value: 'barbarbar' }, { value: 'barbarcel' }],
  });
  expect(describe('note')).toMatchObject({ role: 'other', type: 'string', commonValues: [] });
  expect(describe('absent')).toBeUndefined();
  expect(summaries.map(createValueTest({ owner: 'item', name: 'kind' }, 'melee'))).toEqual([true, false, false, true]);
});
