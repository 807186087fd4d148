import { dirname, join } from 'node:path';
import type { FileSystem } from '../util/file-system.ts';
import { CONFIG_FILE_NAME } from './config-parser.ts';
import { isWithin, listAncestors } from './paths.ts';

/**
 * Returns the nearest directory at or above all absolute `paths` that holds `.xrep.json`, else the nearest that holds
 * `.git`, else their common directory.
 */
export function findProjectRoot(fileSystem: FileSystem, paths: readonly string[]): string {
  const start = fileSystem.getStatus(paths[0])?.type === 'directory' ? paths[0] : dirname(paths[0]);
  const candidates = [start, ...listAncestors(start)].filter((directory) =>
    paths.every((path) => isWithin(path, directory)),
  );
  const findDirectoryWith = (name: string): string | undefined =>
    candidates.find((directory) => fileSystem.getLinkStatus(join(directory, name)));
  // Paths on different Windows drives have no common directory.
  return findDirectoryWith(CONFIG_FILE_NAME) ?? findDirectoryWith('.git') ?? candidates.at(0) ?? start;
}
