import { join, relative } from 'node:path';
import { createAssociationMatcher, GlobList, type PathPredicate } from './globs.ts';
import type { Options } from './options.ts';
import { toPosixPath } from './paths.ts';

export interface EditorGlobs {
  /** The enabled globs of `files.exclude`. */
  hidden: string[];
  /** The globs that `files.associations` maps to an XML language. */
  associated: string[];
}

export interface FileFilterSpec {
  root: string;
  options: Pick<Options, 'include' | 'exclude'>;
  editorGlobs?: EditorGlobs;
  /** The directory that the globs of an option are relative to, if it is not `root`. */
  globBases?: { include?: string; exclude?: string };
}

/** Replaces `..` segments in globs and paths, because wildcards do not match `..`. */
const PARENT_SEGMENT = '\u0001';

/** Applies a project's globs to project-relative paths. */
export class FileFilter {
  readonly isAssociated: PathPredicate;
  private readonly include: GlobList;
  private readonly exclude: GlobList;
  private readonly hidden: GlobList;
  private readonly toIncludePath: (path: string) => string;
  private readonly toExcludePath: (path: string) => string;

  constructor({ root, options, editorGlobs, globBases }: FileFilterSpec) {
    this.include = new GlobList(options.include.map(encodeParentSegments));
    this.exclude = new GlobList(options.exclude.map(encodeParentSegments));
    this.hidden = new GlobList(editorGlobs?.hidden ?? []);
    this.isAssociated = createAssociationMatcher(editorGlobs?.associated ?? [], toPosixPath(root));
    this.toIncludePath = createPathRebaser(root, globBases?.include);
    this.toExcludePath = createPathRebaser(root, globBases?.exclude);
  }

  isIncluded(path: string): boolean {
    return this.include.selects(this.toIncludePath(path)) && !this.isExcluded(path);
  }

  /** Whether a positive `include` glob matches `path`. Such a file is a candidate whatever its extension. */
  isExplicitlyIncluded(path: string): boolean {
    return this.include.match(this.toIncludePath(path)) === true;
  }

  /** Whether `exclude` matches `path`. */
  isExcluded(path: string): boolean {
    return this.exclude.match(this.toExcludePath(path)) === true;
  }

  /** Whether `isIncluded` is false for `path` and all of its descendants. */
  isSubtreeExcluded(path: string): boolean {
    const [includePath, excludePath] = [this.toIncludePath(path), this.toExcludePath(path)];
    return (
      (isPrefixOfDescendants(excludePath) && this.exclude.matchesSubtree(excludePath)) ||
      (isPrefixOfDescendants(includePath) && this.include.rejectsSubtree(includePath))
    );
  }

  isHidden(path: string): boolean {
    return this.hidden.match(path) === true;
  }
}

function createPathRebaser(root: string, base = root): (path: string) => string {
  if (base === root) return (path) => path;
  return (path) => encodeParentSegments(toPosixPath(relative(base, join(root, path))));
}

/** False for the base of the globs and for its ancestors: `..` is not a prefix of `a.xml`. */
function isPrefixOfDescendants(rebasedPath: string): boolean {
  return rebasedPath !== '' && !rebasedPath.endsWith(PARENT_SEGMENT);
}

function encodeParentSegments(path: string): string {
  return path.replace(/(?<=^!?|[/\\])\.\.(?=$|[/\\])/g, PARENT_SEGMENT);
}
