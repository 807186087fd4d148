import { sep } from 'node:path';
import { RULES } from '../diagnostics/registry.ts';
import { SuppressionIndex } from '../diagnostics/suppressions.ts';
import type { Finding, RuleId, Severity } from '../diagnostics/types.ts';
import { FileFilter, type FileFilterSpec } from './file-filter.ts';
import { GlobList } from './globs.ts';
import type { Options } from './options.ts';
import { toPosixPath } from './paths.ts';

/** A project root and its merged options. Plain data, so that it can be sent to another thread. */
export interface ProjectSpec extends FileFilterSpec {
  /** The empty string represents the files outside every workspace folder. */
  root: string;
  /** The prefix of display paths in a multi-root workspace. */
  label: string;
  options: Options;
  /** Absolute paths that are read even if they are ignored. */
  explicitPaths?: string[];
  /** If set, only the files in this directory are read. */
  searchDirectory?: string;
}

export type ConfiguredFinding<F extends Finding = Finding> = F & { severity: Severity };

/** The rule options that apply to one file. The functions can be called unbound. */
export interface RuleConfiguration {
  /** The severity of the high-confidence findings of `rule`. */
  getSeverity: (rule: RuleId) => Severity | 'off';
  isRuleEnabled: (rule: RuleId) => boolean;
  isSuppressed: (rule: RuleId, key: string) => boolean;
}

/** Applies the options of one project root to its files. */
export class Project {
  readonly spec: ProjectSpec;
  readonly fileFilter: FileFilter;
  readonly suppressions: SuppressionIndex;
  private readonly pathPrefix: string;
  private readonly overrides: { files: GlobList; rules: Options['rules'] }[];

  constructor(spec: ProjectSpec) {
    const { root, options } = spec;
    this.spec = spec;
    this.fileFilter = new FileFilter(spec);
    this.suppressions = new SuppressionIndex(options.accepted);
    this.pathPrefix = root === '' || root.endsWith(sep) ? root : root + sep;
    this.overrides = options.overrides
      .filter(({ files }) => files.length > 0)
      .map(({ files, rules }) => ({ files: new GlobList(files), rules }));
  }

  contains(file: string): boolean {
    return file.startsWith(this.pathPrefix) || file === this.spec.root;
  }

  /** The result has `/` separators on every platform. */
  toRelativePath(file: string): string {
    return toPosixPath(file.slice(this.pathPrefix.length));
  }

  toAbsolutePath(path: string): string {
    return path === '' ? this.spec.root : this.pathPrefix + (sep === '/' ? path : path.replaceAll('/', sep));
  }

  /** The result is unique across all projects of the workspace. */
  toDisplayPath(file: string): string {
    return this.spec.label + this.toRelativePath(file);
  }

  /** Whether the options `include` and `exclude` select the project-relative `path`. */
  isIncluded(path: string): boolean {
    return this.fileFilter.isIncluded(path);
  }

  getRuleConfiguration(file: string): RuleConfiguration {
    const path = this.toRelativePath(file);
    let severities = this.spec.options.rules;
    for (const { files, rules } of this.overrides) if (files.selects(path)) severities = { ...severities, ...rules };
    const getSeverity: RuleConfiguration['getSeverity'] = (rule) => severities[rule] ?? RULES[rule].defaultSeverity;
    return {
      getSeverity,
      isRuleEnabled: (rule) => getSeverity(rule) !== 'off',
      isSuppressed: (rule, key) => this.suppressions.isSuppressed(path, rule, key),
    };
  }

  /**
   * Adds `severity` to each finding: the rule's for high confidence, `hint` for low confidence.
   * Drops a finding if its rule is off or all of its `keys` are suppressed.
   */
  applyRuleConfiguration<F extends Finding>(file: string, findings: readonly F[]): ConfiguredFinding<F>[] {
    if (findings.length === 0) return [];
    const { getSeverity, isSuppressed } = this.getRuleConfiguration(file);
    return findings.flatMap((finding) => {
      const severity = getSeverity(finding.rule);
      // No short circuit: every matching suppression must be recorded as used.
      const suppressedCount = finding.keys.filter((key) => isSuppressed(finding.rule, key)).length;
      if (severity === 'off' || (suppressedCount > 0 && suppressedCount === finding.keys.length)) return [];
      return [{ ...finding, severity: finding.confidence === 'low' ? 'hint' : severity }];
    });
  }
}

/** Returns the innermost project that contains `file`, so that nested roots index no file twice. */
export function findProject(projects: readonly Project[], file: string): Project | undefined {
  let innermost: Project | undefined;
  for (const project of projects) {
    if (project.contains(file) && project.spec.root.length >= (innermost?.spec.root.length ?? 0)) innermost = project;
  }
  return innermost;
}
