import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles, type FileContents } from './files.ts';

export const BOOK = '<book><title/><author/></book>';
/** `BOOK` with a misspelt element name. */
export const TYPO = '<book><titel/><author/></book>';

export function createIdenticalFiles(fileCount: number, text: string, directory = 'books'): Record<string, string> {
  return Object.fromEntries(Array.from({ length: fileCount }, (_, index) => [`${directory}/${index}.xml`, text]));
}

/** Ten copies of `BOOK`, in `books/`. */
export const BASE = createIdenticalFiles(10, BOOK);

/** Returns the path of a directory that is removed when the current test finishes. */
export function createTempDirectory(files: FileContents = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'xrep-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(root, files);
  return root;
}
