import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { DiagnosticCache } from '../../../server/src/diagnostics/diagnostic-cache.ts';
import type { DocumentContext, Finding } from '../../../server/src/diagnostics/types.ts';
import { createFixes } from '../../../server/src/features/fixes/create-fixes.ts';
import { computeCorpusStatistics, type CorpusStatistics } from '../../../server/src/statistics/corpus-statistics.ts';
import { applyStatisticsDelta, createStatisticsDelta } from '../../../server/src/statistics/statistics-delta.ts';
import { applyEdits } from '../../../server/src/xml/text-edits.ts';
import { MUTATION_OPERATORS } from '../../bench/mistakes/mutations.ts';
import { generateMutants } from '../../bench/mistakes/trial.ts';
import { generateCorpus } from './generated-corpus.ts';
import { Workspace } from './workspace.ts';

const workspace = new Workspace(
  new Map(
    generateCorpus(4)
      .entries()
      .filter(([path]) => /^(item|device)\//.test(path)),
  ),
);

function listPaths({ summary: { names, parents } }: DocumentContext, includesAttributes: boolean): string[] {
  const paths: string[] = [];
  names.forEach((name, index) => paths.push(`${paths[parents[index]] ?? ''}/${name}`));
  return paths.filter((path) => includesAttributes || !path.includes('@')).sort();
}

/** Returns the findings of `document` as a saved file that `statistics` counts. */
function checkSaved(document: DocumentContext, statistics: CorpusStatistics, cache: DiagnosticCache): Finding[] {
  const { summary, attributeTokens } = document;
  return computeFindings({
    ...document,
    isSaved: true,
    cache,
    workspace: { statistics, indexedSummary: summary, indexedAttributeTokens: attributeTokens },
  });
}

describe.each(Object.entries(MUTATION_OPERATORS))('the mutation "%s"', (mutation, operator) => {
  const mutants = [...generateMutants(workspace, operator, { count: 10, seed: 2 })];

  it('is always detected, and the first fix restores the paths', () => {
    expect(mutants).toHaveLength(10);
    for (const { saved, edited } of mutants) {
      const findings = computeFindings(edited);
      expect(findings, edited.getDocument().text).toHaveLength(1);
      const [fix] = createFixes(findings[0], edited);
      const fixed = workspace.createContext(saved.path, applyEdits(edited.getDocument().text, fix.edits));
      // The attributes of an omitted wrapper are lost with it.
      const includesAttributes = mutation !== 'wrapper left out';
      expect(listPaths(fixed, includesAttributes)).toEqual(listPaths(saved, includesAttributes));
    }
  });

  it('has the same findings unsaved as saved', () => {
    for (const { edited } of mutants) {
      const documents = workspace.statistics.documents.map((document) =>
        document!.path === edited.path ? edited : document!,
      );
      const statistics = computeCorpusStatistics(documents, workspace.statistics);
      expect(computeFindings({ ...edited, openedSummary: edited.summary })).toEqual(
        checkSaved(edited, statistics, new DiagnosticCache()),
      );
    }
  });
});

it('gives the same findings after incremental updates, on a replica, and from new statistics in reverse order', () => {
  const documents = new Map(workspace.paths.map((path) => [path, workspace.createContext(path)]));
  const [cache, replicaCache] = [new DiagnosticCache(), new DiagnosticCache()];
  let statistics: CorpusStatistics | undefined;
  let replica: CorpusStatistics | undefined;
  let findingCount = 0;
  Object.values(MUTATION_OPERATORS).forEach((operator, seed) => {
    for (const { edited } of generateMutants(workspace, operator, { count: 2, seed }))
      documents.set(edited.path, edited);
    // The first paths are the examples.
    documents.delete(workspace.paths[seed]);
    const current = [...documents.values()];
    const updated = computeCorpusStatistics(current, statistics);
    replica = applyStatisticsDelta(replica, structuredClone(createStatisticsDelta(statistics, updated)));
    statistics = updated;

    const checkAll = (counts: CorpusStatistics, owner: DiagnosticCache): Finding[][] =>
      current.map((document) => checkSaved(document, counts, owner));
    const expected = checkAll(computeCorpusStatistics(current.toReversed()), new DiagnosticCache());
    expect(checkAll(updated, cache)).toEqual(expected);
    expect(checkAll(replica, replicaCache)).toEqual(expected);
    findingCount = expected.flat().length;
  });
  expect(findingCount).toBeGreaterThan(10);
});

it('keeps every span within corrupted text, and never throws', () => {
  const fragments = fc.constantFrom(
    '',
    '<',
    '>',
    '/',
    '"',
    ' ',
    '=',
    'e',
    '</',
    '<!--',
    '<![CDATA[',
    '&x;',
    '{%',
    '<name/>',
    '<tag>',
    '</stats>',
    ' type="list"',
    ' xmlns=""',
    '😀',
  );
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(20), fragments), { minLength: 1, maxLength: 3 });
  let findingCount = 0;
  fc.assert(
    fc.property(fc.constantFrom(...workspace.paths), changes, (path, replacements) => {
      let text = workspace.files.get(path)!;
      for (const [position, deletedLength, fragment] of replacements) {
        const start = position % (text.length + 1);
        text = text.slice(0, start) + fragment + text.slice(start + Math.max(0, deletedLength - 10));
      }
      for (const { span } of computeFindings(workspace.createContext(path, text))) {
        findingCount++;
        expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(findingCount).toBeGreaterThan(20);
});
