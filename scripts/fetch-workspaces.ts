/**
 * Copies the XML of the Debian 12 source packages in fit/packages.tsv to OUTPUT/SPLIT/package-NAME/files.
 * It needs `apt-get` with a `deb-src` entry for that release.
 */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempDisposableSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { AnalysisHost } from '../server/src/analysis/host.ts';
import { nodeFileSystem } from '../server/src/indexing/node-file-system.ts';
import { createWorkspaceSetup } from '../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../server/src/util/scheduler.ts';
import { readTable } from './fit/table.ts';
import { runScript } from './script.ts';

/** Of a package with more XML files, the first in the order of their paths are copied. */
const MAX_FILE_COUNT = 1500;

runScript(async () => {
  const outputDirectory = process.argv[2];
  if (!outputDirectory) throw new Error('Usage: node scripts/fetch-workspaces.ts OUTPUT');
  for (const { package: name, version, split } of readTable(join(import.meta.dirname, 'fit/packages.tsv'))) {
    const destination = join(outputDirectory, split, `package-${name}`, 'files');
    if (existsSync(destination)) continue;
    using temporary = mkdtempDisposableSync(join(tmpdir(), 'xrep-package-'));
    const root = extractPackage(name, version, temporary.path);
    const files = (await findXmlFiles(root)).slice(0, MAX_FILE_COUNT);
    for (const file of files) cpSync(file, join(destination, relative(root, file)), { dereference: true });
    console.log(`${name} ${version}: ${files.length} files`);
  }
});

/** Returns the directory, below `directory`, that holds the upstream source. */
function extractPackage(name: string, version: string, directory: string): string {
  execFileSync('apt-get', ['source', '--download-only', '--only-source', name], { cwd: directory, stdio: 'pipe' });
  const archive = readdirSync(directory).find((file) => file.startsWith(`${name}_${version}.orig.tar.`));
  if (!archive) throw new Error(`The source package ${name} does not have the upstream version ${version}.`);
  const root = join(directory, 'source');
  mkdirSync(root);
  execFileSync('tar', ['-xf', join(directory, archive), '-C', root, '--strip-components=1']);
  return root;
}

async function findXmlFiles(root: string): Promise<string[]> {
  const setup = createWorkspaceSetup([{ root }], nodeFileSystem);
  const { entries } = await AnalysisHost.open(setup, new CooperativeScheduler(), { fileSystem: nodeFileSystem });
  return [...entries.keys()].sort();
}
