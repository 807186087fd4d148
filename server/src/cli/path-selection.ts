import { join, relative, resolve } from 'node:path';
import { hasAncestorIn, isWithin, toPosixPath } from '../config/paths.ts';
import { findProjectRoot } from '../config/project-root.ts';
import { UsageError } from '../config/usage-error.ts';
import { describeFileError, type FileSystem } from '../util/file-system.ts';

/** The PATH arguments of a command, resolved against their project root. */
export class PathSelection {
  readonly root: string;
  /** Absolute, and within `root`. */
  readonly paths: string[];
  /** The base of JSON paths and flag globs: the only argument if that is a directory, else the working directory. */
  readonly baseDirectory: string;
  /** `baseDirectory` as the user wrote it. */
  private readonly baseArgument: string;
  private readonly fileSystem: FileSystem;
  private readonly pathSet: Set<string>;
  /** The real paths of those `paths` that pass through a symbolic link below `root`. */
  private readonly linkTargets: Set<string>;

  /** Without `pathArguments`, selects `rootArgument` or else the working directory. Throws a `UsageError`. */
  constructor(fileSystem: FileSystem, pathArguments: readonly string[], rootArgument: string | undefined) {
    if (rootArgument !== undefined) assertReadableDirectory(fileSystem, rootArgument);
    const paths = (pathArguments.length > 0 ? pathArguments : [rootArgument ?? '.']).map((path) => {
      if (!fileSystem.getLinkStatus(resolve(path))) assertReadableDirectory(fileSystem, path);
      return resolve(path);
    });
    this.fileSystem = fileSystem;
    this.root = rootArgument === undefined ? findProjectRoot(fileSystem, paths) : resolve(rootArgument);
    const realRoot = fileSystem.getRealPath(this.root) ?? this.root;
    this.paths = paths.map((path) => this.resolveInRoot(path, realRoot));
    this.pathSet = new Set(this.paths);
    this.linkTargets = new Set(
      this.paths.flatMap((path) => {
        const realPath = fileSystem.getRealPath(path);
        return realPath === undefined || realPath === join(realRoot, relative(this.root, path)) ? [] : realPath;
      }),
    );
    const isOneDirectory = pathArguments.length === 1 && fileSystem.getStatus(paths[0])?.type === 'directory';
    this.baseDirectory = isOneDirectory ? this.paths[0] : resolve();
    this.baseArgument = isOneDirectory ? pathArguments[0] : '.';
  }

  get isWholeProject(): boolean {
    return this.pathSet.has(this.root);
  }

  /** Whether the absolute path `file` is at or below one of `paths`, or is another path of such a file. */
  contains(file: string): boolean {
    if (this.isWholeProject || isWithinAny(file, this.pathSet)) return true;
    return this.linkTargets.size > 0 && isWithinAny(this.fileSystem.getRealPath(file) ?? file, this.linkTargets);
  }

  /** Returns the path of `file` relative to `baseDirectory`, with `/` separators. */
  toOutputPath(file: string): string {
    return toPosixPath(relative(this.baseDirectory, file)) || '.';
  }

  /** Converts a result of `toOutputPath` to a path that a terminal can open. */
  toTerminalPath(outputPath: string): string {
    return join(this.baseArgument, outputPath);
  }

  /** `path` and `root` can spell the same directory differently, if one of them passes through a symbolic link. */
  private resolveInRoot(path: string, realRoot: string): string {
    if (isWithin(path, this.root)) return path;
    const realPath = this.fileSystem.getRealPath(path) ?? path;
    if (isWithin(realPath, realRoot)) return join(this.root, relative(realRoot, realPath));
    throw new UsageError(`${path} is outside the project root ${this.root}`);
  }
}

/** Throws a `UsageError` that gives the cause. */
export function assertReadableDirectory(fileSystem: FileSystem, path: string): void {
  try {
    fileSystem.readDirectory(resolve(path));
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${describeFileError(error)}`);
  }
}

function isWithinAny(path: string, directories: ReadonlySet<string>): boolean {
  return directories.has(path) || hasAncestorIn(path, directories);
}
