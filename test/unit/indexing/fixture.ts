import { join } from 'node:path';
import { FileIndex } from '../../../server/src/indexing/file-index.ts';
import type { IndexParameters } from '../../../server/src/indexing/parameters.ts';
import { createWorkspaceSetup, type ProjectRequest } from '../../../server/src/indexing/workspace-setup.ts';
import type { FileSystem } from '../../../server/src/util/file-system.ts';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { BOOK } from '../../support/temp-directory.ts';

/** Indexes one project. The returned functions take and return project-relative paths. */
export async function createIndex(
  fileSystem: FileSystem,
  request: ProjectRequest,
  parameters: Partial<IndexParameters> = {},
) {
  const index = new FileIndex(createWorkspaceSetup([request], fileSystem), { fileSystem, parameters });
  const refreshPaths = (...paths: string[]) =>
    index.refresh(new Set(paths.map((path) => join(request.root, path))), new CooperativeScheduler());
  /** Returns `path` or `path: skipReason` for each entry, sorted. */
  const listEntries = () =>
    [...index.entries.values()]
      .map(({ file, project, skipReason }) => project.toRelativePath(file) + (skipReason ? `: ${skipReason}` : ''))
      .sort();
  const getEntry = (path: string) => index.entries.get(join(request.root, path))!;
  await refreshPaths('');
  return { refreshPaths, listEntries, getEntry };
}

export function createBooks(...paths: string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, BOOK]));
}
