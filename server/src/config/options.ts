import * as v from 'valibot';
import { RULES } from '../diagnostics/registry.ts';

export const DISTANCES = ['paths', 'leaf-paths', 'tags'] as const;
export const GRANULARITIES = ['kind', 'variant'] as const;
/** In ascending order. */
export const SEVERITIES = ['hint', 'information', 'warning', 'error'] as const;
const RULE_IDS = Object.keys(RULES);

const globsSchema = v.array(v.pipe(v.string(), v.nonEmpty('a glob cannot be empty')));
const severitySchema = v.picklist([...SEVERITIES.toReversed(), 'off']);
const rulesSchema = v.strictObject(
  Object.fromEntries(RULE_IDS.map((id) => [id, defineOption(severitySchema, RULES[id].description)])),
);
const suppressionSchema = v.strictObject({
  path: defineOption(v.string(), 'The file, relative to this one. Without it, the entry covers the whole project.'),
  // Not validated against `RULE_IDS`, so that an entry for a removed rule does not invalidate the file.
  rule: v.string(),
  key: v.string(),
});

/** The schema of `.xrep.json`. Flags and editor settings use the same option names. */
export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  distance: defineOption(v.picklist(DISTANCES), 'How the difference between two structures is measured.'),
  granularity: defineOption(
    v.picklist(GRANULARITIES),
    'Whether clusters are kinds of document, or the variants inside them.',
  ),
  clusters: defineOption(
    v.nullable(v.pipe(v.number(), v.integer(), v.minValue(1))),
    'A fixed number of clusters; null finds it automatically.',
  ),
  include: defineOption(
    globsSchema,
    'Read only the files that match these globs, whatever their extension. A leading ! negates a glob.',
  ),
  exclude: defineOption(
    globsSchema,
    'Do not read the files and directories that match these globs. A leading ! negates a glob.',
  ),
  // V8 limits a string to 512 MB.
  maxFileSize: defineOption(
    v.pipe(v.number(), v.gtValue(0), v.maxValue(500)),
    'The size limit of a file, in megabytes.',
  ),
  rules: defineOption(rulesSchema, "Each rule's severity, or off."),
  overrides: defineOption(
    v.array(v.strictObject({ files: globsSchema, rules: rulesSchema })),
    'Severities for the files that match some globs. Later entries take precedence.',
  ),
  accepted: defineOption(
    v.array(suppressionSchema),
    'Findings that are not reported. "xrep accept" and the Accept quick fixes add entries.',
  ),
});

export type Config = Omit<v.InferOutput<typeof configSchema>, '$schema'>;
export type Options = Required<Config>;
export type { Suppression } from '../diagnostics/suppressions.ts';
export type ValidationResult = { config: Config } | { message: string; path: (string | number)[] };

const DEFAULT_OPTIONS: Options = {
  distance: 'paths',
  granularity: 'kind',
  clusters: null,
  include: [],
  exclude: [],
  // VS Code does not synchronize documents over 50 MB with extensions.
  maxFileSize: 48,
  rules: {},
  overrides: [],
  accepted: [],
};

export const OPTION_NAMES = Object.keys(DEFAULT_OPTIONS) as (keyof Options)[];

/** Later `layers` take precedence. `rules`, `overrides` and `accepted` are merged; other options are replaced. */
export function mergeOptions(...layers: Config[]): Options {
  return layers.reduce<Options>(
    (merged, layer) => ({
      ...merged,
      ...layer,
      rules: { ...merged.rules, ...layer.rules },
      overrides: [
        ...merged.overrides.map(({ files, rules }) => ({ files, rules: { ...rules, ...layer.rules } })),
        ...(layer.overrides ?? []),
      ],
      accepted: [...merged.accepted, ...(layer.accepted ?? [])],
    }),
    DEFAULT_OPTIONS,
  );
}

/** On failure, `path` locates the first invalid value. */
export function validateConfig(value: unknown): ValidationResult {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return { message: 'expected an object of options', path: [] };
  const result = v.safeParse(configSchema, value, { abortEarly: true });
  if (result.success) return { config: result.output };
  const [issue] = result.issues;
  const path = issue.path?.map(({ key }) => key as string | number) ?? [];
  return { message: describeIssue(issue, path), path };
}

function describeIssue(issue: v.BaseIssue<unknown>, path: (string | number)[]): string {
  const name = path.join('.');
  if (issue.expected === 'never') {
    if (path.at(-2) === 'rules') return `unknown rule "${path.at(-1)}"; the rules are ${RULE_IDS.join(', ')}`;
    return `unknown option "${name}"${path.length === 1 ? `; the options are ${OPTION_NAMES.join(', ')}` : ''}`;
  }
  if (issue.received === 'undefined') return `"${name}" is missing`;
  return `"${name}": ${issue.message.replace(/^Invalid \w+: Expected/, 'expected')}`;
}

function defineOption<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.OptionalSchema<v.GenericSchema<v.InferOutput<Schema>>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}
