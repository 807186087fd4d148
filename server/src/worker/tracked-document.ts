import { isDeepStrictEqual } from 'node:util';
import { TextDocument, type TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import { analyzeDocument, type DocumentAnalysis, type DocumentSource } from '../analysis/analyze-document.ts';
import { summarizeBuffer } from '../analysis/summarize-buffer.ts';
import type { ConfiguredFinding, Project } from '../config/project.ts';
import type { DocumentContent } from '../indexing/document-content.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { computeReplacement } from '../util/text-difference.ts';
import { FindingBaseline } from './finding-baseline.ts';
import type { ModelReplica } from './model-replica.ts';
import { matchesTextDigest } from './text-digest.ts';

const EXCLUDED_REASON = 'left out by the option include or exclude';

interface OpenedState {
  summary: DocumentSummary;
  baseline: FindingBaseline;
}

/** The text of one open document, and what its analysis remembers from earlier versions. */
export class TrackedDocument {
  readonly key: string;
  readonly buffer: TextDocument;
  /** Duration of the last analysis that had to scan the text. */
  analysisDurationMs = 0;
  /** Whether the text was edited since it was opened or saved. */
  private hasUnsavedEdits: boolean;
  /** The text at opening, until it has been analysed. */
  private opened: OpenedState | string;
  private lastWellFormedSummary: DocumentSummary | undefined;
  private cachedContent: { options: unknown; content: DocumentContent } | undefined;
  private cachedAnalysis: { inputs: unknown[]; analysis: DocumentAnalysis } | undefined;

  constructor(key: string, text: string, version: number) {
    this.key = key;
    this.buffer = TextDocument.create(key, 'xml', version, text);
    this.hasUnsavedEdits = key.startsWith('untitled:');
    this.opened = text;
  }

  applyChanges(changes: TextDocumentContentChangeEvent[], version: number): void {
    const { buffer, opened } = this;
    for (const change of changes) {
      if (typeof opened !== 'string') {
        const edit =
          'range' in change
            ? { start: buffer.offsetAt(change.range.start), end: buffer.offsetAt(change.range.end), text: change.text }
            : computeReplacement(buffer.getText(), change.text);
        opened.baseline.applyEdit(edit, edit.text.length);
      }
      TextDocument.update(buffer, [change], version);
    }
    TextDocument.update(buffer, [], version);
    this.hasUnsavedEdits = true;
    this.cachedContent = this.cachedAnalysis = undefined;
  }

  markSaved(): void {
    this.hasUnsavedEdits = false;
  }

  /** Returns the analysis of the current text. It is the same object until the text or one of the inputs changes. */
  analyze(replica: ModelReplica, project: Project): DocumentAnalysis {
    const inputs = [replica.revision, replica.getSavedFile(this.key), project, this.hasUnsavedEdits];
    if (!this.cachedAnalysis?.inputs.every((input, index) => input === inputs[index])) {
      // Releases the previous syntax tree before the next one is built.
      this.cachedAnalysis = undefined;
      const [startTime, isScanned] = [performance.now(), this.cachedContent !== undefined];
      this.cachedAnalysis = { inputs, analysis: this.computeAnalysis(replica, project) };
      if (!isScanned) this.analysisDurationMs = performance.now() - startTime;
    }
    return this.cachedAnalysis.analysis;
  }

  private computeAnalysis(replica: ModelReplica, project: Project): DocumentAnalysis {
    const { key } = this;
    if (project.spec.root !== '' && !project.isIncluded(project.toRelativePath(key)))
      return { state: { state: 'skipped', reason: EXCLUDED_REASON }, findings: [] };
    const text = this.buffer.getText();
    const source: DocumentSource = {
      file: key,
      project,
      content: this.getContent(replica, project),
      isSaved: this.isSaved(replica),
      readText: () => text,
    };
    const { lastWellFormedSummary } = this;
    if (this.opened === text) {
      const analysis = analyzeDocument(replica, source, { lastWellFormedSummary });
      this.opened = { summary: source.content.summary, baseline: new FindingBaseline(analysis.findings) };
      this.lastWellFormedSummary = analysis.assignedSummary;
      return analysis;
    }
    if (typeof this.opened === 'string') this.opened = analyzeOpenedText(replica, source, this.opened);
    const analysis = analyzeDocument(replica, source, { lastWellFormedSummary, openedSummary: this.opened.summary });
    this.lastWellFormedSummary = analysis.assignedSummary;
    return { ...analysis, findings: this.raiseNewHints(analysis.findings, this.opened.baseline, project) };
  }

  private getContent({ setup: { clustering } }: ModelReplica, project: Project): DocumentContent {
    const options = [clustering, project.spec.options.maxFileSize];
    if (!this.cachedContent || !isDeepStrictEqual(this.cachedContent.options, options))
      this.cachedContent = { options, content: summarizeBuffer(this.buffer.getText(), project, clustering) };
    return this.cachedContent.content;
  }

  /**
   * The digest detects a reload from disk and an undo, which send no `didSave`. It fails if the editor decoded the file
   * differently or normalized its line ends, so an unedited buffer also counts, unless the saved file is well-formed.
   */
  private isSaved(replica: ModelReplica): boolean {
    const { content, textDigest } = replica.getSavedFile(this.key) ?? {};
    const isSavedFileWellFormed = content !== undefined && content.skipReason === undefined;
    return (!this.hasUnsavedEdits && !isSavedFileWellFormed) || matchesTextDigest(this.buffer.getText(), textDigest);
  }

  /** Raises a low-confidence finding that is not in `baseline` to `information`, unless its rule is set to `hint`. */
  private raiseNewHints(
    findings: ConfiguredFinding[],
    baseline: FindingBaseline,
    project: Project,
  ): ConfiguredFinding[] {
    const { getSeverity } = project.getRuleConfiguration(this.key);
    const newFindings = baseline.selectNewFindings(findings);
    return findings.map((finding) =>
      finding.confidence === 'low' && newFindings.has(finding) && getSeverity(finding.rule) !== 'hint'
        ? { ...finding, severity: 'information' }
        : finding,
    );
  }
}

/** For a document that was edited from `openedText` to `source` before its first analysis. */
function analyzeOpenedText(replica: ModelReplica, source: DocumentSource, openedText: string): OpenedState {
  const content = summarizeBuffer(openedText, source.project, replica.setup.clustering);
  const { findings } = analyzeDocument(replica, { ...source, content, isSaved: true, readText: () => openedText });
  const baseline = new FindingBaseline(findings);
  const edit = computeReplacement(openedText, source.readText());
  baseline.applyEdit(edit, edit.text.length);
  return { summary: content.summary, baseline };
}
