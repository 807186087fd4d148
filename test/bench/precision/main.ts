/**
 * Prints how many of the findings that `xrep check` lists are labelled as right, by rule.
 * Usage: node test/bench/precision/main.ts DIRECTORY, where DIRECTORY is a split that fetch-workspaces.ts wrote.
 */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readTable } from '../../../scripts/fit/table.ts';
import { ROOT } from '../../../scripts/script.ts';

/** These rules are not statistical. */
const EXACT_RULES = ['syntax-error', 'unreadable-file'];

const directory = process.argv[2];
if (!directory) throw new Error('Expected a directory of workspaces as the first argument.');

const labels = new Map([
  ...readTable(join(ROOT, 'scripts/fit/structure-labels.tsv')).map(
    ({ set, rule, path, line, label }) => [`${set} ${rule} ${path}:${line}`, label] as const,
  ),
  ...readTable(join(ROOT, 'test/bench/values/labels.tsv')).map(
    ({ owner, rule, key, label }) => [`${owner} ${rule} ${key}`, label] as const,
  ),
]);

function listFindings(workspace: string): { rule: string; label: string | undefined }[] {
  const args = [join(ROOT, 'dist/cli.js'), 'check', join(directory, workspace, 'files'), '--format', 'json'];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity });
  return JSON.parse(stdout)
    .findings.filter(({ rule }) => !EXACT_RULES.includes(rule))
    .map(({ rule, path, line, keys }) => ({
      rule,
      label: labels.get(`${workspace} ${rule} ${path}:${line}`) ?? labels.get(`${workspace} ${rule} ${keys[0]}`),
    }));
}

function createRow(findings: ReturnType<typeof listFindings>): Record<string, number> {
  return {
    listed: findings.length,
    right: findings.filter(({ label }) => label !== undefined && label !== 'false-alarm').length,
    unlabelled: findings.filter(({ label }) => label === undefined).length,
  };
}

const findings = readdirSync(directory).flatMap(listFindings);
const rows = Array.from(
  Map.groupBy(findings, ({ rule }) => rule),
  ([rule, group]) => [rule, createRow(group)],
).sort();
console.table({ ...Object.fromEntries(rows), all: createRow(findings) });
