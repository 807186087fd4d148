import { join } from 'node:path';
import { DOMParser } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { runCli, runCluster } from '../support/cli.ts';
import { BASE, createIdenticalFiles, createTempDirectory } from '../support/temp-directory.ts';

const FILES = {
  ...BASE,
  ...createIdenticalFiles(3, '<shelf id="1"><row><box/></row><row/></shelf>', 'shelves'),
  'lamp.xml': '<lamp/>',
  'empty.xml': '',
};

test('the JSON output accounts for every file', () => {
  const root = createTempDirectory(FILES);
  const { clusters, unclustered, skipped } = runCluster(root);
  expect(clusters.map(({ members }) => members.length)).toEqual([10, 3]);
  expect(clusters[0].members[0]).toMatchObject({ path: 'books/0.xml', distance: 0 });
  expect(new DOMParser().parseFromString(clusters[1].representative, 'text/xml').documentElement!.tagName).toBe(
    'shelf',
  );
  expect(unclustered).toEqual([{ path: 'lamp.xml', nearest: null, distance: 1 }]);
  expect(skipped).toEqual([{ path: 'empty.xml', reason: 'empty' }]);
  expect(runCluster(root, '--clusters', '1').clusters).toHaveLength(1);
});

test('--trees draws the representatives', () => {
  const { stdout } = runCli(['cluster', '--trees'], { cwd: createTempDirectory(FILES) });
  expect(stdout).toContain('  0.00  shelves/0.xml  most typical\n\n  shelf  @id\n  └─ row+\n     └─ box\n');
  expect(stdout).toContain('15 files: 2 clusters, 1 unclustered, 1 skipped.');
});

test("a directory's own files are clustered, under the root's configuration and ignore rules", () => {
  const root = createTempDirectory({
    ...FILES,
    '.xrep.json': '{ "exclude": ["books/[0-5].xml"] }',
    '.gitignore': '/books/6.xml',
  });
  const { clusters, unclustered } = runCluster(join(root, 'books'));
  expect(clusters.map(({ members }) => members.map(({ path }) => path))).toEqual([['7.xml', '8.xml', '9.xml']]);
  expect(unclustered).toEqual([]);
});
