import { isDeepStrictEqual } from 'node:util';
import type { Project } from '../config/project.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import type { DiscoveredFile } from './discovery.ts';
import type { ParsedFile } from './file-parser.ts';

export interface FileDocument extends IndexedDocument {
  file: string;
}

/** The saved state of one file, or an unreadable directory. Immutable: a changed file gets a new entry. */
export interface IndexEntry extends Pick<ParsedFile, 'content' | 'fileVersion'> {
  file: string;
  project: Project;
  /** Holds `content.summary`, and keeps its identity while that is unchanged. Undefined if the file is unreadable. */
  document?: FileDocument;
  /** Equals `content.skipReason`. */
  skipReason?: string;
}

/** Returns `previous` if the file is unchanged. Otherwise each unchanged field of `content` keeps its identity. */
export function createIndexEntry(
  { file, project }: DiscoveredFile,
  { content, fileVersion }: ParsedFile,
  previous?: IndexEntry,
): IndexEntry {
  if (previous) {
    if (previous.fileVersion === fileVersion && isDeepStrictEqual(previous.content, content)) return previous;
    content = reuseEqualFields(content, previous.content);
  }
  const { summary, skipReason, unreadableReason } = content;
  let document = previous?.document;
  if (unreadableReason) document = undefined;
  else if (document?.summary !== summary) document = { file, path: project.toDisplayPath(file), summary };
  return { file, project, content, document, skipReason, fileVersion };
}

function reuseEqualFields<T extends object>(value: T, previous: T): T {
  const result = { ...value };
  for (const key of Object.keys(value) as (keyof T)[]) result[key] = reuseIfEqual(value[key], previous[key]);
  return result;
}
