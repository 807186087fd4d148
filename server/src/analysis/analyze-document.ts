import { isDeepStrictEqual } from 'node:util';
import type { Assignment } from '../clustering/types.ts';
import { shouldCompareWithVariant } from '../clustering/typicality.ts';
import type { ConfiguredFinding, Project } from '../config/project.ts';
import { computeFindings } from '../diagnostics/compute-findings.ts';
import { createDocumentContext } from '../diagnostics/document-context.ts';
import type { Confidence, DocumentContext } from '../diagnostics/types.ts';
import type { DocumentContent } from '../indexing/document-content.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { DocumentState } from './document-state.ts';
import type { IndexedFile, ModelView } from './model-view.ts';
import { getMemberClusterId } from './model.ts';

/** One version of a document's text, saved or not. */
export interface DocumentSource {
  file: string;
  project: Project;
  content: DocumentContent;
  /** Whether the text equals the file on disk. */
  isSaved: boolean;
  /** Called only if a finding or a language feature needs the syntax tree. */
  readText: () => string;
}

export interface AnalysisOptions {
  /** `high` omits the hints, and so avoids parsing a file that has nothing else. */
  minConfidence?: Confidence;
  /** Decides the cluster of unsaved text that is not well-formed. Defaults to the saved summary. */
  lastWellFormedSummary?: DocumentSummary;
  /** The summary of the document when the editor opened it. */
  openedSummary?: DocumentSummary;
}

export interface DocumentAnalysis {
  state: DocumentState;
  /** The summary that `state` describes. While the text is half-typed, it is the last well-formed one. */
  assignedSummary?: DocumentSummary;
  /** Undefined if the text is not checked at all. */
  context?: DocumentContext;
  findings: ConfiguredFinding[];
}

/**
 * Assigns `source` to a cluster and checks it. This is the only path from a document to its findings, for saved files
 * and editor buffers alike.
 */
export function analyzeDocument(
  model: ModelView,
  source: DocumentSource,
  options: AnalysisOptions = {},
): DocumentAnalysis {
  const { file, project, content, isSaved } = source;
  const { tables, granularity } = model;
  const path = project.toDisplayPath(file);
  const indexedFile = model.getIndexedFile(file);
  const indexed = isCounted(indexedFile?.content) ? indexedFile!.content : undefined;
  const isHalfTyped = !isSaved && !isCounted(content) && content.unreadableReason === undefined;
  const assignedSummary = isHalfTyped
    ? (options.lastWellFormedSummary ?? indexed?.summary)
    : isCounted(content)
      ? content.summary
      : undefined;
  const { kind, variant } = assignClusters(model, assignedSummary ?? content.summary, indexedFile);
  const { isRuleEnabled, isSuppressed } = project.getRuleConfiguration(file);
  const values = {
    statistics: tables.values,
    summary: content.values,
    indexedSummary: indexedFile?.content.unreadableReason === undefined ? indexedFile?.content.values : undefined,
    outlierIndices: model.getValueOutliers?.(path, content.values),
  };
  const context = createDocumentContext({
    path,
    summary: content.summary,
    attributeTokens: content.attributeTokens,
    parseError: content.parseError,
    unreadableReason: content.unreadableReason,
    syntax: content.syntax,
    syntaxStatistics: tables.syntax,
    values,
    source: source.readText,
    isSaved,
    openedSummary: options.openedSummary,
    minConfidence: options.minConfidence,
    assignment: kind && {
      statistics: { cluster: kind.cluster, statistics: model.getKindStatistics?.(kind.cluster.id) },
      isMember: kind.isMember,
      distance: kind.distance,
      isCounted: kind.isMember && kind.cluster.id === getCountingKindId(indexedFile),
    },
    workspace: {
      statistics: tables.structure,
      indexedSummary: indexed?.summary,
      indexedAttributeTokens: indexed?.attributeTokens,
    },
    isRuleEnabled,
    isSuppressed,
    cache: model.diagnosticCache,
    textIdentity: content,
  });
  const state: DocumentState = assignedSummary
    ? {
        state: 'assigned',
        kind,
        variant,
        isComparedWithVariant: variant !== undefined && shouldCompareWithVariant(assignedSummary, kind!, variant),
        granularity,
        rootName: assignedSummary.names[0],
      }
    : { state: 'skipped', reason: content.skipReason! };
  return { state, assignedSummary, context, findings: project.applyRuleConfiguration(file, computeFindings(context)) };
}

/** Returns whether `content` is well-formed and within the limits, as the statistics require. */
function isCounted(content: DocumentContent | undefined): boolean {
  return content !== undefined && content.skipReason === undefined;
}

/** Returns the id of the kind whose statistics count `indexedFile`. */
function getCountingKindId(indexedFile: IndexedFile | undefined): string | undefined {
  return isCounted(indexedFile?.content) ? getMemberClusterId(indexedFile!.kind) : undefined;
}

/** While `summary` has the saved paths, the saved assignment holds, so that opening a file does not change it. */
function assignClusters(
  model: ModelView,
  summary: DocumentSummary,
  indexedFile: IndexedFile | undefined,
): { kind: Assignment | undefined; variant: Assignment | undefined } {
  if (summary.names.length === 0) return { kind: undefined, variant: undefined };
  const savedSummary = indexedFile?.content.summary;
  const unchangedFile = savedSummary && haveEqualPaths(summary, savedSummary) ? indexedFile : undefined;
  const kind = unchangedFile
    ? unchangedFile.kind
    : model.kindAssigner.assignDocument(summary, getCountingKindId(indexedFile));
  const variant = kind?.isMember
    ? (unchangedFile?.variant ?? model.assignVariant?.(kind.cluster.id, summary, indexedFile?.variant?.cluster.id))
    : undefined;
  return { kind, variant };
}

function haveEqualPaths(a: DocumentSummary, b: DocumentSummary): boolean {
  return a === b || isDeepStrictEqual([a.names, a.parents, a.elements], [b.names, b.parents, b.elements]);
}
