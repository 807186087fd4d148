import type { Snapshot } from '../analysis/snapshot.ts';
import type { Severity } from '../diagnostics/types.ts';
import { computeSafeEdits } from '../features/fixes/fix-all.ts';
import { decodeText } from '../indexing/decoding.ts';
import { encodeEditedText } from '../indexing/encoding.ts';
import { describeFileError, type FileSystem } from '../util/file-system.ts';
import { compareText } from '../xml/names.ts';
import { applyEdits } from '../xml/text-edits.ts';
import type { FixReport } from './check-report.ts';
import { checkSelection, isListed } from './listed-findings.ts';
import type { ProjectSession } from './project-session.ts';

/** A fix can overlap another, or raise the confidence of another, so fixing is repeated up to this many times. */
const MAX_PASS_COUNT = 10;

/** Applies the safe fixes of the listed findings. Returns the snapshot of the fixed project. */
export async function applySafeFixes(
  session: ProjectSession,
  minSeverity: Severity,
): Promise<{ snapshot: Snapshot; fixReport: FixReport }> {
  const { host, scheduler, fileSystem, selection } = session;
  const fixCounts = new Map<string, number>();
  const failureReasons = new Map<string, string>();
  let snapshot = await checkSelection(session, minSeverity);
  for (let pass = 0; pass < MAX_PASS_COUNT; pass++) {
    const fixedFiles = new Set<string>();
    for (const [file, findings] of snapshot.findings) {
      if (failureReasons.has(file) || !findings.some((finding) => isListed(finding, minSeverity))) continue;
      const fix = computeFixedText(snapshot, file, minSeverity);
      if (!fix) continue;
      try {
        writeFixedText(fileSystem, snapshot, file, fix.text);
        fixCounts.set(file, (fixCounts.get(file) ?? 0) + fix.count);
        fixedFiles.add(file);
      } catch (error) {
        failureReasons.set(file, describeFileError(error));
      }
    }
    if (fixedFiles.size === 0) break;
    await host.refresh(fixedFiles, scheduler);
    snapshot = await checkSelection(session, minSeverity);
  }
  const toSortedEntries = <T>(map: Map<string, T>): [string, T][] =>
    [...map]
      .map(([file, value]): [string, T] => [selection.toOutputPath(file), value])
      .sort(([left], [right]) => compareText(left, right));
  const fixReport = {
    fixed: toSortedEntries(fixCounts).map(([path, count]) => ({ path, count })),
    notFixed: toSortedEntries(failureReasons).map(([path, reason]) => ({ path, reason })),
  };
  return { snapshot, fixReport };
}

/** Returns undefined if `file` has no safe fix. `count` is the number of findings fixed. */
function computeFixedText(
  snapshot: Snapshot,
  file: string,
  minSeverity: Severity,
): { text: string; count: number } | undefined {
  const { context, findings } = snapshot.analyzeDocument(file);
  if (!context) return undefined;
  const { edits, fixedFindings } = computeSafeEdits(
    context,
    findings.filter((finding) => isListed(finding, minSeverity)),
  );
  return edits.length > 0
    ? { text: applyEdits(context.getDocument().text, edits), count: fixedFindings.length }
    : undefined;
}

/** Throws, and leaves `file` unchanged, unless `text` can be written with the file's encoding and line ends. */
function writeFixedText(fileSystem: FileSystem, snapshot: Snapshot, file: string, text: string): void {
  const { bytes, status } = fileSystem.readFile(file);
  if (status.version !== snapshot.model.files.get(file)?.entry.fileVersion)
    throw new Error('it changed during the run');
  const lineEnds = listLineEnds(decodeText(bytes!));
  if (lineEnds.size > 0 && !listLineEnds(text).isSubsetOf(lineEnds))
    throw new Error('the fix would add another kind of line end');
  fileSystem.writeFile(file, encodeEditedText(text, bytes!));
}

function listLineEnds(text: string): Set<string> {
  return new Set(text.match(/\r\n?|\n/g));
}
