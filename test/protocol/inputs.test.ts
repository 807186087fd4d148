/** Unusual but legitimate input, through both the command line and the language server. */
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CLI_PATH, runCheck, runCli, runCluster } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';
import { formatProblems, startClient } from '../support/session.ts';

const isPosix = process.platform !== 'win32';
const encodeUtf16 = (text) => Buffer.from(text, 'utf16le');

/** Analyses `root` with the command line and the server, and asserts that their results are equal. */
async function analyzeWorkspace(root) {
  const { clusters, unclustered, skipped } = runCluster(root);
  const checkReport = runCheck(root);
  const client = await startClient(root);
  const overview = await client.sendRequest('xrep/overview');
  expect(overview.kinds.map(({ size }) => size)).toEqual(clusters.map(({ members }) => members.length));
  expect((await client.listFiles({ of: 'skipped' })).map(({ path, reason }) => ({ path, reason }))).toEqual(skipped);
  expect(checkReport.skipped).toEqual(skipped);
  expect(client.listProblems()).toEqual(formatProblems(checkReport));
  return {
    client,
    kindSizes: overview.kinds.map(({ size }) => size),
    clusters,
    unclustered,
    skipped,
    findings: checkReport.findings,
  };
}

async function expectOneCleanCluster(files) {
  const { kindSizes, clusters, skipped, findings } = await analyzeWorkspace(createTempDirectory(files));
  expect({ kindSizes, skipped, findings }).toEqual({
    kindSizes: [Object.keys(files).length],
    skipped: [],
    findings: [],
  });
  expect(clusters[0].members.filter(({ distance }) => distance !== 0)).toEqual([]);
}

