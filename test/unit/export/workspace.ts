import { createExportSource } from '../../../server/src/analysis/export-source.ts';
import { AnalysisHost } from '../../../server/src/analysis/host.ts';
import type { Snapshot } from '../../../server/src/analysis/snapshot.ts';
import type { Cluster } from '../../../server/src/clustering/types.ts';
import type { ExportSource } from '../../../server/src/export/source.ts';
import { createWorkspaceSetup } from '../../../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { MemoryFileSystem } from '../../support/memory-file-system.ts';

export type Files = Record<string, string>;

export const SEEDED = { seed: 15 };

/** Returns `count` files `DIRECTORY/INDEX.xml`. */
export function createFiles(count: number, createText: (index: number) => string, directory = 'data'): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${directory}/${index}.xml`, createText(index)]),
  );
}

export async function analyzeFiles(files: Files): Promise<Snapshot> {
  const fileSystem = new MemoryFileSystem(files);
  const scheduler = new CooperativeScheduler();
  const setup = createWorkspaceSetup([{ root: fileSystem.root }], fileSystem);
  return (await AnalysisHost.open(setup, scheduler, { fileSystem })).check(scheduler);
}

/** Analyzes `files` and returns the source of the largest kind. */
export async function createAnalyzedSource(files: Files): Promise<ExportSource> {
  const snapshot = await analyzeFiles(files);
  return createExportSource(snapshot, snapshot.model.kinds[0]);
}

/**
 * Returns a source whose members are `texts`, however different they are, with no findings.
 * @param mapParents The names of the elements whose child names are all keys.
 */
export function createStubSource(texts: readonly string[], mapParents: readonly string[] = []): ExportSource {
  const wildcards = { fixedChildNamesByParent: new Map(mapParents.map((name) => [name, new Set()])) };
  const cluster = {
    model: { name: 'stub', prefixes: new Map(), wildcards },
    members: texts.map((_, index) => ({ document: { path: String(index) } })),
  };
  return {
    cluster: cluster as unknown as Cluster,
    readMember: async ({ path }) => ({ text: texts[Number(path)], findings: [] }),
    analyzeNewFile: () => ({ isMember: true, findings: [] }),
    getFieldRole: () => 'other',
  };
}
