import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SAMPLE } from '../script.ts';

let baseDirectory: string | undefined;

/** Creates an empty directory that is deleted on process exit. */
export function createScratchDirectory(): string {
  if (!baseDirectory) {
    const created = (baseDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'xrep-'))));
    process.on('exit', () => rmSync(created, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(baseDirectory, 'run-'));
}

/** Copies the sample workspace to a temporary directory and returns its path. */
export function copySample(): string {
  const directory = join(createScratchDirectory(), 'saltmarsh');
  cpSync(SAMPLE, directory, { recursive: true });
  return directory;
}
