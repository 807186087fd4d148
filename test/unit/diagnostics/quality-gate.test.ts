import { describe, expect, it } from 'vitest';
import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { DiagnosticCache } from '../../../server/src/diagnostics/diagnostic-cache.ts';
import { STRUCTURE_WEIGHTS } from '../../../server/src/diagnostics/structure/weights.ts';
import { MUTATION_OPERATORS } from '../../bench/mistakes/mutations.ts';
import { generateMutants } from '../../bench/mistakes/trial.ts';
import { generateCorpus } from './generated-corpus.ts';
import { Workspace } from './workspace.ts';

/** Over all of `workspaces`, whose 1,800 files are correct. */
const MAX_LISTED_FALSE_ALARM_COUNT = 3;
const MAX_HINT_COUNT = 36;
const MUTANT_COUNT = 40;
const MIN_TYPED_RECALL = 0.95;
/** The minimum share of each mutation's mutants that has a finding with high confidence. */
const MIN_LISTED_RECALLS: Record<string, number> = {
  'misspelt element': 0.95,
  'misspelt attribute': 0.95,
  'closed early': 0.8,
  'closed late': 0.9,
  'wrapper left out': 0.75,
  'missing element': 0.85,
  'missing attribute': 0.65,
  'repeated element': 0.85,
  'stray text': 0.9,
  'wrong namespace': 0.95,
  'foreign attribute': 0,
};

const workspaces = [1, 2, 3].map((seed) => new Workspace(generateCorpus(seed)));

function countFalseAlarms(weightChanges: Partial<typeof STRUCTURE_WEIGHTS> = {}): {
  listedCount: number;
  hintCount: number;
} {
  const cache = new DiagnosticCache({ weights: { ...STRUCTURE_WEIGHTS, ...weightChanges } });
  const findings = workspaces.flatMap((workspace) =>
    workspace.paths.flatMap((path) => computeFindings(workspace.createContext(path, undefined, { cache }))),
  );
  const listedCount = findings.filter(({ confidence }) => confidence === 'high').length;
  return { listedCount, hintCount: findings.length - listedCount };
}

describe('the quality gate on a generated corpus', () => {
  it('bounds the false alarms', () => {
    const { listedCount, hintCount } = countFalseAlarms();
    expect(listedCount).toBeLessThanOrEqual(MAX_LISTED_FALSE_ALARM_COUNT);
    expect(hintCount).toBeLessThanOrEqual(MAX_HINT_COUNT);
  });

  it.each([
    ['trusts every vocabulary', { vocabularyNovelty: 0 }],
    [
      'needs a tenth of the odds for a repeat',
      { 'repeated-element': STRUCTURE_WEIGHTS['repeated-element'] + Math.LN10 },
    ],
    [
      'needs a tenth of the odds for an extra child',
      { 'extra-element': STRUCTURE_WEIGHTS['extra-element'] + Math.LN10 },
    ],
  ])('rejects a model that %s', (_, weightChanges) => {
    const { listedCount, hintCount } = countFalseAlarms(weightChanges);
    expect(listedCount > MAX_LISTED_FALSE_ALARM_COUNT || hintCount > MAX_HINT_COUNT).toBe(true);
  });

  it.each(Object.entries(MUTATION_OPERATORS))('bounds the recall of "%s"', (mutation, operator) => {
    const results = Array.from(
      generateMutants(workspaces[0], operator, { count: MUTANT_COUNT, seed: 1 }),
      ({ edited }) => computeFindings(edited),
    );
    const computeRecall = (confidences: string[]): number =>
      results.filter((findings) => findings.some(({ confidence }) => confidences.includes(confidence))).length /
      MUTANT_COUNT;
    expect(computeRecall(['high', 'low'])).toBeGreaterThanOrEqual(MIN_TYPED_RECALL);
    expect(computeRecall(['high'])).toBeGreaterThanOrEqual(MIN_LISTED_RECALLS[mutation]);
  });
});
