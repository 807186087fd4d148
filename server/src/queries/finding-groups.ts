import { URI } from 'vscode-uri';
import type { QueryContext } from '../analysis/query.ts';
import type { ResolvedFinding } from '../analysis/resolved-finding.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import type { FindingEntry, Requests } from '../protocol/index.ts';
import { compareText } from '../xml/names.ts';
import { findDistanceOutliers } from './file-entries.ts';

interface FileFinding {
  file: string;
  finding: ResolvedFinding;
}

/** Sorts groups above hint severity first, then by their highest score, then by size. */
export function listFindingGroups(
  { snapshot }: QueryContext,
  { includeHints }: Requests['xrep/findingGroups']['params'],
): Requests['xrep/findingGroups']['result'] {
  const allFindings = listAllFindings(snapshot);
  const listedFindings = allFindings.filter((entry) => !isHint(entry));
  const sortedFindings = (includeHints ? allFindings : listedFindings).toSorted(compareConfidence);
  const groups = [...Map.groupBy(sortedFindings, getGroupId)]
    .sort(([aId, a], [bId, b]) => compareConfidence(a[0], b[0]) || b.length - a.length || compareText(aId, bId))
    .map(([id, entries]) => {
      const [{ file, finding }] = entries;
      return {
        id,
        rule: finding.rule,
        keys: finding.keys,
        message: finding.message,
        severity: finding.severity,
        uri: URI.file(file).toString(),
        findingCount: entries.length,
        fileCount: new Set(entries.map((entry) => entry.file)).size,
        isFixable: entries.some((entry) => entry.finding.isFixable),
      };
    });
  return {
    groups,
    hintCount: allFindings.length - listedFindings.length,
    distanceOutlierCount: findDistanceOutliers(snapshot).length,
  };
}

/** Returns a page of the findings in the group `groupId`, sorted by path and position. */
export function listFindings(
  { snapshot }: QueryContext,
  { groupId, includeHints, offset, limit }: Requests['xrep/findings']['params'],
): FindingEntry[] {
  return listAllFindings(snapshot)
    .filter((entry) => (includeHints || !isHint(entry)) && getGroupId(entry) === groupId)
    .sort((a, b) => compareText(a.file, b.file))
    .slice(offset, offset + limit)
    .map(({ file, finding: { range, message } }) => ({
      uri: URI.file(file).toString(),
      path: snapshot.model.files.get(file)!.entry.project.toDisplayPath(file),
      range,
      message,
    }));
}

function listAllFindings({ findings }: Snapshot): FileFinding[] {
  return [...findings].flatMap(([file, fileFindings]) => fileFindings.map((finding) => ({ file, finding })));
}

function getGroupId({ finding }: FileFinding): string {
  return JSON.stringify([finding.rule, ...finding.keys]);
}

function isHint({ finding }: FileFinding): boolean {
  return finding.severity === 'hint';
}

function compareConfidence(a: FileFinding, b: FileFinding): number {
  return Number(isHint(a)) - Number(isHint(b)) || b.finding.score - a.finding.score;
}
