import { basename, dirname, join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { requiresElements } from '../clustering/strategies.ts';
import { hasAncestorIn } from '../config/paths.ts';
import { findProject, type Project } from '../config/project.ts';
import type { FileSystem } from '../util/file-system.ts';
import type { CooperativeScheduler } from '../util/scheduler.ts';
import { decodeText, detectEncoding } from './decoding.ts';
import { DiscoveredFiles } from './discovered-files.ts';
import { FileDiscovery, type DiscoveredFile } from './discovery.ts';
import { createUnreadableFile, FileParser, type ParsedFile, type ParseResult } from './file-parser.ts';
import { HEAD_LENGTH } from './file-types.ts';
import { EXCLUDE_FILE_PATH, GIT_DIRECTORY_NAME, IGNORE_FILE_NAME } from './ignore-rules.ts';
import { createIndexEntry, type IndexEntry } from './index-entry.ts';
import { MemoryBudget } from './memory-budget.ts';
import { BYTES_PER_MEGABYTE, getDefaultIndexParameters, type IndexParameters } from './parameters.ts';
import { ParserPool, type ParserPoolOptions } from './parser-pool.ts';
import { getCountSkipReason, getMemorySkipReason } from './skip-reasons.ts';
import type { WorkspaceSetup } from './workspace-setup.ts';

const EXCLUDE_FILE_SUFFIX = sep + join(GIT_DIRECTORY_NAME, EXCLUDE_FILE_PATH);

export type IndexSetup = Pick<WorkspaceSetup, 'projects' | 'clustering'>;

export interface FileIndexOptions {
  fileSystem: FileSystem;
  parserPool?: ParserPoolOptions;
  parameters?: Partial<IndexParameters>;
}

export interface RefreshOptions {
  /** By default a file that is itself a changed path is always parsed, because two writes can share a version. */
  trustsVersions?: boolean;
}

/** The saved state of every XML file in the workspace. */
export class FileIndex {
  /** By absolute path. */
  readonly entries = new Map<string, IndexEntry>();
  private setup: IndexSetup;
  private readonly fileSystem: FileSystem;
  private readonly parserPoolOptions: ParserPoolOptions | undefined;
  private readonly parameters: IndexParameters;
  private readonly parser: FileParser;
  private readonly discoveredFiles: DiscoveredFiles;
  private readonly memoryBudget: MemoryBudget;
  /** The files that did not fit in `memoryBudget`, with a lower bound on the bytes that each needs. */
  private readonly rejectedFiles = new Map<string, number>();
  private discoveries: Map<Project, FileDiscovery>;

  constructor(setup: IndexSetup, options: FileIndexOptions) {
    this.setup = setup;
    this.fileSystem = options.fileSystem;
    this.parserPoolOptions = options.parserPool;
    this.parameters = { ...getDefaultIndexParameters(), ...options.parameters };
    this.parser = new FileParser(this.fileSystem, requiresElements(setup.clustering));
    this.discoveredFiles = new DiscoveredFiles(this.parameters.maxFileCount);
    this.memoryBudget = new MemoryBudget(this.parameters.maxIndexBytes);
    this.discoveries = this.createDiscoveries();
  }

  /** Switches to `setup` and returns true, unless it changes which files are read or how they are summarized. */
  reconfigure(setup: IndexSetup): boolean {
    if (!isDeepStrictEqual(getIndexingOptions(setup), getIndexingOptions(this.setup))) return false;
    const newProjects = new Map(this.setup.projects.map((project, index) => [project, setup.projects[index]]));
    this.setup = setup;
    this.discoveries = this.createDiscoveries();
    for (const discovered of this.discoveredFiles.byPath.values())
      discovered.project = newProjects.get(discovered.project)!;
    for (const [file, entry] of this.entries)
      this.entries.set(file, { ...entry, project: newProjects.get(entry.project)! });
    return true;
  }

  /** Returns the empty string if the file has become unreadable since it was indexed. */
  readText({ file, project }: IndexEntry): string {
    try {
      const { bytes } = this.fileSystem.readFile(file, project.spec.options.maxFileSize * BYTES_PER_MEGABYTE);
      return bytes ? decodeText(bytes) : '';
    } catch {
      return '';
    }
  }

  /** Returns the WHATWG name of the file's encoding, such as `UTF-8`, or undefined if the file is unreadable. */
  readEncoding({ file }: IndexEntry): string | undefined {
    try {
      return detectEncoding(this.fileSystem.readFileHead(file, HEAD_LENGTH));
    } catch {
      return undefined;
    }
  }

  /** Updates the entries at or below the absolute `changedPaths`, which need not exist. Returns whether any changed. */
  async refresh(
    changedPaths: ReadonlySet<string>,
    scheduler: CooperativeScheduler,
    { trustsVersions = false }: RefreshOptions = {},
  ): Promise<boolean> {
    const searchPaths = this.resolveSearchPaths(changedPaths);
    const candidates = await this.discoverFiles(searchPaths, scheduler);
    let hasChanged = false;
    for (const file of this.discoveredFiles.replaceFiles(searchPaths, candidates))
      hasChanged = this.removeEntry(file) || hasChanged;
    const modifiedFiles = trustsVersions ? new Set<string>() : changedPaths;
    hasChanged = (await this.parseFiles(candidates, modifiedFiles, scheduler)) || hasChanged;
    if (hasChanged) await this.retryRejectedFiles(scheduler);
    return hasChanged;
  }

  private createDiscoveries(): Map<Project, FileDiscovery> {
    const { projects } = this.setup;
    const roots = new Set(projects.map(({ spec }) => spec.root));
    return new Map(
      projects.map((project) => [
        project,
        new FileDiscovery(project, this.fileSystem, roots, this.parameters.maxProbeMissCount),
      ]),
    );
  }

  /** Returns the outermost changed paths that are in a project, and the project roots below any changed path. */
  private resolveSearchPaths(changedPaths: ReadonlySet<string>): Set<string> {
    const { projects } = this.setup;
    const paths = new Set(changedPaths.values().map(getAffectedPath));
    return new Set([
      ...projects.map(({ spec }) => spec.root).filter((root) => hasAncestorIn(root, paths)),
      ...paths.values().filter((path) => findProject(projects, path) && !hasAncestorIn(path, paths)),
    ]);
  }

  private async discoverFiles(
    searchPaths: ReadonlySet<string>,
    scheduler: CooperativeScheduler,
  ): Promise<Map<string, DiscoveredFile>> {
    const files = new Map<string, DiscoveredFile>();
    for (const [project, paths] of Map.groupBy(searchPaths, (path) => findProject(this.setup.projects, path)!)) {
      const search = this.discoveries.get(project)!.findFiles(paths);
      let step = search.next();
      for (; !step.done; step = search.next()) {
        if (scheduler.shouldYield) await scheduler.yieldToEventLoop('finding', files.size + step.value, 0);
      }
      for (const discovered of step.value) files.set(discovered.file, discovered);
    }
    return files;
  }

  /** Returns whether any entry changed. `modifiedFiles` are parsed even if their version is unchanged. */
  private async parseFiles(
    candidates: ReadonlyMap<string, DiscoveredFile>,
    modifiedFiles: ReadonlySet<string>,
    scheduler: CooperativeScheduler,
  ): Promise<boolean> {
    const pool = new ParserPool(this.parser, () => this.memoryBudget.getMaxNameCount(), this.parserPoolOptions);
    let doneCount = 0;
    let hasChanged = false;
    const storeResult = (discovered: DiscoveredFile, result: ParseResult): void => {
      hasChanged =
        (result === 'not-xml' ? this.removeEntry(discovered.file) : this.updateEntry(discovered, result)) || hasChanged;
      doneCount++;
    };
    try {
      for (const [file, discovered] of candidates) {
        const { isKnownXml, project } = discovered;
        const omittedResult = this.getResultWithoutReading(discovered);
        if (omittedResult) storeResult(discovered, omittedResult);
        else if (!modifiedFiles.has(file) && this.isUnchanged(file)) doneCount++;
        else {
          const result = pool.submitFile({ file, maxFileSize: project.spec.options.maxFileSize, isKnownXml });
          if (result) storeResult(discovered, result);
        }
        if (scheduler.shouldYield) await scheduler.yieldToEventLoop('reading', doneCount, candidates.size);
      }
      for await (const [file, result] of pool.drainQueue()) {
        storeResult(candidates.get(file)!, result);
        if (scheduler.shouldYield) await scheduler.yieldToEventLoop('reading', doneCount, candidates.size);
      }
    } finally {
      pool.terminateWorkers();
    }
    return hasChanged;
  }

  /** Parses the rejected files that fit in the memory which other files have released. */
  private async retryRejectedFiles(scheduler: CooperativeScheduler): Promise<void> {
    const candidates = new Map<string, DiscoveredFile>();
    let { availableBytes } = this.memoryBudget;
    for (const [file, requiredBytes] of this.rejectedFiles) {
      if (requiredBytes > availableBytes) continue;
      availableBytes -= requiredBytes;
      candidates.set(file, this.discoveredFiles.byPath.get(file)!);
    }
    await this.parseFiles(candidates, new Set(candidates.keys()), scheduler);
  }

  private getResultWithoutReading({ file, unreadableReason }: DiscoveredFile): ParseResult | undefined {
    const omission = this.discoveredFiles.getOmission(file);
    if (omission === 'alias') return 'not-xml';
    const reason = omission ? getCountSkipReason(this.parameters.maxFileCount) : unreadableReason;
    return reason === undefined ? undefined : createUnreadableFile(reason);
  }

  private isUnchanged(file: string): boolean {
    const version = this.entries.get(file)?.fileVersion;
    return version !== undefined && version === this.fileSystem.getStatus(file)?.version;
  }

  /** Returns whether the entry changed. */
  private updateEntry(discovered: DiscoveredFile, parsedFile: ParsedFile): boolean {
    const { file } = discovered;
    const previous = this.entries.get(file);
    let entry = createIndexEntry(discovered, parsedFile, previous);
    if (entry === previous) return false;
    this.releaseMemory(file);
    let requiredBytes = 0;
    if (parsedFile.hasTooManyNames) requiredBytes = this.memoryBudget.availableBytes + 1;
    else if (entry.document) requiredBytes = this.memoryBudget.reserveFile(file, entry.content);
    if (requiredBytes > 0) {
      this.rejectedFiles.set(file, requiredBytes);
      this.parser.releaseInternedNames();
      const reason = getMemorySkipReason(this.memoryBudget.maxBytes);
      entry = createIndexEntry(discovered, createUnreadableFile(reason, parsedFile.fileVersion), previous);
    }
    this.entries.set(file, entry);
    return entry !== previous;
  }

  /** Returns whether `file` had an entry. */
  private removeEntry(file: string): boolean {
    this.releaseMemory(file);
    return this.entries.delete(file);
  }

  private releaseMemory(file: string): void {
    this.memoryBudget.releaseFile(file);
    this.rejectedFiles.delete(file);
  }
}

function getIndexingOptions({ projects, clustering }: IndexSetup): unknown {
  const projectOptions = projects.map(({ spec: { options, ...location } }) => [
    location,
    options.include,
    options.exclude,
    options.maxFileSize,
  ]);
  return [requiresElements(clustering), projectOptions];
}

/** A change to an ignore file affects the whole directory that its patterns apply to. */
function getAffectedPath(path: string): string {
  if (basename(path) === IGNORE_FILE_NAME) return dirname(path);
  return path.endsWith(EXCLUDE_FILE_SUFFIX) ? path.slice(0, -EXCLUDE_FILE_SUFFIX.length) : path;
}
