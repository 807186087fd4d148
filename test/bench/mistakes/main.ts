import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { DIAGNOSTIC_PARAMETERS } from '../../../server/src/diagnostics/parameters.ts';
import { formatPercentage } from '../../../server/src/protocol/format.ts';
import { MUTATION_OPERATORS } from './mutations.ts';
import { readWorkspace } from './read-workspace.ts';
import { generateMutants, isClearedByFirstFix } from './trial.ts';

const MUTANTS_PER_DIRECTORY = 100;

const directories = process.argv.slice(2);
if (directories.length === 0) {
  console.error(
    'Types mistakes into directories of XML and counts the findings.\nUsage: npm run bench:mistakes -- DIRECTORY...',
  );
  process.exit(2);
}

const workspaces = directories.map(readWorkspace);
const table: Record<string, Record<string, string | number>> = {};
for (const [mistake, operator] of Object.entries(MUTATION_OPERATORS)) {
  const counts = { mutants: 0, typed: 0, saved: 0, listed: 0, single: 0, cleared: 0 };
  for (const workspace of workspaces) {
    for (const { edited } of generateMutants(workspace, operator, { count: MUTANTS_PER_DIRECTORY, seed: 1 })) {
      const findings = computeFindings(edited);
      counts.mutants++;
      if (findings.length === 0) continue;
      counts.typed++;
      counts.saved += Number(findings.some(({ score }) => score >= DIAGNOSTIC_PARAMETERS.minScore));
      counts.listed += Number(findings.some(({ confidence }) => confidence === 'high'));
      counts.single += Number(findings.length === 1);
      counts.cleared += Number(isClearedByFirstFix(findings[0], edited));
    }
  }
  if (counts.mutants === 0) continue;
  table[mistake] = {
    mutants: counts.mutants,
    'found as typed': formatPercentage(counts.typed, counts.mutants),
    'when reopened': formatPercentage(counts.saved, counts.mutants),
    'high confidence': formatPercentage(counts.listed, counts.mutants),
    'of found, one finding': formatPercentage(counts.single, counts.typed || 1),
    'first fix clears': formatPercentage(counts.cleared, counts.typed || 1),
  };
}
console.table(table);
