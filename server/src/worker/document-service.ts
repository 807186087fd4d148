import { deserialize } from 'node:v8';
import type { TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import type { DocumentAnalysis } from '../analysis/analyze-document.ts';
import {
  computeFixAllEdits,
  matchesSelector,
  toRangeEdits,
  type FindingSelector,
  type RangeEdit,
} from '../analysis/fix-all.ts';
import { getMemberClusterId } from '../analysis/model.ts';
import { toRangedFinding, type RangedFinding } from '../analysis/resolved-finding.ts';
import { mergeOptions, type Config } from '../config/options.ts';
import { Project } from '../config/project.ts';
import { getCompletions, type Completion, type CompletionList } from '../features/completion.ts';
import { createFixes } from '../features/fixes/create-fixes.ts';
import { getHover, type HoverContent } from '../features/hover.ts';
import { findKeyAt, type KeySymbol } from '../features/values/navigation.ts';
import { hasXmlExtension, startsLikeXml } from '../indexing/file-types.ts';
import { truncateText } from '../protocol/format.ts';
import type { Position, Range } from '../protocol/index.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { ValueSummary } from '../summary/value-summary.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { toRange, type Span } from '../util/positions.ts';
import { ModelReplica } from './model-replica.ts';
import { MAX_EXCERPT_LENGTH, MAX_FIXED_FINDING_COUNT } from './parameters.ts';
import type { ReplicaUpdate } from './replica-state.ts';
import { createTextReport, type TextReport } from './text-report.ts';
import { TrackedDocument } from './tracked-document.ts';

export type WithRange<T extends { span: Span }> = Omit<T, 'span'> & { range: Range };

export interface FindingFixes {
  finding: RangedFinding;
  /** The marked text, truncated for a title. */
  excerpt: string;
  fixes: { title: string; isSafe: boolean; edits: RangeEdit[] }[];
  /** Findings of the document that have the same rule and keys, this one included. */
  similarCount: number;
}

const INDEXING: DocumentAnalysis = { state: { state: 'indexing' }, findings: [] };

/**
 * Analyses open documents against a model replica and answers requests on them. Arguments and results are plain data,
 * so that it runs either on the request thread or in a document worker. `key` must name an open document.
 */
export class DocumentService {
  /** Undefined until the first update. */
  replica: ModelReplica | undefined;
  private readonly documents = new Map<string, TrackedDocument>();
  /** Keys of the documents that have been recognised as XML. They remain so, whatever their text becomes. */
  private readonly xmlKeys = new Set<string>();
  private readonly reports = new WeakMap<DocumentAnalysis, TextReport>();
  private externalProject = createExternalProject({});

  /** @param update An update, or its `v8.serialize` encoding. */
  applyUpdate(update: ReplicaUpdate | Uint8Array): void {
    this.replica = new ModelReplica(this.replica, update instanceof Uint8Array ? deserialize(update) : update);
  }

  /** Sets the options of the documents that are outside every project. */
  setExternalConfig(config: Config): void {
    this.externalProject = createExternalProject(config);
  }

  openDocument(key: string, text: string, version: number): void {
    this.documents.set(key, new TrackedDocument(key, text, version));
  }

  changeDocument(key: string, changes: TextDocumentContentChangeEvent[], version: number): void {
    this.getDocument(key).applyChanges(changes, version);
  }

  markSaved(key: string): void {
    this.getDocument(key).markSaved();
  }

  closeDocument(key: string): void {
    this.documents.delete(key);
    this.xmlKeys.delete(key);
  }

  getText(key: string): string {
    return this.getDocument(key).buffer.getText();
  }

  /** Undefined if the document is not XML. `durationMs` is the cost of analysing it after an edit. */
  createReport(key: string): { report: TextReport; durationMs: number } | undefined {
    const document = this.getDocument(key);
    const analysis = this.analyzeDocument(key);
    if (!analysis) return undefined;
    const create = (): TextReport => createTextReport(document.buffer, analysis);
    const report = analysis === INDEXING ? create() : getOrInsertComputed(this.reports, analysis, create);
    return { report, durationMs: document.analysisDurationMs };
  }

  /** Returns the id of the document's kind if the replica lacks that kind's statistics and variants. */
  getMissingKindId(key: string): string | undefined {
    const state = this.analyzeDocument(key)?.state;
    const kindId = state?.state === 'assigned' ? getMemberClusterId(state.kind) : undefined;
    return kindId === undefined || this.replica!.hasKindDetails(kindId) ? undefined : kindId;
  }

  /** Returns the summary that the document's placement describes. */
  getSummary(key: string): DocumentSummary | undefined {
    return this.analyzeDocument(key)?.assignedSummary;
  }

  getHover(key: string, position: Position): WithRange<HoverContent> | undefined {
    const { buffer } = this.getDocument(key);
    const context = this.analyzeDocument(key)?.context;
    const hover = context && getHover(context, buffer.offsetAt(position));
    return hover && { paragraphs: hover.paragraphs, range: toRange(buffer, hover.span) };
  }

  getCompletions(key: string, position: Position): CompletionList<WithRange<Completion>> {
    const { buffer } = this.getDocument(key);
    const context = this.analyzeDocument(key)?.context;
    const { items = [], isIncomplete = false } = context ? getCompletions(context, buffer.offsetAt(position)) : {};
    return { items: items.map(({ span, ...item }) => ({ ...item, range: toRange(buffer, span) })), isIncomplete };
  }

  /** Returns the key that the value at `position` defines or refers to. */
  findKey(key: string, position: Position): KeySymbol | undefined {
    const context = this.analyzeDocument(key)?.context;
    return context && findKeyAt(context, this.getDocument(key).buffer.offsetAt(position));
  }

  /** Returns the document's display path and values, unless the index has the values of the same text. */
  getUnsavedValues(key: string): { path: string; values: ValueSummary } | undefined {
    const { path, values, isSaved } = this.analyzeDocument(key)?.context ?? {};
    return values && !(isSaved && values.indexedSummary) ? { path: path!, values: values.summary } : undefined;
  }

  toRanges(key: string, spans: Span[]): Range[] {
    const { buffer } = this.getDocument(key);
    return spans.map((span) => toRange(buffer, span));
  }

  /** Returns the first `MAX_FIXED_FINDING_COUNT` findings that touch `range`, with their fixes. */
  getFixes(key: string, range: Range): FindingFixes[] {
    const { buffer } = this.getDocument(key);
    const { context, findings = [] } = this.analyzeDocument(key) ?? {};
    const [start, end] = [buffer.offsetAt(range.start), buffer.offsetAt(range.end)];
    return findings
      .filter(({ span }) => span.start <= end && start <= span.end)
      .slice(0, MAX_FIXED_FINDING_COUNT)
      .map((finding) => ({
        finding: toRangedFinding(finding, toRange(buffer, finding.span)),
        excerpt: truncateText(buffer.getText().slice(finding.span.start, finding.span.end), MAX_EXCERPT_LENGTH),
        fixes: createFixes(finding, context!).map(({ title, isSafe, edits }) => ({
          title,
          isSafe,
          edits: toRangeEdits(buffer, edits),
        })),
        similarCount: findings.filter((other) => matchesSelector(other, finding)).length,
      }));
  }

  getFixAllEdits(key: string, selector?: FindingSelector): RangeEdit[] {
    const analysis = this.analyzeDocument(key);
    return analysis ? computeFixAllEdits(analysis, selector) : [];
  }

  private getDocument(key: string): TrackedDocument {
    const document = this.documents.get(key);
    if (!document) throw new Error(`DocumentService: the document ${key} is not open.`);
    return document;
  }

  /** Undefined if the document is not XML. Editors also assign the language `xml` to files such as `go.mod`. */
  private analyzeDocument(key: string): DocumentAnalysis | undefined {
    const { replica, xmlKeys } = this;
    const document = this.getDocument(key);
    const savedFile = replica?.getSavedFile(key);
    const isXml =
      xmlKeys.has(key) ||
      hasXmlExtension(key) ||
      key.startsWith('untitled:') ||
      savedFile?.content !== undefined ||
      startsLikeXml(document.buffer.getText());
    if (!isXml) return undefined;
    xmlKeys.add(key);
    return replica && savedFile
      ? document.analyze(replica, replica.findProject(key) ?? this.externalProject)
      : INDEXING;
  }
}

function createExternalProject(config: Config): Project {
  return new Project({ root: '', label: '', options: mergeOptions(config) });
}
