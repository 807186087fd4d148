import { InvalidArgumentError, Option, type Command } from 'commander';
import { DISTANCES, GRANULARITIES, OPTION_NAMES, SEVERITIES, validateConfig, type Config } from '../config/options.ts';
import { UsageError } from '../config/usage-error.ts';
import type { Severity } from '../diagnostics/types.ts';

/** The flags of `addProjectOptions`. The options are not validated yet. */
export type ProjectFlags = { root?: string } & { [Name in keyof Config]?: unknown };

/** The flags of `addProjectOptions` and `addFindingOptions`. */
export interface FindingFlags extends ProjectFlags {
  minSeverity: Severity;
}

/** Adds `--root` and the flags that select and cluster files. */
export function addProjectOptions(command: Command): Command {
  return command
    .option('--root <directory>', 'the project root; by default the nearest directory with .xrep.json, else with .git')
    .option('--include <glob>', 'read only matching files; repeatable', appendValue)
    .option('--exclude <glob>', 'do not read matching files and directories; repeatable', appendValue)
    .option('--max-file-size <megabytes>', 'the size limit of a file; 48 by default', parseNumber)
    .addOption(new Option('--distance <distance>', 'how structures are compared; paths by default').choices(DISTANCES))
    .addOption(
      new Option('--granularity <granularity>', 'kinds of document (the default), or their variants').choices(
        GRANULARITIES,
      ),
    )
    .option('--clusters <number>', 'a fixed number of clusters', parseNumber)
    .addHelpText('after', '\nOptions also come from .xrep.json in the project root. A flag takes precedence.');
}

/** Adds the flags that select findings. */
export function addFindingOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--min-severity <severity>', 'omit findings of a lower severity')
        .choices(SEVERITIES)
        .default('information'),
    )
    .option('--rules <rule=severity>', 'error, warning, information, hint or off; repeatable', addRuleSeverity);
}

/** The first of `formats` is the default. */
export function createFormatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'the output format').choices(formats).default(formats[0]);
}

/** Throws a `UsageError` if an option in `flags` is invalid. */
export function parseConfigFlags(flags: ProjectFlags): Config {
  const result = validateConfig(
    Object.fromEntries(OPTION_NAMES.filter((name) => name in flags).map((name) => [name, flags[name]])),
  );
  if ('config' in result) return result.config;
  throw new UsageError(result.message);
}

function appendValue(value: string, values: string[] = []): string[] {
  return [...values, value];
}

function addRuleSeverity(assignment: string, severities: Record<string, string> = {}): Record<string, string> {
  const [rule, severity] = assignment.split('=');
  if (severity === undefined) throw new InvalidArgumentError('Expected RULE=SEVERITY.');
  return { ...severities, [rule]: severity };
}

function parseNumber(text: string): number {
  if (Number.isNaN(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}
