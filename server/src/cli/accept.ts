import { join } from 'node:path';
import type { Command } from 'commander';
import { addSuppressions, removeSuppressions } from '../config/config-edits.ts';
import { CONFIG_FILE_NAME } from '../config/config-parser.ts';
import { RULES } from '../diagnostics/registry.ts';
import { createSuppressionId, type Suppression } from '../diagnostics/suppressions.ts';
import { updateConfigFile } from '../indexing/config-file.ts';
import { formatCount } from '../protocol/format.ts';
import { addFindingOptions, addProjectOptions, type FindingFlags } from './flags.ts';
import { checkSelection, isListed } from './listed-findings.ts';
import { getProject, runInProject, type ProjectSession } from './project-session.ts';
import { escapeControlCharacters, printLines } from './terminal.ts';

interface AcceptFlags extends FindingFlags {
  prune?: boolean;
  everywhere?: boolean;
}

export function addAcceptCommand(program: Command): void {
  const command = program
    .command('accept')
    .description(`record the present findings in ${CONFIG_FILE_NAME}, so that check lists only new ones`)
    .argument('[paths...]', 'the files and directories whose findings are accepted')
    .option('--prune', 'also remove the entries that match no finding')
    .option('--everywhere', 'write entries without a path, which cover the whole project');
  addProjectOptions(addFindingOptions(command)).action(runAccept);
}

async function runAccept(paths: string[], flags: AcceptFlags): Promise<void> {
  const lines = await runInProject(paths, flags, async (session) => {
    const { selection } = session;
    const configPath = escapeControlCharacters(
      selection.toTerminalPath(selection.toOutputPath(join(selection.root, CONFIG_FILE_NAME))),
    );
    const prunedCount = flags.prune ? await pruneSuppressions(session, flags) : undefined;
    const acceptedCount = await acceptFindings(session, flags);
    return [
      ...(prunedCount === undefined
        ? []
        : [`Removed ${formatCount(prunedCount, 'unused entry', 'unused entries')} from ${configPath}.`]),
      acceptedCount > 0
        ? `Accepted ${formatCount(acceptedCount, 'finding')} in ${configPath}.`
        : 'No new findings to accept.',
    ];
  });
  printLines(lines);
}

/** Returns the number of findings accepted. Repeats the check, since a finding can hide a less specific one. */
async function acceptFindings(session: ProjectSession, { minSeverity, everywhere }: AcceptFlags): Promise<number> {
  const { host, fileSystem, selection } = session;
  for (let acceptedCount = 0; ;) {
    const snapshot = await checkSelection(session, minSeverity);
    const project = getProject(host);
    const findings = [...snapshot.findings].flatMap(([file, fileFindings]) =>
      fileFindings.filter((finding) => isListed(finding, minSeverity)).map((finding) => ({ file, finding })),
    );
    const suppressions = findings.flatMap(({ file, finding: { rule, keys } }) =>
      keys.map((key) => ({ path: everywhere ? undefined : project.toRelativePath(file), rule, key })),
    );
    if (
      suppressions.length === 0 ||
      !updateConfigFile(fileSystem, selection.root, (text) => addSuppressions(text, suppressions))
    )
      return acceptedCount;
    acceptedCount += findings.length;
    session.reloadConfig();
  }
}

/** Returns the number of entries removed. Keeps each entry that this run could not test. */
async function pruneSuppressions(session: ProjectSession, flags: AcceptFlags): Promise<number> {
  const { host, fileSystem, selection } = session;
  const project = getProject(host);
  // Hints are included, because an entry can accept one.
  const { model } = await checkSelection(session, 'hint');
  const usedIds = project.suppressions.getUsedIds();
  const checksAllFiles = selection.isWholeProject && !flags.include && !flags.exclude;
  const isTested = ({ path, rule }: Suppression): boolean => {
    const file = project.toAbsolutePath(path ?? '');
    if (path === undefined ? !checksAllFiles : !selection.contains(file)) return false;
    if (!Object.hasOwn(RULES, rule) || !fileSystem.getLinkStatus(file)) return true;
    if (!project.getRuleConfiguration(file).isRuleEnabled(rule)) return false;
    const entry = model.files.get(file)?.entry;
    return path === undefined || (entry !== undefined && entry.skipReason === undefined);
  };
  const isUnused = (suppression: Suppression): boolean =>
    !usedIds.has(createSuppressionId(suppression)) && isTested(suppression);
  const prunedCount = project.spec.options.accepted.filter(isUnused).length;
  if (prunedCount > 0) {
    updateConfigFile(fileSystem, selection.root, (text) => removeSuppressions(text, isUnused));
    session.reloadConfig();
  }
  return prunedCount;
}
