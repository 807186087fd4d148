import { basename, dirname, join, sep } from 'node:path';
import { isWithin, listAncestors } from '../config/paths.ts';
import type { Project } from '../config/project.ts';
import type { DirectoryEntry, FileSystem } from '../util/file-system.ts';
import { compareText } from '../xml/names.ts';
import { DeclarationProber } from './declaration-prober.ts';
import { classifyExtension, getExtension } from './file-types.ts';
import { IgnoreRules } from './ignore-rules.ts';
import { describeReadError } from './skip-reasons.ts';

const IGNORED_NAMES = new Set(['.git', '.hg', '.svn', 'node_modules']);

export interface DiscoveredFile {
  file: string;
  project: Project;
  /** If false, the file is indexed only if it starts with markup. */
  isKnownXml: boolean;
  /** Set if `file` is reached through a symbolic link. Equal for all paths of one file. */
  canonicalPath?: string;
  /** Set for an unreadable directory or a broken link. */
  unreadableReason?: string;
}

/** A directory that the search enters. */
interface SearchDirectory {
  path: string;
  /** The rules that apply to its entries. */
  ignoreRules: IgnoreRules;
  /** Whether it is reached through a symbolic link. Links to directories are not followed from there. */
  isLinked: boolean;
}

interface SearchState {
  files: DiscoveredFile[];
  /** `ignoreRules` is that of the parent until the directory is listed. */
  pendingDirectories: SearchDirectory[];
  prober: DeclarationProber;
}

/** Finds the XML files of one project. The initial search and later file events apply the same rules. */
export class FileDiscovery {
  private readonly project: Project;
  private readonly fileSystem: FileSystem;
  private readonly projectRoots: ReadonlySet<string>;
  private readonly maxProbeMissCount: number;
  private readonly searchRoot: string;
  private readonly realSearchRoot: string;
  /** Undefined for a directory that the search does not enter. Valid for one `findFiles` call. */
  private readonly directoryCache = new Map<string, SearchDirectory | undefined>();
  /** The `explicitPaths` that the ignore rules would have hidden. */
  private readonly forcedPaths = new Set<string>();

  constructor(project: Project, fileSystem: FileSystem, projectRoots: ReadonlySet<string>, maxProbeMissCount: number) {
    this.project = project;
    this.fileSystem = fileSystem;
    this.projectRoots = projectRoots;
    this.maxProbeMissCount = maxProbeMissCount;
    this.searchRoot = project.spec.searchDirectory ?? project.spec.root;
    this.realSearchRoot = fileSystem.getRealPath(this.searchRoot) ?? this.searchRoot;
  }

  /**
   * Returns the XML files at or below the absolute `paths`, which need not exist.
   * Yields the number found so far after each directory, so that the caller can pause.
   */
  *findFiles(paths: readonly string[]): Generator<number, DiscoveredFile[]> {
    const prober = new DeclarationProber(this.fileSystem, this.maxProbeMissCount);
    const state: SearchState = { files: [], pendingDirectories: [], prober };
    this.directoryCache.clear();
    for (const path of paths) {
      if (!isWithin(this.searchRoot, path)) this.visitPath(path, this.isForced(path), state);
      else state.pendingDirectories.push(this.createSearchRoot());
      yield* this.listPendingDirectories(state);
    }
    if (paths.some((path) => isWithin(this.searchRoot, path))) yield* this.visitExplicitPaths(state);
    return state.files;
  }

  /** Searches each explicit path in which no file was found again, without the ignore rules of its ancestors. */
  private *visitExplicitPaths(state: SearchState): Generator<number> {
    const explicitPaths = this.project.spec.explicitPaths?.filter((path) => path !== this.project.spec.root) ?? [];
    if (explicitPaths.length === 0) return;
    const foundPaths = new Set<string>();
    for (const { file } of state.files) {
      for (let path = file; !foundPaths.has(path); path = dirname(path)) foundPaths.add(path);
    }
    for (const path of explicitPaths) {
      if (foundPaths.has(path)) continue;
      this.forcedPaths.add(path);
      this.visitPath(path, true, state);
      yield* this.listPendingDirectories(state);
    }
  }

  private isForced(path: string): boolean {
    return this.forcedPaths.size > 0 && [path, ...listAncestors(path)].some((other) => this.forcedPaths.has(other));
  }

  private createSearchRoot(): SearchDirectory {
    let ignoreRules = IgnoreRules.loadInherited(this.fileSystem, this.project.spec.root);
    for (const ancestor of [...listAncestors(this.searchRoot)].reverse()) {
      if (this.project.contains(ancestor)) ignoreRules = ignoreRules.enterDirectory(ancestor);
    }
    return { path: this.searchRoot, ignoreRules, isLinked: false };
  }

  private visitPath(path: string, isForced: boolean, state: SearchState): void {
    const parent = isForced ? this.createForcedDirectory(dirname(path)) : this.resolveDirectory(dirname(path));
    const type = parent && this.fileSystem.getLinkStatus(path)?.type;
    if (type) this.visitEntry(parent, { name: basename(path), type }, state, isForced ? 'explicit' : 'event');
  }

