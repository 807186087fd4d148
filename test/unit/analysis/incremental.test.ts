import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { createIdenticalFiles } from '../../support/temp-directory.ts';
import { openHost, TestWorkspace } from '../../support/workspace.ts';

const USUAL_BOOK = '<book id="1"><title/><author><name/><mail/></author><year/></book>';
const childArbitrary = fc.constantFrom(
  '<title/>',
  '<titel/>',
  '<year/>',
  '<year era="1"/>',
  '<mail/>',
  '<name/>',
  '\n',
  '&more;',
  '<p:note xmlns:p="urn:n"/>',
  '<q:note xmlns:q="urn:n"/>',
  '<author><name/><mail/></author>',
  '<author><mail/><name/></author>',
  '<author><name/></author>',
  '<author><nmae/><year/></author>',
  '<row><mail/></row>',
);
/** Undefined deletes the file. */
const textArbitrary = fc.oneof(
  fc.constant(USUAL_BOOK),
  fc
    .tuple(
      fc.constantFrom('book', 'book', 'bok', 'shelf'),
      fc.constantFrom('1', '2', '1t'),
      fc.array(childArbitrary, { maxLength: 5 }),
    )
    .map(([root, id, children]) => `<${root} id="${id}">${children.join('')}</${root}>`),
  fc.constantFrom(undefined, '<book><titel/><'),
);
const pathArbitrary = fc.nat(45).map((index) => `books/${index}.xml`);
const saveArbitrary = fc.dictionary(pathArbitrary, textArbitrary, { minKeys: 1, maxKeys: 2 });

function sampleSaveSequences(seed: number) {
  return fc.sample(fc.array(saveArbitrary, { minLength: 25, maxLength: 25 }), { seed, numRuns: 5 });
}

function listMemberships({ model }) {
  return model.kinds.map(({ members }) => members.map(({ document, distance }) => [document.path, distance]));
}

test('an incremental update gives the findings and clusters of a cold start', async () => {
  let flaggedFileCount = 0;
  for (const saves of await sampleSaveSequences(11)) {
    const workspace = await TestWorkspace.create(createIdenticalFiles(40, USUAL_BOOK));
    for (const files of saves) {
      await workspace.saveFiles(files);
      const coldSnapshot = await (await openHost(workspace.fileSystem)).check(new CooperativeScheduler());
      expect(workspace.snapshot.findings).toEqual(coldSnapshot.findings);
      expect(listMemberships(workspace.snapshot)).toEqual(listMemberships(coldSnapshot));
      flaggedFileCount += coldSnapshot.findings.size;
    }
  }
  expect(flaggedFileCount).toBeGreaterThan(100);
});

test('after any sequence of deltas, an opened file has the findings of the saved file', async () => {
  const selectFields = ({ range, rule, severity, message }) => ({ range, rule, severity, message });
  let findingCount = 0;
  for (const saves of await sampleSaveSequences(12)) {
    const workspace = await TestWorkspace.create(createIdenticalFiles(40, USUAL_BOOK));
    for (const files of saves) {
      await workspace.saveFiles(files);
      for (const path of Object.keys(files).filter((path) => files[path] !== undefined)) {
        const expectedFindings = workspace.snapshot.findings.get(workspace.toKey(path)) ?? [];
        expect(workspace.openDocument(path).findings.map(selectFields)).toEqual(expectedFindings.map(selectFields));
        findingCount += expectedFindings.length;
      }
    }
  }
  expect(findingCount).toBeGreaterThan(20);
});

test('a preview has the findings and the distance of the saved file, and keeps the clusters', async () => {
  const workspace = await TestWorkspace.create(createIdenticalFiles(40, USUAL_BOOK));
  const { kinds } = workspace.snapshot.model;
  await workspace.saveFiles({ 'books/0.xml': USUAL_BOOK.replace('title', 'titel') });
  const key = workspace.toKey('books/0.xml');
  expect(workspace.preview.findings.get(key)).toMatchObject([{ rule: 'misspelt-element' }]);
  expect(workspace.preview.model.files.get(key).assignment.distance).toBeGreaterThan(0);
  expect(workspace.preview.model.kinds).toBe(kinds);
  expect(workspace.snapshot.model.kinds).not.toBe(kinds);
});

test('the first preview has the findings of the edited file, and the statistics of the last snapshot', async () => {
  const workspace = await TestWorkspace.create(createIdenticalFiles(40, USUAL_BOOK));
  const key = workspace.toKey('books/0.xml');
  const { tables } = workspace.snapshot;
  await workspace.saveFiles({ 'books/0.xml': USUAL_BOOK.replace('title', 'titel') });
  expect(workspace.editedPreview.tables).toBe(tables);
  expect(workspace.editedPreview.findings.get(key)).toMatchObject([{ rule: 'misspelt-element' }]);
  expect(workspace.editedPreview.findings).toEqual(workspace.snapshot.findings);
  await workspace.saveFiles({ 'books/0.xml': USUAL_BOOK });
  expect(workspace.editedPreview.findings.size).toBe(0);
});

test.each([
  ['an added file', { 'books/new.xml': USUAL_BOOK }],
  ['a moved file', { 'books/0.xml': undefined, 'books/new.xml': USUAL_BOOK }],
  ['a broken file', { 'books/0.xml': '<book>' }],
  ['a file that leaves its kind', { 'books/0.xml': '<shelf><row/></shelf>' }],
])('there is no preview for %s', async (_, files) => {
  const workspace = await TestWorkspace.create(createIdenticalFiles(10, USUAL_BOOK));
  await workspace.saveFiles(files);
  expect(workspace.preview).toBeUndefined();
});

test('a save that changes only a value does not recluster', async () => {
  const workspace = await TestWorkspace.create(createIdenticalFiles(10, USUAL_BOOK));
  const { model, tables } = workspace.snapshot;
  await workspace.saveFiles({ 'books/0.xml': USUAL_BOOK.replace('"1"', '"2"') });
  expect(workspace.snapshot.model.kinds).toBe(model.kinds);
  expect(workspace.snapshot.tables.values).not.toBe(tables.values);
});

test('a check reads an example file once for all findings, and a later check reads only the changed file', async () => {
  const createRecords = (child: string): string =>
    `<records>${['apple', 'birch', 'cedar', 'maple'].map((name) => `<${name}><${child}/><owner/></${name}>`).join('')}</records>`;
  const workspace = await TestWorkspace.create({
    ...createIdenticalFiles(30, createRecords('description')),
    ...createIdenticalFiles(3, '<note/>', 'notes'),
    'odd.xml': createRecords('descriptoin'),
  });
  const findings = workspace.snapshot.findings.get(workspace.toKey('odd.xml'));
  expect(new Set(findings.map(({ example }) => JSON.stringify(example))).size).toBe(4);
  const { readPaths } = workspace.fileSystem;
  // One read indexes the file, and one locates the examples.
  expect(readPaths.filter((path) => path === findings[0].example.file)).toHaveLength(2);

  readPaths.length = 0;
  await workspace.saveFiles({ 'notes/0.xml': '<note> </note>' });
  expect(readPaths).toEqual([workspace.toKey('notes/0.xml')]);
});