describe('a file has distance 0 and no finding', () => {
  test('in any encoding and with any line ends', () =>
    expectOneCleanCluster({
      ...BASE,
      'bom.xml': `\uFEFF${BOOK}`,
      'utf16le.xml': encodeUtf16(`\uFEFF<?xml version="1.0" encoding="UTF-16"?>${BOOK}`),
      'utf16be.xml': encodeUtf16(`\uFEFF${BOOK}`).swap16(),
      'utf16-unmarked.xml': encodeUtf16(`<?xml version="1.0" encoding="UTF-16"?>${BOOK}`),
      'claims-utf16.xml': `<?xml version="1.0" encoding="UTF-16"?>${BOOK}`,
      'crlf.xml': '<book>\r\n\t<title/>\r\n\t<author/>\r\n</book>\r\n',
      'cr.xml': '<book\r>\r<title\r/>\r<author></author\r>\r</book>\r\x1a',
      'blank-line.xml': `\n\n<?xml version='1.0'?>\n${BOOK}`,
      'UPPER CASE.XML': BOOK,
    }));

  test('with markup that is not elements', () =>
    expectOneCleanCluster({
      ...BASE,
      'subset.xml': `<!DOCTYPE book [<!ENTITY e "<i/><j/>"><!-- ]> it's --><!ELEMENT book ANY>]>${BOOK}`,
      'comment.xml':
        '<!-- <a> --><book><!-- <b/> --><title><![CDATA[<c/>]]></title><?pi <d/> ?><author>&nbsp;</author></book>',
    }));

  test('in a declared encoding, even if the editor decodes it as UTF-8', async () => {
    const text = '<book><größe/><author/></book>';
    const files = {
      ...createIdenticalFiles(10, text),
      'latin.xml': Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, 'latin1'),
    };
    await expectOneCleanCluster(files);
    const client = await startClient(createTempDirectory(files));
    expect(await client.openDocument('latin.xml')).toEqual([]);
  });

  test('with any namespace prefix', () =>
    expectOneCleanCluster({
      ...createIdenticalFiles(10, '<r xmlns="urn:x"><s/></r>'),
      'prefixed.xml': '<a:r xmlns:a="urn:x" xmlns:unused="urn:y"><a:s/></a:r>',
    }));

  test('with external or exponentially expanding entities', async () => {
    const externalUrl = pathToFileURL(join(createTempDirectory({ 'part.xml': '<leaked/>' }), 'part.xml'));
    const nestedEntities = Array.from(
      { length: 10 },
      (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`,
    ).join('');
    await expectOneCleanCluster({
      ...BASE,
      'external.xml': `<!DOCTYPE book SYSTEM "${externalUrl}" [<!ENTITY e SYSTEM "${externalUrl}">]><book><title>&e;</title><author/></book>`,
      'nested.xml': `<!DOCTYPE book [<!ENTITY e0 "<ha/>">${nestedEntities}]><book><title>&e10;</title><author/></book>`,
    });
  });
});

test('unexpanded content suppresses missing-element, and template syntax is no finding', async () => {
  const { client, skipped } = await analyzeWorkspace(
    createTempDirectory({
      ...createIdenticalFiles(200, '<book id="1"><title/><author/></book>'),
      'control.xml': '<book id="1"><title/></book>',
      'entity.xml': '<book id="1"><title/>&authors;</book>',
      'include.xml': '<book id="1" xmlns:x="http://www.w3.org/2001/XInclude"><title/><x:include href="a.xml"/></book>',
      'mustache.xml': '<book id="{{id}}"><title/>{{> authors}}</book>',
      'branches.xml': '<book id="1"><title/>{% if a %}<author/>{% else %}<author/>{% endif %}</book>',
      'in-tag.xml': '<book {% if n < 2 %}{{ attributes }}{% endif %}><title/><author/></book>',
      'erb.xml': '<% books.each do |b| %><book id="<%= b["id"] %>"><title/><%= authors if n > 0 %></book><% end %>',
      'conflict.xml': '<book id="1">\n<<<<<<< HEAD\n<title/>\n=======\n<title/>\n>>>>>>> other\n<author/></book>',
    }),
  );
  const { findings } = runCheck(client.root, '--min-severity', 'hint');
  expect(findings.map(({ path, rule }) => `${path} ${rule}`)).toEqual([
    'conflict.xml syntax-error',
    'control.xml missing-element',
  ]);
  expect(skipped).toEqual([
    { path: 'conflict.xml', reason: 'not well-formed at line 2: a merge conflict is unresolved' },
  ]);
});

test('an undeclared prefix is part of the name, and every root is read', async () => {
  const { clusters, findings } = await analyzeWorkspace(
    createTempDirectory({
      ...BASE,
      'two.xml': `${BOOK}\n${TYPO}`,
      ...createIdenticalFiles(3, '<p:a><p:b/></p:a>', 'prefixed'),
    }),
  );
  expect(clusters.map(({ representative }) => representative)).toEqual([
    expect.stringContaining('<book'),
    expect.stringContaining('<p:b'),
  ]);
  expect(findings).toContainEqual(expect.objectContaining({ path: 'two.xml', line: 2, rule: 'misspelt-element' }));
});

test('a file without usable XML is skipped with its reason, and other formats are not listed', async () => {
  const { kindSizes, skipped, unclustered } = await analyzeWorkspace(
    createTempDirectory({
      ...BASE,
      'binary.xml': Buffer.from([3, 0, 8, 0, 60, 97, 47, 62]),
      'comment.xml': '<!-- <book/> -->',
      'empty.xml': '',
      'unclosed.xml': '<book>\n<title>',
      'go.mod': 'module example\n',
      'book.dtd': '<!ELEMENT book ANY>',
      'topic.mod': '<!-- a module -->\n<!ELEMENT topic ANY>',
      'weights.pt': Buffer.from([80, 75, 3, 4, 0]),
    }),
  );
  expect({ kindSizes, unclustered }).toEqual({ kindSizes: [10], unclustered: [] });
  expect(skipped).toEqual([
    { path: 'binary.xml', reason: expect.stringContaining('binary') },
    { path: 'comment.xml', reason: 'holds no element' },
    { path: 'empty.xml', reason: 'empty' },
    { path: 'unclosed.xml', reason: 'not well-formed at line 2: <title> is never closed' },
  ]);
});

test('dependencies and ignored copies do not count', async () => {
  const files = {
    ...BASE,
    ...createIdenticalFiles(5000, TYPO, 'node_modules/x'),
    ...createIdenticalFiles(10, BOOK, 'app/target'),
    'app/.gitignore': 'target/\r\n',
  };
  const { client, kindSizes } = await analyzeWorkspace(createTempDirectory(files));
  expect(kindSizes).toEqual([10]);
  await client.notifyChanged(...Object.keys(files).filter((path) => /node_modules|target/.test(path)));
  writeFiles(client.root, { 'books/0.xml': `${BOOK}\n` });
  await client.waitForModelUpdate(() => client.notifyChanged('books/0.xml'));
  expect(client.revision).toBe(2);
  expect(await client.sendRequest('xrep/overview')).toMatchObject({ fileCount: 10 });
});

describe.skipIf(!isPosix)('links and permissions (not on Windows)', () => {
  test('no file counts twice, and a link out of the project is followed', async () => {
    const root = createTempDirectory(BASE);
    symlinkSync('..', join(root, 'books/up'));
    symlinkSync('../..', join(root, 'books/further-up'));
    symlinkSync('books/0.xml', join(root, 'alias.xml'));
    symlinkSync('nowhere', join(root, 'broken.xml'));
    symlinkSync(createTempDirectory(createIdenticalFiles(3, '<shelf><row/></shelf>')), join(root, 'shared'));
    spawnSync('mkfifo', [join(root, 'pipe.xml')]);
    const { kindSizes, skipped } = await analyzeWorkspace(root);
    expect({ kindSizes, skipped }).toEqual({
      kindSizes: [10, 3],
      skipped: [{ path: 'broken.xml', reason: 'a broken link' }],
    });
  });

  test('20,000 files need few descriptors', () => {
    const root = createTempDirectory(createIdenticalFiles(20_000, BOOK));
    const { stdout } = spawnSync(
      'sh',
      ['-c', 'ulimit -n 256 && exec "$@"', 'sh', process.execPath, CLI_PATH, 'check', root],
      { encoding: 'utf8' },
    );
    expect(stdout).toBe('No findings in 20,000 files.\n');
  });

  test('an unreadable file or directory is a finding', () => {
    const root = createTempDirectory({ ...BASE, 'secret.xml': BOOK, 'vault/a.xml': BOOK });
    chmodSync(root, 0o755);
    for (const path of ['secret.xml', 'vault']) chmodSync(join(root, path), 0);
    // The root user can read any file, so a readable copy of the program runs as the user nobody.
    const program = createTempDirectory();
    cpSync(dirname(CLI_PATH), program, { recursive: true });
    chmodSync(program, 0o755);
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    const { stdout } = spawnSync(process.execPath, ['cli.js', 'check', root, '--format', 'json'], {
      encoding: 'utf8',
      cwd: program,
      ...user,
    });
    chmodSync(join(root, 'vault'), 0o755);
    const reason = 'cannot be read: permission denied';
    expect(JSON.parse(stdout)).toMatchObject({
      files: 12,
      findings: ['secret.xml', 'vault'].map((path) => ({ path, rule: 'unreadable-file' })),
      skipped: [
        { path: 'secret.xml', reason },
        { path: 'vault', reason },
      ],
    });
  });
});

describe('large and deep files', () => {
  const createNestedElements = (depth) => '<a>'.repeat(depth) + '</a>'.repeat(depth);
  const createDistinctNames = (count) =>
    `<keys>${Array.from({ length: count }, (_, index) => `<k${index.toString(36)}/>`).join('')}</keys>`;

  test('one long line has exact columns', async () => {
    const prefix = `<list><!--😀\u2028-->${'<item><name/></item>'.repeat(50_000)}<item><`;
    const { findings } = await analyzeWorkspace(createTempDirectory({ 'line.xml': `${prefix}nmae/></item></list>` }));
    expect(findings).toMatchObject([{ line: 1, column: prefix.length + 1, rule: 'misspelt-element' }]);
  });

  test('a file past a limit is a finding that names the limit', async () => {
    const files = {
      ...BASE,
      'deep.xml': createNestedElements(20_000),
      'huge.xml': Buffer.alloc(49 * 2 ** 20, ' '),
      'keys.xml': createDistinctNames(300_000),
    };
    const { client, kindSizes, skipped, findings } = await analyzeWorkspace(createTempDirectory(files));
    expect(kindSizes).toEqual([10]);
    expect(findings.map(({ message }) => message)).toEqual(skipped.map(({ reason }) => `Not checked: ${reason}.`));
    expect(skipped).toEqual([
      { path: 'deep.xml', reason: 'nested deeper than the depth limit of 1000 elements' },
      { path: 'huge.xml', reason: 'larger than the size limit of 48 MB (maxFileSize)' },
      { path: 'keys.xml', reason: 'more than the path limit of 300,000 distinct paths' },
    ]);
    await client.openDocument('deep.xml');
    expect(await client.getPlacement('deep.xml')).toEqual({ state: 'skipped', reason: skipped[0].reason });
  });

  test.each(['paths', 'leaf-paths', 'tags'])('at the depth limit, every feature works under %s', async (distance) => {
    const { client, kindSizes } = await analyzeWorkspace(
      createTempDirectory({
        ...createIdenticalFiles(3, createNestedElements(1000)),
        '.xrep.json': JSON.stringify({ distance }),
      }),
    );
    expect(kindSizes).toEqual([3]);
    await client.openDocument('books/0.xml');
    const {
      cluster: { id: clusterId },
    } = await client.getPlacement('books/0.xml');
    const { nodes } = await client.sendRequest('xrep/representative', {
      clusterId,
      overlay: { uri: client.toUri('books/0.xml') },
    });
    expect(nodes.filter(({ isInOverlay }) => isInOverlay)).toHaveLength(1000);
    expect((await client.sendRequest('xrep/template', { clusterId })).snippet).toContain('<a');
  });

  test('files whose names do not fit in the heap are findings, not a crash', () => {
    const createTable = (index) =>
      createDistinctNames(200_000)
        .replaceAll('<k', `<k${index}`)
        .replace(/^<\w+>/, '<keys>');
    const cwd = createTempDirectory({ ...BASE, 'a.xml': createTable(1), 'b.xml': createTable(2) });
    const { status, stdout } = runCli(['check'], {
      cwd,
      env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=200' },
    });
    expect(stdout).toMatch(/^a\.xml:1:1: .*past the index memory limit.*\n {4}also: b\.xml/);
    expect(status).toBe(1);
  });

  test('100,000 distinct names', async () => {
    const { client, kindSizes, findings } = await analyzeWorkspace(
      createTempDirectory({ ...BASE, 'keys.xml': createDistinctNames(100_000) }),
    );
    expect({ kindSizes, findings }).toEqual({ kindSizes: [10], findings: [] });
    expect(await client.openDocument('keys.xml')).toEqual([]);
  });
});

test('names that are special in JavaScript or Markdown stay text', async () => {
  const text = '<constructor __proto__="1"><__proto__/><toString/><_a_.b_/></constructor>';
  const fileName = '[x](command:y) $(bug) ${1} `.xml';
  const { client, kindSizes, findings } = await analyzeWorkspace(
    createTempDirectory({
      ...createIdenticalFiles(10, text, '__proto__'),
      [fileName]: text.replace('toString', 'toStirng'),
    }),
  );
  expect(kindSizes).toEqual([11]);
  expect(findings).toMatchObject([{ path: fileName, message: expect.stringContaining('<toString>') }]);
  await client.openDocument(fileName);
  const { contents } = await client.requestAt('hover', fileName, 0, 3);
  expect(contents.value).toContain('`__proto__`');
  expect(contents.value.replace(/`[^`]*`/g, '')).not.toMatch(/[_<[]/);
});

test('a file without peers has no finding', async () => {
  const result = await analyzeWorkspace(
    createTempDirectory({ ...BASE, 'pom.xml': '<project><modelVersion/></project>' }),
  );
  expect(result).toMatchObject({ kindSizes: [10], findings: [], unclustered: [{ path: 'pom.xml', distance: 1 }] });

  const client = await startClient(createTempDirectory({ 'a.xml': TYPO }), { workspaceFolders: [] });
  expect(await client.openDocument('a.xml')).toEqual([]);
  expect(await client.getPlacement('a.xml')).toEqual({ state: 'unclustered', nearest: null, distance: 1 });
  expect(await client.sendRequest('xrep/overview')).toMatchObject({ workspaceFolderCount: 0, fileCount: 0 });
});
