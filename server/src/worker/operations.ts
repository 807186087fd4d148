import { computeFixAllEdits, matchesSelector, type FindingSelector, type RangeEdit } from '../analysis/fix-all.ts';
import type { QueryContext } from '../analysis/query.ts';
import type { Location, LocationRequest } from '../analysis/resolved-finding.ts';
import { QUERIES } from '../queries/registry.ts';
import { findKeyOccurrences } from './key-navigation.ts';

/** Everything that `IndexService.runQuery` can run: the queries of the views, and those of the language features. */
export const OPERATIONS = { ...QUERIES, resolveLocations, computeWorkspaceFixes, findKeyOccurrences };

export type OperationName = keyof typeof OPERATIONS;
export type OperationParams<Name extends OperationName> = Parameters<(typeof OPERATIONS)[Name]>[1];
export type OperationResult<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

export interface WorkspaceFixes {
  editsByFile: Map<string, RangeEdit[]>;
  /** Files with a selected finding that an editor would decode differently, and so damage when it saves them. */
  unsupportedFiles: string[];
}

function resolveLocations({ snapshot }: QueryContext, requests: LocationRequest[]): Map<string, Location> {
  return snapshot.resolveLocations(requests);
}

/** Computes the safe fixes of the findings that match `selector`, in `onlyFile` or all saved files, less `excludedFiles`. */
async function computeWorkspaceFixes(
  { snapshot, scheduler }: QueryContext,
  { selector, onlyFile, excludedFiles }: { selector: FindingSelector; onlyFile?: string; excludedFiles: Set<string> },
): Promise<WorkspaceFixes> {
  const fixes: WorkspaceFixes = { editsByFile: new Map(), unsupportedFiles: [] };
  for (const [file, findings] of snapshot.findings) {
    if (file !== (onlyFile ?? file) || excludedFiles.has(file)) continue;
    if (!findings.some((finding) => matchesSelector(finding, selector))) continue;
    // The text is analysed again, because the file may have changed since the snapshot.
    const edits = computeFixAllEdits(snapshot.analyzeDocument(file, snapshot.readText(file)), selector);
    if (edits.length > 0 && /^utf-/i.test(snapshot.readEncoding(file) ?? '')) fixes.editsByFile.set(file, edits);
    else if (edits.length > 0) fixes.unsupportedFiles.push(file);
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('checking', 0, 0);
  }
  return fixes;
}