  private createForcedDirectory(path: string): SearchDirectory {
    const isLinked = this.getCanonicalPath(path) !== path;
    return { path, ignoreRules: new IgnoreRules(this.fileSystem), isLinked };
  }

  /** Returns undefined if a search from the root would not enter `path`. */
  private resolveDirectory(path: string): SearchDirectory | undefined {
    if (this.directoryCache.has(path)) return this.directoryCache.get(path);
    let directory: SearchDirectory | undefined;
    if (path === this.searchRoot) directory = this.createSearchRoot();
    else if (isWithin(path, this.searchRoot)) {
      const parent = this.resolveDirectory(dirname(path));
      directory =
        parent && this.resolveSubdirectory(parent, path, this.fileSystem.getLinkStatus(path)?.type === 'symlink');
    }
    directory &&= { ...directory, ignoreRules: directory.ignoreRules.enterDirectory(path) };
    this.directoryCache.set(path, directory);
    return directory;
  }

  private resolveSubdirectory(
    parent: SearchDirectory,
    path: string,
    isLink: boolean,
    isForced = false,
  ): SearchDirectory | undefined {
    const relativePath = this.project.toRelativePath(path);
    if (this.projectRoots.has(path) || this.project.fileFilter.isSubtreeExcluded(relativePath)) return undefined;
    if (!isForced) {
      if (IGNORED_NAMES.has(basename(path)) || this.project.fileFilter.isHidden(relativePath)) return undefined;
      if (parent.ignoreRules.isIgnored(path, true)) return undefined;
      if (isLink && (parent.isLinked || !this.isExternalLink(path))) return undefined;
    }
    return { path, ignoreRules: parent.ignoreRules, isLinked: parent.isLinked || isLink };
  }

  private *listPendingDirectories(state: SearchState): Generator<number> {
    for (let pending; (pending = state.pendingDirectories.pop());) {
      const { path } = pending;
      let entries: DirectoryEntry[];
      try {
        entries = this.fileSystem.readDirectory(path).sort((left, right) => compareText(left.name, right.name));
      } catch (error) {
        state.files.push({
          file: path,
          project: this.project,
          isKnownXml: true,
          unreadableReason: describeReadError(error),
        });
        continue;
      }
      const ignoreRules = pending.ignoreRules.enterDirectory(path, (name) =>
        entries.some((entry) => entry.name === name),
      );
      const directory = { ...pending, ignoreRules };
      const stackSize = state.pendingDirectories.length;
      for (const entry of entries) this.visitEntry(directory, entry, state, 'listing');
      // Reversed, so that the subdirectories are popped in name order.
      for (const subdirectory of state.pendingDirectories.splice(stackSize).reverse())
        state.pendingDirectories.push(subdirectory);
      yield state.files.length;
    }
  }

  private visitEntry(
    parent: SearchDirectory,
    { name, type }: DirectoryEntry,
    state: SearchState,
    origin: 'listing' | 'event' | 'explicit',
  ): void {
    const file = parent.path.endsWith(sep) ? parent.path + name : parent.path + sep + name;
    const isLink = type === 'symlink';
    const targetType = isLink ? this.fileSystem.getStatus(file)?.type : type;
    if (targetType === 'other') return;
    if (targetType === 'directory') {
      const subdirectory = this.resolveSubdirectory(parent, file, isLink, origin === 'explicit');
      if (subdirectory) state.pendingDirectories.push(subdirectory);
      return;
    }

    const { project } = this;
    const { fileFilter } = project;
    const path = project.toRelativePath(file);
    let extensionClass = fileFilter.isAssociated(path) ? 'xml' : classifyExtension(getExtension(name));
    if (extensionClass !== 'xml' && fileFilter.isExplicitlyIncluded(path)) extensionClass = 'shared';
    if (extensionClass === 'other') return;
    if (extensionClass === 'unlisted' && origin === 'listing' && !state.prober.shouldProbe(parent.path, name)) return;
    if (!fileFilter.isIncluded(path) || fileFilter.isHidden(path) || parent.ignoreRules.isIgnored(file, false)) return;
    if (extensionClass === 'unlisted' && !state.prober.probeFile(parent.path, name, file)) return;

    const isKnownXml = extensionClass === 'xml';
    if (targetType) {
      const canonicalPath = isLink || parent.isLinked ? this.getCanonicalPath(file) : undefined;
      state.files.push({ file, project, isKnownXml, canonicalPath });
    } else if (isKnownXml) state.files.push({ file, project, isKnownXml, unreadableReason: 'a broken link' });
  }

  /** A directory inside the root is found under its own path, and a link to an ancestor of the root is a cycle. */
  private isExternalLink(link: string): boolean {
    const target = this.fileSystem.getRealPath(link);
    return target !== undefined && !isWithin(target, this.realSearchRoot) && !isWithin(this.realSearchRoot, target);
  }

  /** Resolves the symbolic links in `path`, except those in the search root's own path. */
  private getCanonicalPath(path: string): string {
    const realPath = this.fileSystem.getRealPath(path) ?? path;
    return isWithin(realPath, this.realSearchRoot)
      ? join(this.searchRoot, realPath.slice(this.realSearchRoot.length))
      : realPath;
  }
}
