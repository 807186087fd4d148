import { hasAncestorIn } from '../config/paths.ts';
import { compareText } from '../xml/names.ts';
import type { DiscoveredFile } from './discovery.ts';

/** Why a discovered file is not parsed: it is another path of an indexed file, or it is past the file count limit. */
export type Omission = 'alias' | 'overflow';

/** The files that discovery has found. Omissions are decided in path order, independently of the order of events. */
export class DiscoveredFiles {
  readonly byPath = new Map<string, DiscoveredFile>();
  private readonly linkedFiles = new Map<string, DiscoveredFile>();
  private readonly maxFileCount: number;
  private omissions = new Map<string, Omission>();

  constructor(maxFileCount: number) {
    this.maxFileCount = maxFileCount;
  }

  getOmission(file: string): Omission | undefined {
    return this.omissions.get(file);
  }

  /**
   * Replaces the files at or below `searchPaths` with `foundFiles`, and returns the paths of the files that are gone.
   * Adds to `foundFiles` every other file that needs an update: its omission has changed, or it links to a found file.
   */
  replaceFiles(searchPaths: ReadonlySet<string>, foundFiles: Map<string, DiscoveredFile>): string[] {
    const removedFiles = this.listFilesWithin(searchPaths).filter((file) => !foundFiles.has(file));
    for (const file of removedFiles) {
      this.byPath.delete(file);
      this.linkedFiles.delete(file);
    }
    for (const [file, discovered] of foundFiles) {
      this.byPath.set(file, discovered);
      if (discovered.canonicalPath === undefined) this.linkedFiles.delete(file);
      else this.linkedFiles.set(file, discovered);
    }
    if (foundFiles.size > 0 || removedFiles.length > 0) this.updateOmissions(foundFiles);
    return removedFiles;
  }

  private listFilesWithin(searchPaths: ReadonlySet<string>): string[] {
    // The usual event names known files, which have no descendants.
    if (searchPaths.isSubsetOf(this.byPath)) return [...searchPaths];
    return [...this.byPath.keys().filter((file) => searchPaths.has(file) || hasAncestorIn(file, searchPaths))];
  }

  private updateOmissions(foundFiles: Map<string, DiscoveredFile>): void {
    const omissions = new Map<string, Omission>();
    const linkedFiles = [...this.linkedFiles.values()].sort((left, right) => compareText(left.file, right.file));
    for (const [canonicalPath, links] of Map.groupBy(linkedFiles, (link) => link.canonicalPath!)) {
      const aliases = this.byPath.has(canonicalPath) ? links : links.slice(1);
      for (const { file } of aliases) omissions.set(file, 'alias');
      if (links.some(({ file }) => foundFiles.has(file))) foundFiles.set(links[0].file, links[0]);
    }
    if (this.byPath.size - omissions.size > this.maxFileCount) {
      const files = [...this.byPath.keys().filter((file) => !omissions.has(file))].sort(compareText);
      for (const file of files.slice(this.maxFileCount)) omissions.set(file, 'overflow');
    }
    for (const file of [...this.omissions.keys(), ...omissions.keys()]) {
      const discovered = this.byPath.get(file);
      if (discovered && this.omissions.get(file) !== omissions.get(file)) foundFiles.set(file, discovered);
    }
    this.omissions = omissions;
  }
}
