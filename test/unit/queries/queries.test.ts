import { describe, expect, test, vi } from 'vitest';
import { URI } from 'vscode-uri';
import { QUERIES } from '../../../server/src/queries/registry.ts';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { TestWorkspace } from '../../support/workspace.ts';

const ALL = { offset: 0, limit: 1000 };

function createFiles(count: number, getEntry: (index: number) => [path: string, text: string]) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => getEntry(index)));
}

/** Indexes `files`, and returns helpers for queries about the largest kind. */
async function openWorkspace(files) {
  const workspace = await TestWorkspace.create(files);
  const runQuery = async (name, params?) =>
    QUERIES[name]({ snapshot: workspace.snapshot, scheduler: new CooperativeScheduler() }, params);
  const clusterId = workspace.snapshot.model.kinds[0].model.id;
  const { nodes } = await runQuery('getRepresentative', { clusterId });
  const getPath = (node): string => (node.parentIndex < 0 ? '' : `${getPath(nodes[node.parentIndex])}/`) + node.label;
  return {
    workspace,
    runQuery,
    clusterId,
    getReference: (path: string) => ({ clusterId, nodeId: nodes.find((node) => getPath(node) === path).id }),
    listPaths: async (group) => (await runQuery('listFiles', { group, ...ALL })).files.map(({ path }) => path),
    locateLine: async (path: string, target) =>
      (await runQuery('locateTarget', { file: workspace.toKey(path), target }))?.start.line,
  };
}

const WEAPONS = createFiles(40, (index) => [
  `data/weapons/${index}.xml`,
  [
    `<weapon id="w${index}">`,
    `<rarity>${index < 30 ? 'common' : 'rare'}</rarity>`,
    `<price>${10 + index}</price>`,
    '<name/><weight/><stats><damage min="1" max="2"/><durability/><speed/></stats><owner/><notes/>',
    index % 2 ? '<melee><reach/><swing/><parry/></melee>' : '<ranged><range/><ammo/><reload/></ranged>',
    '</weapon>',
  ].join('\n'),
]);

test('only the queries about variants compute them', async () => {
  const { workspace, runQuery, clusterId, getReference, listPaths } = await openWorkspace(WEAPONS);
  const getVariants = vi.spyOn(workspace.snapshot.model, 'getVariants');
  const file = workspace.toKey('data/weapons/0.xml');
  expect(await runQuery('getOverview')).toMatchObject({ kinds: [{ rootLabel: 'weapon', directory: 'data/weapons' }] });
  await runQuery('listThumbnails', { clusterIds: [clusterId] });
  await runQuery('getRepresentative', { clusterId, document: { file } });
  await runQuery('findListing', { file });
  await runQuery('searchNames', { clusterId, query: 'r' });
  await runQuery('listFindingGroups', { includeHints: true });
  await listPaths({ of: 'having', ...getReference('weapon/melee') });
  expect(getVariants).not.toHaveBeenCalled();
  expect((await runQuery('listVariants', { kindIds: [clusterId, 'unknown'] }))[clusterId]).toMatchObject([
    { size: 20 },
    { size: 20 },
  ]);
  expect(getVariants).toHaveBeenCalledOnce();
});

test("a variant's thumbnail and a comparison show what separates the variants", async () => {
  const { runQuery, clusterId } = await openWorkspace(WEAPONS);
  const variants = (await runQuery('listVariants', { kindIds: [clusterId] }))[clusterId];
  const [melee, ranged] = ['melee', 'ranged'].map((name) => variants.find(({ traits }) => traits.includes(name)).id);
  const thumbnail = (await runQuery('listThumbnails', { clusterIds: [melee] }))[melee];
  const discriminativeNodes = thumbnail.filter(({ isDiscriminative }) => isDiscriminative);
  expect(discriminativeNodes.map(({ label }) => label)).toEqual(['melee', 'reach', 'swing', 'parry']);

  const { nodes, overlay } = await runQuery('compareClusters', { clusterId: melee, otherId: ranged });
  const separatingPaths = overlay.separatingPaths.map(({ nodeId, share, otherShare }) => [
    nodes.find(({ id }) => id === nodeId).label,
    share,
    otherShare,
  ]);
  expect(separatingPaths).toEqual(
    expect.arrayContaining([
      ['melee', 1, 0],
      ['ranged', 0, 1],
    ]),
  );
  expect(await runQuery('compareClusters', { clusterId: melee, otherId: 'unknown' })).not.toHaveProperty('overlay');
});

test('a node has its common values or its range, and a value has its files and position', async () => {
  const { runQuery, getReference, listPaths, locateLine } = await openWorkspace(WEAPONS);
  expect(await runQuery('getNodeValues', getReference('weapon/rarity'))).toMatchObject({
    values: [
      { value: 'common', fileCount: 30 },
      { value: 'rare', fileCount: 10 },
    ],
  });
  expect(await runQuery('getNodeValues', getReference('weapon/price'))).toMatchObject({
    type: 'integer',
    range: ['10', '49'],
  });
  expect(await runQuery('getNodeValues', getReference('weapon/melee'))).toBeNull();
  const target = { ...getReference('weapon/rarity'), value: 'rare' };
  expect((await listPaths({ of: 'having', ...target })).sort()).toEqual(Object.keys(WEAPONS).slice(30));
  expect(await locateLine('data/weapons/30.xml', target)).toBe(1);
});

