import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { decodeText } from '../../../server/src/indexing/decoding.ts';
import { Workspace } from '../../unit/diagnostics/workspace.ts';

/** Reads every file under `directory` as XML. Paths are relative to it. */
export function readWorkspace(directory: string): Workspace {
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(directory, path)).isFile(),
  );
  return new Workspace(
    new Map(paths.sort().map((path) => [path.replaceAll(sep, '/'), decodeText(readFileSync(join(directory, path)))])),
  );
}
