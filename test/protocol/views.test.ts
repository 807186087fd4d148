import { expect, test } from 'vitest';
import { startClient } from '../support/session.ts';
import { createIdenticalFiles, createTempDirectory } from '../support/temp-directory.ts';

const BOOK = '<book id="1"><title>A</title><author><name>B</name></author><author><name>C</name></author></book>';
const BOOK_PATHS = Object.keys(createIdenticalFiles(8, BOOK));
const FILES = {
  ...createIdenticalFiles(8, BOOK),
  'noted.xml': BOOK.replace('</book>', '\n<note/></book>'),
  ...createIdenticalFiles(3, '<shelf><row/></shelf>', 'shelves'),
  'lamp.xml': '<lamp/>',
  'unclosed.xml': '<book>',
};

async function startServer() {
  const client = await startClient(createTempDirectory(FILES));
  const overview = await client.sendRequest('xrep/overview');
  const [booksId, shelvesId] = overview.kinds.map(({ id }) => id);
  const { nodes } = await client.sendRequest('xrep/representative', { clusterId: booksId });
  const getReference = (label) => ({ clusterId: booksId, nodeId: nodes.find((node) => node.label === label).id });
  const listPaths = async (group) => (await client.listFiles(group)).map(({ path }) => path);
  return { client, overview, booksId, shelvesId, nodes, getReference, listPaths };
}

async function getLensTitle(client, path) {
  const [lens] = await client.sendRequest('textDocument/codeLens', { textDocument: { uri: client.toUri(path) } });
  return lens.command.title;
}

test('the overview and the file lists account for every file', async () => {
  const { client, overview, booksId } = await startServer();
  expect(overview).toMatchObject({
    fileCount: 14,
    unclusteredCount: 1,
    skippedCount: 1,
    granularity: 'kind',
    kinds: [{ size: 9 }, { size: 3 }],
  });
  expect(
    await client.sendRequest('xrep/files', { group: { of: 'cluster', id: booksId }, offset: 8, limit: 5 }),
  ).toMatchObject({ total: 9, files: [{ path: 'noted.xml' }] });
  const findListing = (path) => client.sendRequest('xrep/listing', { uri: client.toUri(path) });
  expect(await Promise.all(['noted.xml', 'lamp.xml', 'unclosed.xml'].map(findListing))).toEqual([
    { group: { of: 'cluster', id: booksId, kindId: booksId }, index: 8 },
    { group: { of: 'unclustered' }, index: 0 },
    { group: { of: 'skipped' }, index: 0 },
  ]);
  expect(await client.sendRequest('xrep/representative', { clusterId: 'unknown' })).toBeNull();
});

test('each node has its file count, and lists the files that have and lack it', async () => {
  const { nodes, getReference, listPaths } = await startServer();
  expect(
    nodes.map((node) => [
      node.label,
      nodes[node.parentIndex]?.label,
      node.fileCount,
      node.isRepeated,
      node.isInRepresentative,
    ]),
  ).toEqual([
    ['book', undefined, 9, false, true],
    ['id', 'book', 9, false, true],
    ['title', 'book', 9, false, true],
    ['author', 'book', 9, true, true],
    ['name', 'author', 9, false, true],
    ['note', 'book', 1, false, false],
  ]);
  expect(await listPaths({ of: 'having', ...getReference('note') })).toEqual(['noted.xml']);
  expect(await listPaths({ of: 'lacking', ...getReference('note') })).toEqual(BOOK_PATHS);
});