describe('search', () => {
  test('finds a key under a wildcard, lists its files and locates it', async () => {
    const { runQuery, clusterId, getReference, listPaths, locateLine } = await openWorkspace(
      createFiles(60, (index) => {
        const keys = ['alpha', 'beta', 'gamma', 'delta', 'omega'].map((word) => `${word}_${index >> 1}_label`);
        return [
          `${index % 2 ? 'de' : 'en'}/${index >> 1}.xml`,
          `<table>\n${keys.map((key) => `<${key}>x</${key}>\n`).join('')}</table>`,
        ];
      }),
    );
    const { matches } = await runQuery('searchNames', { clusterId, query: '<gamma_7_label>' });
    expect(matches).toMatchObject([
      { name: 'gamma_7_label', clusterFileCount: 2, wildcardNodeIds: [getReference('table/*').nodeId] },
    ]);
    expect(await listPaths({ of: 'name', name: 'gamma_7_label' })).toEqual(['de/7.xml', 'en/7.xml']);
    expect(await locateLine('de/7.xml', { name: 'gamma_7_label' })).toBe(3);
  });

  test('counts a file once whatever the paths of the name, inside and outside the cluster', async () => {
    const { runQuery, clusterId } = await openWorkspace({
      ...createFiles(5, (index) => [`${index}.xml`, '<book note=""><note/><part><note/></part><notes/></book>']),
      'lamp.xml': '<lamp><bulb><note/></bulb></lamp>',
    });
    const search = async (query: string) =>
      (await runQuery('searchNames', { clusterId, query })).matches.map(
        ({ label, clusterFileCount, workspaceFileCount }) => `${label} ${clusterFileCount}/${workspaceFileCount}`,
      );
    expect(await search('note')).toEqual(['note 5/6', '@note 5/5', 'notes 5/5']);
    expect(await search('bulb')).toEqual(['bulb 0/1']);
  });

  test('finds a name that the size limit omits from the tree', async () => {
    const attributes = Array.from({ length: 10_050 }, (_, index) => ` a${index}=""`).join('');
    const { runQuery, clusterId } = await openWorkspace({
      ...createFiles(2, (index) => [`${index}.xml`, `<book${attributes}/>`]),
      'rare.xml': `<book${attributes} rare=""/>`,
    });
    const { nodes, omittedNodeCount } = await runQuery('getRepresentative', { clusterId });
    expect([nodes.length, omittedNodeCount, nodes.some(({ label }) => label === 'rare')]).toEqual([10_000, 52, false]);
    expect(await runQuery('searchNames', { clusterId, query: '@rare' })).toMatchObject({
      matches: [{ clusterFileCount: 1 }],
    });
  });
});

test("in a forest, file lists, the most typical member and the template follow the file's root", async () => {
  const content = '<row><image src="b"/><label text="c"/><button action="d" icon="e"/></row>';
  const { workspace, runQuery, clusterId, getReference, listPaths } = await openWorkspace({
    ...createFiles(5, (index) => [`window${index}.ui.xml`, `<window id="w${index}">${content}</window>`]),
    ...createFiles(3, (index) => [
      `dialog${index}.ui.xml`,
      `<dialog id="d${index}">${content}${index ? '<footer/>' : ''}</dialog>`,
    ]),
  });
  expect(workspace.snapshot.model.kinds).toHaveLength(1);
  expect(await listPaths({ of: 'lacking', ...getReference('dialog/footer') })).toEqual(['dialog0.ui.xml']);
  for (const root of ['window', 'dialog']) {
    const params = { clusterId, document: { file: workspace.toKey(`${root}0.ui.xml`) } };
    expect((await runQuery('findTypicalMember', params)).path).toMatch(root);
    expect(await runQuery('getTemplate', params)).toMatchObject({
      snippet: expect.stringMatching(`^<${root} `),
      fileExtension: '.ui.xml',
    });
  }
});

test('a file that is saved ill-formed is not overlaid', async () => {
  const { workspace, runQuery, clusterId } = await openWorkspace({
    ...WEAPONS,
    'broken.xml': '<weapon><price></weapon>',
  });
  const view = await runQuery('getRepresentative', { clusterId, document: { file: workspace.toKey('broken.xml') } });
  expect(view.overlay).toBeUndefined();
});

test('identical findings form one group, and hints are listed only on request', async () => {
  const createBook = (titleName: string, authorName = 'author') => `<book><${titleName}/>\n<${authorName}/></book>`;
  const files = {
    ...createFiles(200, (index) => [`${index}.xml`, createBook('title')]),
    'a.xml': createBook('titel'),
    'b.xml': createBook('titel'),
    'hint/c.xml': createBook('title', 'auhtor'),
    '.xrep.json': JSON.stringify({ overrides: [{ files: ['hint/**'], rules: { 'misspelt-element': 'hint' } }] }),
  };
  const { workspace, runQuery } = await openWorkspace(files);
  const { groups, hintCount } = await runQuery('listFindingGroups', { includeHints: false });
  expect([groups, hintCount]).toMatchObject([
    [{ rule: 'misspelt-element', keys: ['book/titel'], findingCount: 2, fileCount: 2, isFixable: true }],
    1,
  ]);
  expect((await runQuery('listFindingGroups', { includeHints: true })).groups).toMatchObject([
    { keys: ['book/titel'] },
    { keys: ['book/auhtor'], severity: 'hint' },
  ]);
  expect(
    await runQuery('listFindings', { groupId: groups[0].id, includeHints: false, offset: 1, limit: 5 }),
  ).toMatchObject([
    { path: 'b.xml', uri: URI.file(workspace.toKey('b.xml')).toString(), range: { start: { line: 0, character: 7 } } },
  ]);
  expect(await runQuery('getOverview')).toMatchObject({ outlierCount: 2, kinds: [{ outlierCount: 2 }] });
});
