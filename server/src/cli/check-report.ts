import { hash } from 'node:crypto';
import type { Location, ResolvedFinding } from '../analysis/resolved-finding.ts';
import type { Model } from '../analysis/model.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import type { Severity } from '../diagnostics/types.ts';
import { compareText } from '../xml/names.ts';
import { isListed } from './listed-findings.ts';
import type { PathSelection } from './path-selection.ts';

const FINGERPRINT_LENGTH = 32;

/** Lines and columns start at 1. Columns count UTF-16 code units, and `endColumn` is exclusive. */
export interface ReportLocation {
  /** See `PathSelection.toOutputPath`. */
  path: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface ReportFinding
  extends ReportLocation, Pick<ResolvedFinding, 'rule' | 'severity' | 'confidence' | 'message' | 'keys'> {
  fingerprint: string;
  example?: ReportLocation;
  relatedLocations?: (ReportLocation & { message: string })[];
}

export interface FileReason {
  path: string;
  reason: string;
}

export interface FixReport {
  fixed: { path: string; count: number }[];
  /** The files that have safe fixes but were left unchanged. */
  notFixed: FileReason[];
}

/** The output of `xrep check --format json`. The other formats are derived from it. */
export interface CheckReport extends Partial<FixReport> {
  /** The number of selected files, including `skipped`. */
  files: number;
  findings: ReportFinding[];
  skipped: FileReason[];
}

export function createCheckReport(snapshot: Snapshot, selection: PathSelection, minSeverity: Severity): CheckReport {
  const { model, setup } = snapshot;
  const toReportLocation = ({ file, range: { start, end } }: Location): ReportLocation => ({
    path: selection.toOutputPath(file),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  });
  const findings = [...snapshot.findings].flatMap(([file, fileFindings]) => {
    const createFingerprint = createFingerprinter(setup.projects[0].toRelativePath(file));
    return fileFindings
      .filter((finding) => isListed(finding, minSeverity))
      .map((finding): ReportFinding => {
        const { range, rule, severity, message, confidence, keys, example, relatedLocations } = finding;
        return {
          ...toReportLocation({ file, range }),
          rule,
          severity,
          message,
          confidence,
          keys,
          fingerprint: createFingerprint(finding),
          example: example && toReportLocation(example),
          relatedLocations: relatedLocations?.map((related) => ({
            ...toReportLocation(related),
            message: related.message,
          })),
        };
      });
  });
  findings.sort(
    (left, right) => compareText(left.path, right.path) || left.line - right.line || left.column - right.column,
  );
  const files = model.files.keys().reduce((count, file) => count + Number(selection.contains(file)), 0);
  return { files, findings, skipped: listSkippedFiles(model, selection) };
}

export function listSkippedFiles(model: Model, selection: PathSelection): FileReason[] {
  return model.skipped
    .filter(({ file }) => selection.contains(file))
    .map(({ file, skipReason }) => ({ path: selection.toOutputPath(file), reason: skipReason! }));
}

/**
 * A fingerprint hashes the project-relative `path`, the rule, the keys, and the index among the file's findings that
 * share them. It is independent of line numbers, of the counts in the message and of the working directory.
 */
function createFingerprinter(path: string): (finding: ResolvedFinding) => string {
  const occurrenceCounts = new Map<string, number>();
  return ({ rule, keys }) => {
    const identity = JSON.stringify([path, rule, keys.toSorted()]);
    const occurrenceIndex = occurrenceCounts.get(identity) ?? 0;
    occurrenceCounts.set(identity, occurrenceIndex + 1);
    return hash('sha256', `${identity}${occurrenceIndex}`).slice(0, FINGERPRINT_LENGTH);
  };
}
