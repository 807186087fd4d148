import type { IndexEntry } from '../indexing/index-entry.ts';
import type { CooperativeScheduler } from '../util/scheduler.ts';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import { analyzeDocument, type AnalysisOptions } from './analyze-document.ts';
import type { LocationResolver } from './location-resolver.ts';
import {
  getLocationKey,
  listLocationRequests,
  resolveFinding,
  toRangedFinding,
  type RangedFinding,
  type ResolvedFinding,
} from './resolved-finding.ts';
import type { Snapshot } from './snapshot.ts';

export interface CheckOptions extends Pick<AnalysisOptions, 'minConfidence'> {
  /** Selects the files to check, by absolute path. The statistics count all files in any case. */
  isSelected?: (file: string, entry: IndexEntry) => boolean;
  /** Leaves every file unclustered. Only `unusual-document`, which is always a hint, needs the clusters. */
  skipsClustering?: boolean;
}

/**
 * Returns the findings of `entries` against `snapshot`, by absolute path. A list that equals its counterpart in
 * `previousFindings` is the same object.
 */
export async function checkFiles(
  snapshot: Snapshot,
  entries: ReadonlyMap<string, IndexEntry>,
  previousFindings: ReadonlyMap<string, ResolvedFinding[]> | undefined,
  locationResolver: LocationResolver,
  scheduler: CooperativeScheduler,
  { isSelected, ...analysisOptions }: CheckOptions,
): Promise<Map<string, ResolvedFinding[]>> {
  const rangedFindings = new Map<string, RangedFinding[]>();
  let checkedCount = 0;
  for (const [file, entry] of entries) {
    checkedCount++;
    if (isSelected && !isSelected(file, entry)) continue;
    let text: string | undefined;
    const readText = (): string => (text ??= snapshot.readText(file));
    const source = { file, project: entry.project, content: entry.content, isSaved: true, readText };
    const { findings } = analyzeDocument(snapshot, source, analysisOptions);
    if (findings.length > 0) {
      const spans = findings.map(({ span }) => span);
      const ranges = locationResolver.resolveTargets(entry, spans, readText);
      rangedFindings.set(
        file,
        findings.map((finding, index) => toRangedFinding(finding, ranges[index])),
      );
    }
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('checking', checkedCount, entries.size);
  }

  const locations = snapshot.resolveLocations(
    rangedFindings.values().flatMap((findings) => findings.flatMap(listLocationRequests)),
  );
  return new Map(
    rangedFindings.entries().map(([file, findings]) => {
      const resolvedFindings = findings.map((finding) =>
        resolveFinding(finding, (request) => locations.get(getLocationKey(request))),
      );
      return [file, reuseIfEqual(resolvedFindings, previousFindings?.get(file))];
    }),
  );
}
