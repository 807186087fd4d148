/**
 * Applies every offered fix, and each file's bulk edits, in memory, and checks each result with xmldom and xmllint.
 * Usage: npm run bench:fixes -- [--verbose] DIRECTORY...
 */
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { AnalysisHost } from '../../../server/src/analysis/host.ts';
import { createFixes } from '../../../server/src/features/fixes/create-fixes.ts';
import { computeSafeEdits } from '../../../server/src/features/fixes/fix-all.ts';
import { nodeFileSystem } from '../../../server/src/indexing/node-file-system.ts';
import { createWorkspaceSetup } from '../../../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { applyEdits } from '../../../server/src/xml/text-edits.ts';
import { findDamage } from '../../support/fix-oracle.ts';

const { values: flags, positionals } = parseArgs({ options: { verbose: { type: 'boolean' } }, allowPositionals: true });
const rows: Record<string, Counts> = {};
for (const directory of positionals.length > 0 ? positionals : ['test/sample']) {
  rows[directory] = await checkDirectory(resolve(directory));
}
console.table(rows);
process.exitCode = Object.values(rows).some(({ damaging }) => damaging > 0) ? 1 : 0;

type Counts = Record<'findings' | 'offered' | 'safe' | 'bulk' | 'damaging', number>;

async function checkDirectory(root: string): Promise<Counts> {
  const scheduler = new CooperativeScheduler();
  const setup = createWorkspaceSetup([{ root }], nodeFileSystem);
  const host = await AnalysisHost.open(setup, scheduler, { fileSystem: nodeFileSystem });
  const snapshot = await host.check(scheduler);
  const counts: Counts = { findings: 0, offered: 0, safe: 0, bulk: 0, damaging: 0 };

  for (const file of snapshot.findings.keys()) {
    const { context, findings } = snapshot.analyzeDocument(file);
    if (!context) continue;
    const { text } = context.getDocument();
    const originalErrorCount = countXmllintErrors(text);
    const reportDamage = (title: string, result: string, damage: string[]): void => {
      if (countXmllintErrors(result) > originalErrorCount) damage.push('xmllint reports a new error');
      if (damage.length === 0) return;
      counts.damaging++;
      console.log(`DAMAGE ${file}: ${title}: ${damage.join('; ')}`);
    };

    counts.findings += findings.length;
    for (const finding of findings) {
      for (const fix of createFixes(finding, context)) {
        counts.offered++;
        if (fix.isSafe) counts.safe++;
        if (flags.verbose)
          console.log(`${fix.isSafe ? 'safe' : 'offered'} ${file}: ${finding.message} => ${fix.title}`);
        reportDamage(fix.title, applyEdits(text, fix.edits), findDamage(text, fix));
      }
    }
    const { edits, fixedFindings } = computeSafeEdits(context, findings);
    counts.bulk += fixedFindings.length;
    if (edits.length > 0) reportDamage('All safe fixes', applyEdits(text, edits), []);
  }
  return counts;
}

/** Counts well-formedness and namespace errors. `text` is passed as UTF-8, whatever encoding it declares. */
function countXmllintErrors(text: string): number {
  const input = text.replace(/^(\s*<\?xml[^>]*encoding=["'])[^"']*/, '$1UTF-8');
  const { error, stderr } = spawnSync('xmllint', ['--noout', '--nonet', '-'], { input, encoding: 'utf8' });
  if (error) throw new Error(`Cannot run xmllint, which is part of libxml2: ${error.message}`);
  return stderr.match(/^-:\d+: (?:parser|namespace) error/gm)?.length ?? 0;
}
