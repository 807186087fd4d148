import picomatch from 'picomatch';

/** Tests a relative path with `/` separators. */
export type PathPredicate = (path: string) => boolean;

interface CompiledGlob {
  isNegated: boolean;
  regex: RegExp;
  /** The leading directories that contain no wildcard, with a trailing `/`; empty if there are none. */
  literalPrefix: string;
}

/**
 * An ordered list of globs in VS Code's syntax. As in `.gitignore`, a glob without `/` matches at any depth, a glob
 * that matches a directory matches its descendants, `!` negates a glob, and the last matching glob decides.
 */
export class GlobList {
  /** Last glob first. */
  private readonly globs: CompiledGlob[];

  constructor(globs: readonly string[]) {
    this.globs = globs.map(compileGlob).reverse();
  }

  /** Returns undefined if no glob matches `path`, and false if the last one that does is negated. */
  match(path: string): boolean | undefined {
    for (const { regex, isNegated } of this.globs) if (regex.test(path)) return !isNegated;
    return undefined;
  }

  /** Like `match`, for a list that selects files: without a positive glob, it starts from all files. */
  selects(path: string): boolean {
    return this.match(path) ?? this.globs.every(({ isNegated }) => isNegated);
  }

  /** Whether `directory` matches and no later negated glob can apply to a descendant. */
  matchesSubtree(directory: string): boolean {
    for (const glob of this.globs) {
      if (!glob.isNegated && glob.regex.test(directory)) return true;
      if (glob.isNegated && mayMatchWithin(glob, directory)) return false;
    }
    return false;
  }

  /** Whether `selects` is false for every descendant of `directory`. */
  rejectsSubtree(directory: string): boolean {
    for (const glob of this.globs) {
      if (glob.isNegated && glob.regex.test(directory)) return true;
      if (!glob.isNegated && mayMatchWithin(glob, directory)) return false;
    }
    return this.globs.some(({ isNegated }) => !isNegated);
  }
}

function mayMatchWithin({ literalPrefix }: CompiledGlob, directory: string): boolean {
  const prefix = `${directory}/`;
  return literalPrefix.startsWith(prefix) || prefix.startsWith(literalPrefix);
}

/**
 * Matches `files.associations` as VS Code does: in any letter case, against the file name or, if the glob contains
 * `/`, against the absolute path. A glob with `/` may also match the project-relative path.
 */
export function createAssociationMatcher(globs: readonly string[], root: string): PathPredicate {
  const compiledGlobs = globs.toReversed().map((glob) => {
    const isNegated = glob.startsWith('!');
    const pattern = glob.slice(Number(isNegated)).replaceAll('\\', '/');
    return { isNegated, regex: compilePatterns([pattern.includes('/') ? pattern : `**/${pattern}`], 'i') };
  });
  const prefix = root.replace(/\/?$/, '/');
  return (path) =>
    compiledGlobs.find(({ regex }) => regex.test(path) || regex.test(prefix + path))?.isNegated === false;
}

function compileGlob(glob: string): CompiledGlob {
  const isNegated = glob.length > 1 && glob.startsWith('!');
  const normalized = glob
    .slice(Number(isNegated))
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '')
    .replace(/^\.$/, '**');
  const pattern = normalized.includes('/') ? normalized.replace(/^\.?\/(?=.)/, '') : `**/${normalized}`;
  return {
    isNegated,
    regex: compilePatterns([pattern, `${pattern}/**`]),
    literalPrefix: /^(?:[^*?[{(|/]*\/)*/.exec(pattern)![0],
  };
}

function compilePatterns(patterns: string[], flags = ''): RegExp {
  const options = { dot: true, nonegate: true, keepQuotes: true, fastpaths: false, windows: false };
  const sources = patterns
    .flatMap(expandGlobstarGroups)
    .map((pattern) => picomatch.makeRe(toPicomatchSyntax(pattern), options).source);
  return new RegExp(sources.join('|'), `s${flags}`);
}

/** Expands the brace groups that contain `**`, because picomatch requires a directory for it there. */
function expandGlobstarGroups(pattern: string): string[] {
  const [, prefix, group, suffix] = /^(.*?)\{([^{}]*\*\*[^{}]*)\}(.*)$/s.exec(pattern) ?? [];
  if (group === undefined) return [pattern];
  return group.split(',').flatMap((alternative) => expandGlobstarGroups(prefix + alternative + suffix));
}

/**
 * In VS Code, `[!a]` is a negated class, `{a}` is a group, and parentheses, `+` and `|` are literal.
 * A parenthesized list with `|`, such as `@(a|b)`, is left to picomatch.
 */
function toPicomatchSyntax(pattern: string): string {
  return pattern
    .replace(/\{([^{},]*)\}/g, (group, content: string) => (/\w\.\.\w/.test(content) ? group : content))
    .replace(/\[[^\]]+\]|\+?\([^()]*\|[^()]*\)|[()+|]/g, (token) =>
      token.length === 1 ? `[${token}]` : token.replace(/^\[!(?=[^\]])/, '[^'),
    );
}
