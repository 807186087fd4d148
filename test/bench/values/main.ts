/**
 * Fits the weights of the value rules, and prints their precision and recall, also with each repository left out.
 * Usage: node test/bench/values/main.ts CORPUS PACKAGES [--write] [--unlabelled]
 */
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import {
  fitLeavingOneOut,
  fitWeights,
  type FitOptions,
  type Sample,
} from '../../../scripts/fit/logistic-regression.ts';
import { readTable } from '../../../scripts/fit/table.ts';
import { MIN_HIGH_CONFIDENCE_SCORE, type Weights } from '../../../server/src/diagnostics/score.ts';
import { VALUE_RULE_PARAMETERS } from '../../../server/src/diagnostics/values/parameters.ts';
import { scoreCandidate } from '../../../server/src/diagnostics/values/value-rule.ts';
import { createGeneratedMistakes } from '../../unit/values/generated-mistakes.ts';
import { findCandidates, readFiles, VALUE_RULES, type Candidate } from './candidates.ts';

interface CorpusCandidate extends Candidate {
  /** The owner of the file's repository, so that related repositories are left out together. */
  owner: string;
  workspace: string;
  /** Whether it is the mistake that the owners of its workspace fixed next. */
  isFixed: boolean;
}

const WEIGHTS_FILE = join(import.meta.dirname, '../../../server/src/diagnostics/values/weights.ts');
const REGULARIZATION = 0.3;
const FIXED_MISTAKE_WEIGHT = 10;
const GENERATED_MISTAKE_WEIGHT = 10;
const GENERATED_FILE_COUNTS = [30, 100];
/** An owner with more labels than this has each of them weighted less. */
const TYPICAL_LABEL_COUNT = 30;
const MAX_LABEL_WEIGHT = 1.5;
/** A candidate that is at most a hint says little about those that can be listed. */
const INCONCLUSIVE_WEIGHT = 0.25;
const POSITIVE_FEATURES =
  `case separator transposition insertion plural substitution truncation suffix distant closedness
  candidateRatio soleException caseCount identifierName keyName nearlyValid repairable knownValue containsValid invisible
  comparisonCount equalRecords documentId resolvedCount fragment namedTarget`.split(/\s+/);
const NEGATIVE_FEATURES = `ambiguous shortWord otherInitial valueDocumentCount repeated uniqueValues pooled phrase
  exceptionCount expression usualInName duplicateCount reference otherParent otherNames otherIdentifier otherFile
  otherDirectory otherUnresolvedCount variable numeric definedElsewhere nonKeyTarget definition
  testData relatedDefinition qualified extraWord notSibling interleaved repeatsInDocuments exceptionCopies fewResolved`.split(
  /\s+/,
);

const { values: flags, positionals } = parseArgs({
  options: { write: { type: 'boolean' }, unlabelled: { type: 'boolean' } },
  allowPositionals: true,
});
const [corpus, packageDirectory] = positionals;
if (!packageDirectory) throw new Error('Expected two arguments: the corpus directory, and the training packages.');

const labels = new Map(
  readTable(join(import.meta.dirname, 'labels.tsv')).map((row) => [getLabelKey(row), row.label === 'right']),
);
const cases = readTable(join(corpus, 'value-mistakes/cases.tsv')).filter(({ kind }) => kind !== 'conditional');
const workspaces = readdirSync(corpus).filter((name) => name.startsWith('ws-'));
const packages = readdirSync(packageDirectory);
const candidates = [
  ...workspaces.flatMap(readWorkspaceCandidates),
  ...packages.flatMap(readPackageCandidates),
  ...cases.flatMap(readCaseCandidates),
];
const models = new Map(VALUE_RULES.map(({ id }) => [id, fitRule(id)]));

printFigures('Fitted to all repositories', ({ rule }) => models.get(rule)!.weights);
printFigures('Each repository left out', ({ rule, owner }) => {
  const { weights, weightsByOwner } = models.get(rule)!;
  return weightsByOwner.get(owner) ?? weights;
});
if (flags.write) await writeWeights();

function getLabelKey({ owner, rule, key }: Partial<CorpusCandidate>): string {
  return `${owner}\t${rule}\t${key}`;
}

function readWorkspaceCandidates(workspace: string): CorpusCandidate[] {
  const owners = new Map(
    readTable(join(corpus, workspace, 'labels.tsv')).map(({ file, repo }) => [file, repo.split('/')[0]]),
  );
  return readCandidates(corpus, workspace, (path) => owners.get(path)!);
}

function readPackageCandidates(workspace: string): CorpusCandidate[] {
  return readCandidates(packageDirectory, workspace, () => workspace);
}

function readCandidates(directory: string, workspace: string, getOwner: (path: string) => string): CorpusCandidate[] {
  const found = findCandidates(readFiles(join(directory, workspace, 'files')));
  return found.map((candidate) => ({ ...candidate, owner: getOwner(candidate.path), workspace, isFixed: false }));
}

function readCaseCandidates({
  id,
  repo,
  path,
  line,
  other_line: otherLine,
}: Record<string, string>): CorpusCandidate[] {
  const fixedLines = [line, otherLine].filter(Boolean).map(Number);
  const isNearFix = (candidateLine: number): boolean =>
    fixedLines.some((fixed) => Math.abs(fixed - candidateLine) <= 1);
  return findCandidates(readFiles(join(corpus, 'value-mistakes', id))).map((candidate) => ({
    ...candidate,
    owner: repo.split('/')[0],
    workspace: id,
    isFixed: candidate.path === path && candidate.lines.some(isNearFix),
  }));
}

