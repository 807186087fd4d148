/** Reads a corpus as a list of workspaces, each with its labelled lines. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTable } from './table.ts';

export type Label = 'mistake' | 'inconsistency' | 'false-alarm';

export interface LabelledLine {
  path: string;
  /** 1-based. */
  line: number;
  label: Label;
  /** A rule id, or a kind of mistake. Its first word selects among the violations on the line. */
  kind: string;
  /** Index of the label file. */
  source?: number;
}

export interface CorpusWorkspace {
  directory: string;
  repository: string;
  /**
   * A `whole` workspace or a `package` is as its owners left it, so its unlabelled violations are presumed intended.
   * In the others only the labelled lines are used: a `commit` precedes its owners' fix, and a `case` is synthetic.
   */
  origin: 'whole' | 'package' | 'commit' | 'value-commit' | 'case';
  lines: LabelledLine[];
}

/** @param aliases Maps a name to the repository that it belongs to, so that both are left out together. */
export function readCorpus(
  corpusDirectory: string,
  packageDirectory: string,
  labelFiles: readonly string[],
  aliases: ReadonlyMap<string, string>,
): CorpusWorkspace[] {
  const getRepository = (id: string): string => {
    const name = id.replace(/^(?:ws|v)-|-\d+$/g, '');
    return aliases.get(name) ?? name;
  };
  const labels = labelFiles.flatMap((file, source) => readTable(file).map((row) => ({ row, source })));
  const readWholeWorkspaces = (directory: string, origin: CorpusWorkspace['origin']): CorpusWorkspace[] =>
    readdirSync(directory)
      .filter((name) => /^(?:ws|package)-/.test(name))
      .map((name): CorpusWorkspace => ({
        directory: join(directory, name, 'files'),
        repository: getRepository(name),
        origin,
        lines: labels
          .filter(({ row }) => row.set === name)
          .map(({ row, source }) => ({
            path: row.path,
            line: Number(row.line),
            label: row.label as Label,
            kind: row.rule,
            source,
          })),
      }));
  const readCommits = (name: string, origin: CorpusWorkspace['origin']): CorpusWorkspace[] =>
    readTable(join(corpusDirectory, name, 'cases.tsv'))
      .filter(({ kind }) => origin === 'commit' || kind === 'conditional')
      .map(({ id, path, line, kind }) => ({
        directory: join(corpusDirectory, name, id),
        repository: getRepository(id),
        origin,
        lines: [{ path, line: Number(line), label: 'mistake', kind }],
      }));
  return [
    ...readWholeWorkspaces(corpusDirectory, 'whole'),
    ...readWholeWorkspaces(packageDirectory, 'package'),
    ...readCommits('mistakes', 'commit'),
    ...readCommits('value-mistakes', 'value-commit'),
    ...readCases(join(corpusDirectory, 'cases')),
  ];
}

function readCases(directory: string): CorpusWorkspace[] {
  return (existsSync(directory) ? readdirSync(directory) : []).map((name) => {
    const { expect } = JSON.parse(readFileSync(join(directory, name, 'expected.json'), 'utf8')) as {
      expect: { path: string; line: number }[];
    };
    const lines = expect.map(({ path, line }): LabelledLine => ({ path, line, label: 'mistake', kind: 'other' }));
    return { directory: join(directory, name, 'files'), repository: 'cases', origin: 'case', lines };
  });
}
