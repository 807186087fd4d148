import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { DocumentAnalysis } from '../analysis/analyze-document.ts';
import { locateTargets } from '../analysis/location-resolver.ts';
import {
  getLocationKey,
  listLocationRequests,
  toRangedFinding,
  type Location,
  type RangedFinding,
} from '../analysis/resolved-finding.ts';
import type { DocumentContext } from '../diagnostics/types.ts';
import type { Placement, Range } from '../protocol/index.ts';
import { computePlacement } from '../queries/placement.ts';
import { toRange } from '../util/positions.ts';
import { MAX_PROLOG_LENGTH, MAX_REPORTED_FINDING_COUNT } from './parameters.ts';

/** The analysis of one version of an open document, as plain data. */
export interface TextReport {
  version: number;
  placement: Placement;
  rootNameRange: Range | undefined;
  findings: RangedFinding[];
  /** The findings' links into this document, by `getLocationKey`. */
  ownLocations: Map<string, Location>;
}

/** @param buffer Its `uri` is the document key. */
export function createTextReport(buffer: TextDocument, { state, context, findings }: DocumentAnalysis): TextReport {
  const reportedFindings =
    findings.length > MAX_REPORTED_FINDING_COUNT
      ? findings
          .toSorted((a, b) => Number(a.severity === 'hint') - Number(b.severity === 'hint'))
          .slice(0, MAX_REPORTED_FINDING_COUNT)
      : findings;
  const rangedFindings = reportedFindings.map((finding) => toRangedFinding(finding, toRange(buffer, finding.span)));
  const ownRequests = rangedFindings.flatMap(listLocationRequests).filter(({ path }) => path === context?.path);
  const ranges =
    ownRequests.length > 0
      ? locateTargets(
          buffer.getText(),
          ownRequests.map(({ target }) => target),
        )
      : [];
  return {
    version: buffer.version,
    placement: computePlacement(state),
    rootNameRange: context && locateRootName(buffer.getText(), context),
    findings: rangedFindings,
    ownLocations: new Map(
      ownRequests.map((request, index) => [getLocationKey(request), { file: buffer.uri, range: ranges[index] }]),
    ),
  };
}

/** Scans only the head of `text`, so that the cost does not depend on the document's size. */
function locateRootName(text: string, { path, summary }: DocumentContext): Range | undefined {
  const names = summary.names.slice(0, 1);
  return names.length > 0 ? locateTargets(text.slice(0, MAX_PROLOG_LENGTH), [{ path, names }])[0] : undefined;
}
