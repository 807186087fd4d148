import { relative, resolve } from 'node:path';
import { toPosixPath } from '../config/paths.ts';
import type { Severity } from '../diagnostics/types.ts';
import type { CheckReport, ReportLocation } from './check-report.ts';
import type { PathSelection } from './path-selection.ts';
import { escapeControlCharacters } from './terminal.ts';
import { formatSummary } from './text-format.ts';

const COMMANDS: Record<Severity, string> = {
  error: 'error',
  warning: 'warning',
  information: 'notice',
  hint: 'notice',
};

/** Returns one GitHub Actions workflow command for each finding. GitHub resolves `file` from the repository's root. */
export function formatGithubReport(report: CheckReport, selection: PathSelection): string[] {
  const toRepositoryPath = (path: string): string =>
    toPosixPath(relative(process.env.GITHUB_WORKSPACE || '.', resolve(selection.baseDirectory, path)));
  const formatLink = (label: string, { path, line }: ReportLocation): string =>
    `${label}: ${toRepositoryPath(path)}:${line}`;
  const commands = report.findings.map((finding) => {
    const { path, line, endLine, column, endColumn, rule, severity, message, example, relatedLocations = [] } = finding;
    // GitHub rejects columns in an annotation that spans lines.
    const columns = line === endLine ? { col: column, endColumn } : {};
    const properties = Object.entries({
      file: toRepositoryPath(path),
      line,
      endLine,
      ...columns,
      title: `XRep ${rule}`,
    });
    const messageLines = [
      message,
      ...relatedLocations.map((related) => formatLink(related.message, related)),
      ...(example ? [formatLink('The usual way', example)] : []),
    ];
    const propertyList = properties.map(([name, value]) => `${name}=${escapeProperty(String(value))}`).join(',');
    return `::${COMMANDS[severity]} ${propertyList}::${messageLines.map(escapeData).join('%0A')}`;
  });
  return [...commands, ...formatSummary(report)];
}

function escapeData(text: string): string {
  return escapeControlCharacters(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
