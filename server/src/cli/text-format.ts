import type { Severity } from '../diagnostics/types.ts';
import { formatCount, formatNumber } from '../protocol/format.ts';
import { sumValues } from '../util/collections.ts';
import { compareText } from '../xml/names.ts';
import type { CheckReport, FileReason, ReportFinding, ReportLocation } from './check-report.ts';
import type { PathSelection } from './path-selection.ts';
import { applyStyle, escapeControlCharacters, type TextStyle } from './terminal.ts';

const SEVERITY_STYLES: Record<Severity, TextStyle> = {
  error: 'red',
  warning: 'yellow',
  information: 'blue',
  hint: 'dim',
};

export function formatTextReport(report: CheckReport, selection: PathSelection): string[] {
  const formatReason = (label: string, { path, reason }: FileReason): string =>
    `${formatPath(path, selection)}: ${applyStyle('magenta', label)}: ${escapeControlCharacters(reason)}`;
  const groups = Map.groupBy(report.findings, ({ rule, severity, message }) => `${rule} ${severity} ${message}`);
  // These findings repeat the reason why their file is skipped.
  const explainedPaths = new Set(
    report.findings.filter(({ rule }) => rule === 'syntax-error' || rule === 'unreadable-file').map(({ path }) => path),
  );
  const lines = [
    ...groups.values().flatMap((group) => formatFindingGroup(group, selection)),
    ...report.skipped.filter(({ path }) => !explainedPaths.has(path)).map((file) => formatReason('skipped', file)),
    ...(report.notFixed ?? []).map((file) => formatReason('not fixed', file)),
  ];
  return [...lines, ...(lines.length > 0 ? [''] : []), ...formatSummary(report)];
}

/** Returns the totals and the number of findings of each rule. The lines contain no text from the project. */
export function formatSummary({ files, findings, skipped, fixed }: CheckReport): string[] {
  const fixLines = fixed
    ? [
        `Fixed ${formatCount(
          sumValues(fixed, ({ count }) => count),
          'finding',
        )} in ${formatCount(fixed.length, 'file')}.`,
      ]
    : [];
  const flaggedCount = new Set(findings.map(({ path }) => path)).size;
  const total =
    findings.length > 0
      ? `${formatCount(findings.length, 'finding')} in ${formatNumber(flaggedCount)} of ${formatCount(files, 'file')}`
      : `No findings in ${formatCount(files - skipped.length, 'file')}`;
  const ruleCounts = [...Map.groupBy(findings, ({ rule }) => rule)]
    .map(([rule, { length }]) => ({ rule, count: length }))
    .sort((left, right) => right.count - left.count || compareText(left.rule, right.rule));
  const countWidth = formatNumber(ruleCounts.at(0)?.count ?? 0).length;
  return [
    ...fixLines,
    `${total}${skipped.length > 0 ? `; ${formatNumber(skipped.length)} skipped` : ''}.`,
    ...ruleCounts.map(({ rule, count }) => `  ${formatNumber(count).padStart(countWidth)}  ${rule}`),
  ];
}

/** Prints the message of identical findings once, at the first location. */
function formatFindingGroup(group: ReportFinding[], selection: PathSelection): string[] {
  const formatLocation = ({ path, line, column }: ReportLocation): string =>
    `${formatPath(path, selection)}:${line}:${column}`;
  const formatLink = (label: string, location: ReportLocation): string =>
    applyStyle('dim', `    ${escapeControlCharacters(label)}: ${formatLocation(location)}`);
  const [{ severity, message, rule, example }] = group;
  const description = [
    `${applyStyle(SEVERITY_STYLES[severity], severity)}:`,
    escapeControlCharacters(message),
    applyStyle('dim', `[${rule}]`),
  ].join(' ');
  return [
    ...group.flatMap((finding, index) => [
      index === 0
        ? `${applyStyle('bold', formatLocation(finding))}: ${description}`
        : `    also: ${formatLocation(finding)}`,
      ...(finding.relatedLocations ?? []).map((related) => formatLink(related.message, related)),
    ]),
    ...(example ? [formatLink('the usual way', example)] : []),
  ];
}

function formatPath(path: string, selection: PathSelection): string {
  return escapeControlCharacters(selection.toTerminalPath(path));
}
