/** Turns the violations in a corpus workspace into weighted samples. */
import { DiagnosticCache } from '../../server/src/diagnostics/diagnostic-cache.ts';
import { findOccurrences, type ScoredOccurrence } from '../../server/src/diagnostics/structure/find-occurrences.ts';
import type { DocumentContext } from '../../server/src/diagnostics/types.ts';
import { createLineIndex } from '../../server/src/util/positions.ts';
import { MUTATION_OPERATORS } from '../../test/bench/mistakes/mutations.ts';
import { generateMutants } from '../../test/bench/mistakes/trial.ts';
import type { Workspace } from '../../test/unit/diagnostics/workspace.ts';
import type { Sample } from './logistic-regression.ts';
import type { CorpusWorkspace, LabelledLine } from './structure-corpus.ts';

/** The weight of one sample of each sort. The ratios set the prior, and so the precision at a given score. */
const SAMPLE_WEIGHTS = {
  mistake: 60,
  inconsistency: 3,
  'false-alarm': 30,
  /** A mistake that its owners fixed. */
  commit: 200,
  /** The total for all expected lines of a synthetic case. */
  case: 15,
  /** A mistake in a value, which a structural rule finds only through a discriminator. */
  'value-commit': 200,
  mutant: 1.5,
  /** Divided by the workspace's file count, so that all workspaces have equal influence. */
  unlabelled: 1800,
};
/** Factors for a package. Its labels cover fewer findings than those of the corpus. */
const PACKAGE_FACTORS = { labelled: 0.5, unlabelled: 0.3 };
const MUTANTS_PER_OPERATOR = 10;
/** The first word of a rule id, by the first word of a mutation or a kind of mistake where the two differ. */
const RULE_WORDS: Record<string, string> = {
  closed: 'misplaced',
  wrapper: 'misplaced',
  foreign: 'unexpected',
  duplicate: 'repeated',
};

/** With no weights every violation scores 0.5, so all are returned. */
function createUnweightedCache(): DiagnosticCache {
  return new DiagnosticCache({ weights: { bias: 0 } });
}

export function collectSamples(entry: CorpusWorkspace, workspace: Workspace): Sample[] {
  const { repository, origin, lines } = entry;
  const cache = createUnweightedCache();
  const linesByPath = Map.groupBy(lines, ({ path }) => path);
  const labelled: { occurrence: ScoredOccurrence; line: LabelledLine; weight: number }[] = [];
  const samples: Sample[] = [];
  const isWhole = origin === 'whole' || origin === 'package';
  const factors = origin === 'package' ? PACKAGE_FACTORS : { labelled: 1, unlabelled: 1 };
  for (const path of isWhole ? workspace.files.keys() : linesByPath.keys()) {
    const occurrencesByLine = groupByLine(workspace.createContext(path, undefined, { cache }));
    for (const line of linesByPath.get(path) ?? []) {
      const occurrences = occurrencesByLine.get(line.line) ?? [];
      occurrencesByLine.delete(line.line);
      const matching = line.label === 'false-alarm' ? [] : selectByKind(occurrences, line.kind);
      const selected = matching.length > 0 ? matching : occurrences;
      const weight =
        origin === 'case'
          ? SAMPLE_WEIGHTS.case / lines.length
          : factors.labelled * SAMPLE_WEIGHTS[isWhole ? line.label : origin];
      for (const occurrence of selected)
        labelled.push({ occurrence, line, weight: line.label === 'false-alarm' ? weight : weight / selected.length });
    }
    if (!isWhole) continue;
    // Copies of a violation within a file count once.
    for (const copies of Map.groupBy([...occurrencesByLine.values()].flat(), getViolationKey).values()) {
      const weight = (factors.unlabelled * SAMPLE_WEIGHTS.unlabelled) / workspace.files.size / copies.length;
      for (const { allFeatures } of copies)
        samples.push({ repository, features: allFeatures, isMistake: false, weight });
    }
  }
  // Copies of a labelled violation count as the square root of their number.
  for (const copies of Map.groupBy(
    labelled,
    ({ occurrence, line }) => `${line.label} ${getViolationKey(occurrence)}`,
  ).values()) {
    for (const { occurrence, line, weight } of copies) {
      samples.push({
        repository,
        features: occurrence.allFeatures,
        isMistake: line.label !== 'false-alarm',
        weight: origin === 'case' ? weight : weight / Math.sqrt(copies.length),
      });
    }
  }
  return mergeEqualSamples(
    origin === 'whole' ? samples.concat(collectMutantSamples(repository, workspace, cache)) : samples,
  );
}

/** Typed mistakes give the rules that have few labelled mistakes their slopes. */
function collectMutantSamples(repository: string, workspace: Workspace, cache: DiagnosticCache): Sample[] {
  return Object.entries(MUTATION_OPERATORS).flatMap(([kind, operator]) =>
    generateMutants(workspace, operator, { count: MUTANTS_PER_OPERATOR, seed: 7, isEligible: () => true })
      .flatMap(({ saved, edited }) => {
        const savedKeys = new Set(findOccurrences({ ...saved, cache }).map(getViolationKey));
        const added = selectByKind(findOccurrences({ ...edited, cache }), kind).filter(
          (occurrence) => !savedKeys.has(getViolationKey(occurrence)),
        );
        return added.map(({ allFeatures }) => ({
          repository,
          features: allFeatures,
          isMistake: true,
          weight: SAMPLE_WEIGHTS.mutant / added.length,
        }));
      })
      .toArray(),
  );
}

function groupByLine(context: DocumentContext): Map<number, ScoredOccurrence[]> {
  const occurrences = findOccurrences(context);
  const lineIndex = createLineIndex(occurrences.length > 0 ? context.getDocument().text : '');
  return Map.groupBy(occurrences, ({ span }) => lineIndex.positionAt(span.start).line + 1);
}

function selectByKind(occurrences: readonly ScoredOccurrence[], kind: string): ScoredOccurrence[] {
  const [word] = kind.split(/[ -]/);
  return occurrences.filter(({ candidate }) => candidate.rule.id.startsWith(RULE_WORDS[word] ?? word));
}

function getViolationKey({ candidate: { rule, signature, violation } }: ScoredOccurrence): string {
  return `${rule.id} ${signature.name} ${violation.names.join()}`;
}

/** Rounds the features to one decimal, drops zeros, and sums the weights of equal samples. */
function mergeEqualSamples(samples: readonly Sample[]): Sample[] {
  const rounded = samples.map((sample) => {
    const entries = Object.entries(sample.features).map(([name, value]) => [name, Number(value!.toFixed(1))]);
    return { ...sample, features: Object.fromEntries(entries.filter(([, value]) => value !== 0)) };
  });
  const groups = Map.groupBy(rounded, ({ features, isMistake }) => JSON.stringify([features, isMistake]));
  return Array.from(groups.values(), (group) => ({
    ...group[0],
    weight: group.reduce((sum, { weight }) => sum + weight!, 0),
  }));
}
