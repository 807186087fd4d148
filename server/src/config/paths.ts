import { dirname, sep } from 'node:path';

/** Whether `path` is `directory` or one of its descendants. Both are absolute and normalized. */
export function isWithin(path: string, directory: string): boolean {
  return (
    path.startsWith(directory) &&
    (path.length === directory.length || path[directory.length] === sep || directory.endsWith(sep))
  );
}

/** Yields the parent directories of the absolute `path`, nearest first. */
export function* listAncestors(path: string): Generator<string> {
  for (let child = path, parent = dirname(path); parent !== child; child = parent, parent = dirname(parent))
    yield parent;
}

export function hasAncestorIn(path: string, directories: ReadonlySet<string>): boolean {
  return listAncestors(path).some((ancestor) => directories.has(ancestor));
}

export function toPosixPath(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}