function fitRule(rule: string): { weights: Weights; weightsByOwner: Map<string, Weights> } {
  const ruleCandidates = candidates.filter((candidate) => candidate.rule === rule);
  const labelled = Map.groupBy(
    ruleCandidates.filter((candidate) => !candidate.isFixed && labels.has(getLabelKey(candidate))),
    getLabelKey,
  );
  const labelledByOwner = Map.groupBy(
    labelled.values().map(([first]) => first),
    ({ owner }) => owner,
  );
  const samples: Sample[] = [
    ...labelledByOwner.values().flatMap((group) =>
      group.map((candidate) => ({
        repository: candidate.owner,
        features: candidate.features,
        isMistake: labels.get(getLabelKey(candidate))!,
        weight:
          Math.min(MAX_LABEL_WEIGHT, Math.sqrt(TYPICAL_LABEL_COUNT / group.length)) *
          (candidate.isInconclusive ? INCONCLUSIVE_WEIGHT : 1),
      })),
    ),
    ...ruleCandidates
      .filter(({ isFixed }) => isFixed)
      .map(({ owner, features }) => ({ repository: owner, features, isMistake: true, weight: FIXED_MISTAKE_WEIGHT })),
    ...GENERATED_FILE_COUNTS.flatMap(createGeneratedMistakes)
      .filter((mistake) => mistake.rule === rule)
      .map(({ files, path, value }) => ({
        repository: '',
        features: findCandidates(files).find(
          (found) => found.rule === rule && found.path === path && found.text === value,
        )!.features,
        isMistake: true,
        weight: GENERATED_MISTAKE_WEIGHT,
      })),
  ];
  const usedFeatures = new Set(ruleCandidates.flatMap(({ features }) => Object.keys(features)));
  const getSign = (feature: string): number =>
    Number(POSITIVE_FEATURES.includes(feature)) - Number(NEGATIVE_FEATURES.includes(feature));
  const signs = Object.fromEntries([...usedFeatures].sort().map((feature) => [feature, getSign(feature)]));
  const options: FitOptions = { regularization: REGULARIZATION, signs };
  return { weights: fitWeights(samples, options), weightsByOwner: fitLeavingOneOut(samples, options) };
}

function printFigures(title: string, getWeights: (candidate: CorpusCandidate) => Weights): void {
  const scored = candidates.map((candidate) => ({
    ...candidate,
    score: scoreCandidate(candidate, getWeights(candidate)),
  }));
  const countFixed = (selected: typeof scored, minScore: number): number =>
    new Set(selected.filter(({ isFixed, score }) => isFixed && score >= minScore).map(({ workspace }) => workspace))
      .size;
  const createRow = (selected: typeof scored, sets = workspaces): Record<string, number> => {
    const listed = selected.filter(
      ({ workspace, score }) => sets.includes(workspace) && score >= MIN_HIGH_CONFIDENCE_SCORE,
    );
    // Of several findings on one value, only the best is listed.
    const findings = listed
      .toSorted((a, b) => a.score - b.score)
      .flatMap((candidate) =>
        candidate.lines.map(
          (line) => [[candidate.workspace, candidate.path, line, candidate.key].join(), candidate] as const,
        ),
      );
    const findingLabels = Array.from(new Map(findings).values(), (candidate) => labels.get(getLabelKey(candidate)));
    return {
      listed: findingLabels.length,
      right: findingLabels.filter((label) => label === true).length,
      unlabelled: findingLabels.filter((label) => label === undefined).length,
      'fixed, listed': countFixed(selected, MIN_HIGH_CONFIDENCE_SCORE),
      'fixed, with hints': countFixed(selected, VALUE_RULE_PARAMETERS.minScore),
    };
  };
  console.log(`${title}: ${workspaces.length} workspaces, and ${cases.length} mistakes that were fixed later`);
  console.table({
    ...Object.fromEntries(VALUE_RULES.map(({ id }) => [id, createRow(scored.filter(({ rule }) => rule === id))])),
    all: createRow(scored),
    'all, on the packages': createRow(scored, packages),
  });
  for (const candidate of flags.unlabelled ? scored : []) {
    const isListed =
      [...workspaces, ...packages].includes(candidate.workspace) && candidate.score >= MIN_HIGH_CONFIDENCE_SCORE;
    if (!isListed || labels.has(getLabelKey(candidate))) continue;
    console.log(
      `${getLabelKey(candidate)}\t${candidate.workspace}/files/${candidate.path}:${candidate.lines[0]}\t${candidate.getMessage()}`,
    );
  }
}

async function writeWeights(): Promise<void> {
  const weights = Object.fromEntries(models.entries().map(([rule, model]) => [rule, model.weights]));
  const source = `/** Logistic weights of the value rules, written by test/bench/values/main.ts. */
    export const VALUE_WEIGHTS = ${JSON.stringify(weights)};`;
  writeFileSync(WEIGHTS_FILE, await format(source, { ...(await resolveConfig(WEIGHTS_FILE)), filepath: WEIGHTS_FILE }));
}
