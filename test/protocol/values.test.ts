import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { startClient } from '../support/session.ts';
import { createIdenticalFiles, createTempDirectory } from '../support/temp-directory.ts';

const CREATURE_IDS = `adder badger condor dingo eagle ferret gecko heron ibex jackal koala lemur marmot narwhal ocelot
  python quail raven salmon tapir urchin viper walrus yak zebra bison crane dolphin falcon gibbon`.split(/\s+/);
const SIZES = ['small', 'small', 'large'];

function createCreature(id, size = 'small') {
  return `<creature id="${id}" size="${size}"><name/></creature>`;
}

function createQuest(creatureId) {
  return `<quest><target creature="${creatureId}"/></quest>`;
}

const FILES = Object.fromEntries(
  CREATURE_IDS.flatMap((id, index) => [
    [`creatures/${id}.xml`, createCreature(id, SIZES[index % SIZES.length])],
    [`quests/${id}.xml`, createQuest(id)],
  ]),
);
const KEY_COLUMN = '<creature id="'.length;
const REFERENCE_COLUMN = '<quest><target creature="'.length;

/** A client with no capabilities, since these features need none. */
async function startGenericClient(files = FILES) {
  const client = await startClient(createTempDirectory(files), { capabilities: {} });
  await client.sendRequest('xrep/overview');
  return client;
}

function formatLocations(client, locations) {
  return locations
    .map(({ uri, range: { start, end } }) => `${client.toPath(uri)}:${start.line}:${start.character}-${end.character}`)
    .sort();
}

test('completes enumerated values and references', async () => {
  const client = await startGenericClient();
  const getLabels = async (textBefore, textAfter) => {
    await client.sendChange('quests/adder.xml', textBefore + textAfter);
    const { items } = await client.requestAt('completion', 'quests/adder.xml', 0, textBefore.length);
    return items.map(({ label }) => label);
  };
  await client.openDocument('quests/adder.xml');
  expect(await getLabels('<creature id="x" size="', '"><name/></creature>')).toEqual(['small', 'large']);
  expect((await getLabels('<quest><target creature="', '"/></quest>')).sort()).toEqual(CREATURE_IDS.toSorted());
});

test('Go to Definition finds a key in a saved file, and in an edited buffer', async () => {
  const client = await startGenericClient();
  await client.openDocument('quests/heron.xml');
  const findDefinitions = (character) => client.requestAt('definition', 'quests/heron.xml', 0, character);
  expect(formatLocations(client, await findDefinitions(REFERENCE_COLUMN))).toEqual(['creatures/heron.xml:0:14-19']);
  expect(await findDefinitions(2)).toBeNull();

  await client.openDocument('creatures/heron.xml');
  await client.sendChange('creatures/heron.xml', `\n\n${createCreature('heron')}`);
  expect(formatLocations(client, await findDefinitions(REFERENCE_COLUMN))).toEqual(['creatures/heron.xml:2:14-19']);
});

test('Find All References searches saved files and edited buffers, with or without the definition', async () => {
  const client = await startGenericClient();
  await client.openDocument('creatures/heron.xml');
  await client.openDocument('quests/adder.xml');
  await client.sendChange('quests/adder.xml', `\n${createQuest('heron')}`);
  const findReferences = async (includeDeclaration) =>
    formatLocations(
      client,
      await client.requestAt('references', 'creatures/heron.xml', 0, KEY_COLUMN, { context: { includeDeclaration } }),
    );
  const references = ['quests/adder.xml:1:25-30', 'quests/heron.xml:0:25-30'];
  expect(await findReferences(false)).toEqual(references);
  expect(await findReferences(true)).toEqual(['creatures/heron.xml:0:14-19', ...references]);
});

test.each(['closed', 'open'])('renaming a key updates the findings of a referring file that is %s', async (state) => {
  const client = await startGenericClient();
  if (state === 'open') await client.openDocument('quests/narwhal.xml');
  const saveCreature = (id) => {
    writeFiles(client.root, { 'creatures/narwhal.xml': createCreature(id) });
    return client.notifySaved('creatures/narwhal.xml');
  };
  await saveCreature('narwhale');
  await expect
    .poll(() => client.getDiagnostics('quests/narwhal.xml'))
    .toMatchObject([{ code: 'unresolved-reference' }]);
  await saveCreature('narwhal');
  await expect.poll(() => client.getFilesWithDiagnostics()).toEqual([]);
});

test('the key of a file that is not well-formed stays defined', async () => {
  const client = await startGenericClient({
    ...FILES,
    'creatures/heron.xml': createCreature('heron').replace('<name/>', '<name></nam>'),
  });
  expect(await client.openDocument('quests/heron.xml')).toEqual([]);
  expect(
    formatLocations(client, await client.requestAt('definition', 'quests/heron.xml', 0, REFERENCE_COLUMN)),
  ).toEqual(['creatures/heron.xml:0:14-19']);
});

test('a code action names the value of a finding, which its key holds as a hash', async () => {
  const client = await startGenericClient({ ...FILES, 'quests/odd.xml': createQuest('narwahl') });
  await client.openDocument('quests/odd.xml');
  const actions = await client.requestAt('codeAction', 'quests/odd.xml', 0, REFERENCE_COLUMN);
  expect(actions.map(({ title }) => title)).toContain('Accept target/@creature="narwahl" everywhere');
});

test('a duplicate key links to the other definition', async () => {
  const client = await startGenericClient();
  await client.openDocument('creatures/adder.xml');
  await client.editDocument('creatures/adder.xml', createCreature('heron'));
  const location = { uri: client.toUri('creatures/heron.xml'), range: { start: { line: 0 } } };
  await expect
    .poll(() => client.getDiagnostics('creatures/adder.xml'))
    .toMatchObject([{ code: 'duplicate-key', relatedInformation: [{ location }] }]);
});

test('hover states the frequency of a value, whose Markdown syntax stays text', async () => {
  const text = '<note style="![a](b) *c*"/>';
  const client = await startGenericClient({
    ...createIdenticalFiles(20, text),
    ...createIdenticalFiles(10, '<note style="plain"/>', 'plain'),
  });
  await client.openDocument('books/0.xml');
  const { contents } = await client.requestAt('hover', 'books/0.xml', 0, 15);
  expect(contents.kind).toBe('markdown');
  expect(contents.value).toContain(String.raw`"!\[a\](b) \*c\*": 20 of 30 @style`);
});
