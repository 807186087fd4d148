import { isAbsolute, join, sep } from 'node:path';
import createIgnore, { type Ignore } from 'ignore';
import { listAncestors, toPosixPath } from '../config/paths.ts';
import type { FileSystem } from '../util/file-system.ts';

export const IGNORE_FILE_NAME = '.gitignore';
export const GIT_DIRECTORY_NAME = '.git';
export const EXCLUDE_FILE_PATH = join('info', 'exclude');

/** The patterns of one `.gitignore` or `info/exclude` file. */
interface PatternList {
  /** The length of the absolute path prefix that the patterns are relative to. */
  prefixLength: number;
  patterns: Ignore;
}

/** The git ignore rules that apply to the entries of one directory. Immutable. */
export class IgnoreRules {
  private readonly fileSystem: FileSystem;
  /** In descending order of precedence. */
  private readonly patternLists: readonly PatternList[];
  /** The repository's `core.ignorecase`. */
  private readonly ignoreCase: boolean;

  constructor(fileSystem: FileSystem, patternLists: readonly PatternList[] = [], ignoreCase = false) {
    this.fileSystem = fileSystem;
    this.patternLists = patternLists;
    this.ignoreCase = ignoreCase;
  }

  /** Returns the rules that `directory` inherits from its ancestors, up to the top of the enclosing repository. */
  static loadInherited(fileSystem: FileSystem, directory: string): IgnoreRules {
    const ancestors = [...listAncestors(directory)];
    const topIndex = ancestors.findIndex((ancestor) => fileSystem.getStatus(join(ancestor, GIT_DIRECTORY_NAME)));
    return ancestors
      .slice(0, topIndex + 1)
      .reduceRight((rules, ancestor) => rules.enterDirectory(ancestor), new IgnoreRules(fileSystem));
  }

  /** `path` is the absolute path of an entry of this directory. */
  isIgnored(path: string, isDirectory: boolean): boolean {
    for (const { prefixLength, patterns } of this.patternLists) {
      const { ignored, unignored } = patterns.test(toPatternPath(path, prefixLength, isDirectory));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /**
   * Returns the rules for the entries of the subdirectory `directory`. If it is ignored, it inherits no rules.
   * A caller that has listed `directory` passes `hasEntry`, which saves file system calls.
   */
  enterDirectory(directory: string, hasEntry: (name: string) => boolean = () => true): IgnoreRules {
    const gitDirectory = hasEntry(GIT_DIRECTORY_NAME) ? this.findGitDirectory(directory) : undefined;
    const inherited = gitDirectory ? this.enterRepository(directory, gitDirectory) : this.inheritInto(directory);
    return hasEntry(IGNORE_FILE_NAME)
      ? inherited.addPatternFile(directory, join(directory, IGNORE_FILE_NAME))
      : inherited;
  }

  private enterRepository(directory: string, gitDirectory: string): IgnoreRules {
    const ignoreCase = /^\s*ignorecase\s*=\s*true\b/im.test(this.readText(join(gitDirectory, 'config')));
    const rules = new IgnoreRules(this.fileSystem, [], ignoreCase);
    return rules.addPatternFile(directory, join(gitDirectory, EXCLUDE_FILE_PATH));
  }

  /**
   * `Ignore.test` ignores every descendant of an ignored directory. If a list of higher precedence has re-included
   * `directory`, each list that ignores it therefore gets a negated pattern for it.
   */
  private inheritInto(directory: string): IgnoreRules {
    const ignoresDirectory = ({ prefixLength, patterns }: PatternList): boolean =>
      patterns.ignores(toPatternPath(directory, prefixLength, true));
    if (!this.patternLists.some(ignoresDirectory)) return this;
    if (this.isIgnored(directory, true)) return new IgnoreRules(this.fileSystem, [], this.ignoreCase);
    const patternLists = this.patternLists.map((list) => {
      if (!ignoresDirectory(list)) return list;
      // `?` stands for each character that has a meaning in a pattern.
      const pattern = toPatternPath(directory, list.prefixLength, true).replace(/[*[\]\\]/g, '?');
      return { ...list, patterns: this.createPatterns().add(list.patterns).add(`!/${pattern}`) };
    });
    return new IgnoreRules(this.fileSystem, patternLists, this.ignoreCase);
  }

  private addPatternFile(directory: string, file: string): IgnoreRules {
    const text = this.readText(file);
    if (!/^[^#\r\n]/m.test(text)) return this;
    const prefixLength = directory.length + (directory.endsWith(sep) ? 0 : 1);
    const list = { prefixLength, patterns: this.createPatterns().add(text) };
    return new IgnoreRules(this.fileSystem, [list, ...this.patternLists], this.ignoreCase);
  }

  private createPatterns(): Ignore {
    return createIgnore({ ignoreCase: this.ignoreCase, allowRelativePaths: true });
  }

  /** Returns the directory of `info/exclude`. In a submodule or a linked worktree, `.git` is a file that names it. */
  private findGitDirectory(directory: string): string | undefined {
    const path = join(directory, GIT_DIRECTORY_NAME);
    const type = this.fileSystem.getStatus(path)?.type;
    if (type !== 'file') return type && path;
    const gitDirectory = resolvePath(directory, this.readText(path).replace(/^gitdir:/, ''));
    return resolvePath(gitDirectory, this.readText(join(gitDirectory, 'commondir')));
  }

  /** Like git, treats an unreadable file as empty. */
  private readText(file: string): string {
    try {
      return new TextDecoder().decode(this.fileSystem.readFile(file).bytes);
    } catch {
      return '';
    }
  }
}

function toPatternPath(path: string, prefixLength: number, isDirectory: boolean): string {
  return toPosixPath(path.slice(prefixLength)) + (isDirectory ? '/' : '');
}

function resolvePath(directory: string, line: string): string {
  const path = line.trim();
  return isAbsolute(path) ? path : join(directory, path);
}
