import { join } from 'node:path';
import { AnalysisHost } from '../../../../server/src/analysis/host.ts';
import type { Snapshot } from '../../../../server/src/analysis/snapshot.ts';
import type { DocumentContext, Finding } from '../../../../server/src/diagnostics/types.ts';
import { createFixes, type Fix } from '../../../../server/src/features/fixes/create-fixes.ts';
import { createWorkspaceSetup } from '../../../../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../../../../server/src/util/scheduler.ts';
import type { FixDescriptor } from '../../../../server/src/xml/fix-descriptor.ts';
import { applyEdits } from '../../../../server/src/xml/text-edits.ts';
import { MemoryFileSystem } from '../../../support/memory-file-system.ts';

export interface Analysis {
  context: DocumentContext;
  findings: Finding[];
}

/** A checked workspace of peer files and, optionally, a saved file under test. */
export class TestWorkspace {
  private readonly snapshot: Snapshot;
  private readonly file: string;

  static async create(peerTexts: string[], savedText?: string, path = 'tested.xml'): Promise<TestWorkspace> {
    const files = Object.fromEntries(peerTexts.map((text, index) => [`peer${index}.xml`, text]));
    const fileSystem = new MemoryFileSystem(savedText === undefined ? files : { ...files, [path]: savedText });
    const scheduler = new CooperativeScheduler();
    const setup = createWorkspaceSetup([{ root: fileSystem.root }], fileSystem);
    const host = await AnalysisHost.open(setup, scheduler, { fileSystem });
    return new TestWorkspace(await host.check(scheduler), join(fileSystem.root, path));
  }

  private constructor(snapshot: Snapshot, file: string) {
    this.snapshot = snapshot;
    this.file = file;
  }

  /** Analyzes the file under test: as saved, or with `unsavedText`. */
  analyzeText(unsavedText?: string): Analysis {
    const { context, findings } = this.snapshot.analyzeDocument(this.file, unsavedText);
    return { context: context!, findings };
  }

  /**
   * Returns the text after the fix for `descriptor`, by the fix's title; empty if no fix is offered. In `markedText`,
   * `«` starts the finding's span and an optional `»` ends it.
   */
  applyDescriptor(markedText: string, descriptor: FixDescriptor): Record<string, string> {
    const text = markedText.replace(/[«»]/g, '');
    const start = markedText.indexOf('«');
    const end = Math.max(markedText.indexOf('»') - 1, start);
    const fixes = createFixes(createFinding(start, end, descriptor), this.analyzeText(text).context);
    return Object.fromEntries(fixes.map(({ title, edits }) => [title, applyEdits(text, edits)]));
  }
}

/** The finding has low confidence, so that its fix is not verified. */
export function createFinding(start: number, end: number, descriptor: FixDescriptor): Finding {
  const finding = { rule: 'test', span: { start, end }, message: '', keys: ['test'], score: 0.3, confidence: 'low' };
  return { ...finding, fixDescriptors: [descriptor] } as Finding;
}

/** Returns the fixes of all findings of the saved `text`, each with the text that it produces. */
export async function listFixes(peerTexts: string[], text: string): Promise<(Fix & { result: string })[]> {
  const { context, findings } = (await TestWorkspace.create(peerTexts, text)).analyzeText();
  return findings
    .flatMap((finding) => createFixes(finding, context))
    .map((fix) => ({ ...fix, result: applyEdits(text, fix.edits) }));
}

export function repeatText(text: string, count = 40): string[] {
  return Array.from({ length: count }, () => text);
}

export function joinLines(...lines: string[]): string {
  return lines.join('\n');
}
