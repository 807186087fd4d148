import type { Command } from 'commander';
import { hasXmlExtension } from '../indexing/file-types.ts';
import { createCheckReport, type CheckReport } from './check-report.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { addFindingOptions, addProjectOptions, createFormatOption, type FindingFlags } from './flags.ts';
import { formatGithubReport } from './github-format.ts';
import { checkSelection } from './listed-findings.ts';
import type { PathSelection } from './path-selection.ts';
import { getProject, runInProject, type ProjectSession } from './project-session.ts';
import { createSarifLog } from './sarif-format.ts';
import { printJson, printLines, printNotice } from './terminal.ts';
import { formatTextReport } from './text-format.ts';

const PRINTERS = {
  text: (report, selection) => printLines(formatTextReport(report, selection)),
  json: (report) => printJson(report),
  sarif: (report, selection) => printJson(createSarifLog(report, selection)),
  github: (report, selection) => printLines(formatGithubReport(report, selection)),
} satisfies Record<string, (report: CheckReport, selection: PathSelection) => void>;

interface CheckFlags extends FindingFlags {
  format: keyof typeof PRINTERS;
  fix?: boolean;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('list likely mistakes; the exit status is 1 if there are any')
    .argument('[paths...]', 'the files and directories to report on; the whole project is the evidence')
    .option('--fix', 'apply the safe fixes, and list the findings that remain')
    .addOption(createFormatOption(Object.keys(PRINTERS)));
  addProjectOptions(addFindingOptions(command)).action(runCheck);
}

async function runCheck(paths: string[], flags: CheckFlags): Promise<void> {
  const { session, report } = await runInProject(paths, flags, async (session) => {
    const { snapshot, fixReport } = flags.fix
      ? await (await import('./apply-fixes.ts')).applySafeFixes(session, flags.minSeverity)
      : { snapshot: await checkSelection(session, flags.minSeverity) };
    return { session, report: { ...createCheckReport(snapshot, session.selection, flags.minSeverity), ...fixReport } };
  });
  // Set before printing, because a closed pipe ends the process.
  if (report.findings.length > 0) process.exitCode = EXIT_STATUS.findings;
  printExcludedPaths(session);
  if (flags.format === 'sarif' || flags.format === 'github')
    for (const { path, reason } of report.notFixed ?? []) printNotice(`${path}: not fixed: ${reason}`);
  PRINTERS[flags.format](report, session.selection);
}

/** Prints a notice for each named XML file or directory that the options omit, so that it does not look clean. */
function printExcludedPaths({ host, selection, fileSystem }: ProjectSession): void {
  const project = getProject(host);
  for (const path of selection.paths.filter((path) => path !== selection.root)) {
    const relativePath = project.toRelativePath(path);
    const isExcluded =
      fileSystem.getStatus(path)?.type === 'directory'
        ? project.fileFilter.isSubtreeExcluded(relativePath)
        : hasXmlExtension(relativePath) && !project.isIncluded(relativePath);
    if (!isExcluded) continue;
    const terminalPath = selection.toTerminalPath(selection.toOutputPath(path));
    printNotice(`${terminalPath} is not checked: the options include and exclude omit it`);
  }
}