test('the overlay of unsaved text explains its distance, and its nodes can be located', async () => {
  const { client, booksId, getReference } = await startServer();
  const uri = client.toUri('books/0.xml');
  await client.openDocument('books/0.xml', '<book id="1"><title/>\n<author/><year/></book>');
  const { nodes, overlay } = await client.sendRequest('xrep/representative', { clusterId: booksId, overlay: { uri } });
  const listLabels = (isInRepresentative, isInOverlay) =>
    nodes
      .filter((node) => node.isInRepresentative === isInRepresentative && node.isInOverlay === isInOverlay)
      .map(({ label }) => label);
  expect([listLabels(true, true), listLabels(true, false), listLabels(false, true)]).toEqual([
    ['book', 'id', 'title', 'author'],
    ['name'],
    ['year'],
  ]);
  expect(overlay.distance).toBeCloseTo(1 - 4 / 5);

  const locateNode = async (target, path = 'books/0.xml') =>
    (await client.sendRequest('xrep/locate', { uri: client.toUri(path), target })).start;
  expect(await locateNode({ clusterId: booksId, nodeId: nodes.at(-1).id })).toEqual({ line: 1, character: 10 });
  expect(await locateNode(getReference('name'))).toEqual({ line: 1, character: 1 });
  expect(await locateNode(getReference('note'), 'noted.xml')).toEqual({ line: 1, character: 1 });
});

test('the placement, the CodeLens and the overlay agree, also during an unclosed tag', async () => {
  const { client, booksId } = await startServer();
  const expectAgreement = async (expectedDistance) => {
    const overlay = { uri: client.toUri('books/0.xml') };
    const view = await client.sendRequest('xrep/representative', { clusterId: booksId, overlay });
    const { distance, percentile } = await client.getPlacement('books/0.xml');
    expect(view.overlay).toMatchObject({ distance, percentile });
    expect(await getLensTitle(client, 'books/0.xml')).toBe(`${view.cluster.name} · 9 files · ${expectedDistance}`);
  };
  await client.openDocument('books/0.xml');
  await expectAgreement('distance 0.00, typical');
  await client.editDocument('books/0.xml', BOOK.replace('<title>', '<year><title>'));
  await expectAgreement('distance 0.00, typical');
  await client.editDocument('books/0.xml', BOOK.replace('<title>', '<note/><title>'));
  await expectAgreement('distance 0.17, farther than 88%');
});

test('a full document in a kind of stubs is shown against its variant', async () => {
  const body = '<body><part><head/><line n="1"/><note/><stage/></part><cast><role/><actor/></cast></body>';
  const client = await startClient(
    createTempDirectory({
      ...createIdenticalFiles(40, '<play><title/><year/></play>', 'stubs'),
      ...createIdenticalFiles(10, `<play><title/><year/>${body}</play>`, 'full'),
    }),
  );
  await client.openDocument('full/0.xml');
  await expect.poll(() => getLensTitle(client, 'full/0.xml')).toMatch(/^play .* · 10 files · distance 0.00, typical$/);
  await client.openDocument('stubs/0.xml');
  await expect
    .poll(() => getLensTitle(client, 'stubs/0.xml'))
    .toMatch(/^play · 50 files · distance 0.00, typical · variant: /);
});

test('two clusters can be compared', async () => {
  const { client, booksId, shelvesId } = await startServer();
  const { nodes, overlay } = await client.sendRequest('xrep/representative', {
    clusterId: booksId,
    overlay: { clusterId: shelvesId },
  });
  expect(overlay).toMatchObject({ cluster: { size: 3 }, distance: 1 });
  expect(nodes.filter(({ isInOverlay }) => isInOverlay)).toMatchObject([
    { label: 'shelf', fileCount: 0, overlayFileCount: 3 },
    { label: 'row' },
  ]);
});

test('similar files are sorted by distance, without the file itself and unrelated files', async () => {
  const { client, listPaths } = await startServer();
  expect(await listPaths({ of: 'similar', uri: client.toUri('books/0.xml') })).toEqual([
    ...BOOK_PATHS.slice(1),
    'noted.xml',
  ]);
});

test('a cluster has a representative document, a template and a schema', async () => {
  const { client, booksId: clusterId } = await startServer();
  expect(await client.sendRequest('xrep/representativeXml', { clusterId })).toMatch(/<book id="">[^]*<name\/>/);
  expect(await client.sendRequest('xrep/template', { clusterId })).toMatchObject({
    snippet: expect.stringMatching(/^<book id="\$/),
    directoryUri: client.toUri('books'),
    fileExtension: '.xml',
  });
  expect(await client.sendRequest('xrep/schema', { clusterId, fileName: 'book.xsd' })).toMatchObject({
    files: [{ fileName: 'book.xsd', text: expect.stringContaining('name="book"') }],
    memberCount: 9,
  });
});
