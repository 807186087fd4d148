import { Summarizer } from '../summary/summarize.ts';
import { parseDocument } from '../xml/parser.ts';
import type { XmlDocument } from '../xml/tree.ts';
import type { ClusterStatistics } from './cluster-statistics.ts';
import type { DocumentContext } from './types.ts';

type DerivedField = 'getDocument' | 'clusterStatistics' | 'isMember' | 'indexedSummary' | 'distance';

export interface DocumentContextOptions extends Omit<DocumentContext, DerivedField> {
  /** The parsed document, or a function that reads its text. The function is called at most once. */
  source: XmlDocument | (() => string);
  /** The document's cluster, or the nearest one. Undefined if the workspace has no cluster. */
  assignment?: {
    statistics: ClusterStatistics;
    isMember: boolean;
    distance: number;
    /** Whether `statistics` counts `workspace.indexedSummary`. */
    isCounted: boolean;
  };
}

export function createDocumentContext(options: DocumentContextOptions): DocumentContext {
  const { source, assignment, workspace } = options;
  let document: XmlDocument | undefined;
  return {
    path: options.path,
    summary: options.summary,
    values: options.values,
    syntax: options.syntax,
    syntaxStatistics: options.syntaxStatistics,
    openedSummary: options.openedSummary,
    minConfidence: options.minConfidence,
    attributeTokens: options.attributeTokens,
    getDocument: typeof source === 'function' ? () => (document ??= parseDocument(source())) : () => source,
    parseError: options.parseError,
    unreadableReason: options.unreadableReason,
    isSaved: options.isSaved,
    clusterStatistics: assignment?.statistics,
    isMember: assignment?.isMember ?? false,
    indexedSummary: assignment?.isCounted ? workspace.indexedSummary : undefined,
    distance: assignment?.distance ?? 1,
    workspace,
    isRuleEnabled: options.isRuleEnabled,
    isSuppressed: options.isSuppressed,
    cache: options.cache,
    textIdentity: options.textIdentity,
  };
}

/** Returns the context that the document of `context` has with the unsaved `text`. The cluster assignment is kept. */
export function deriveEditedContext(context: DocumentContext, text: string): DocumentContext {
  const document = parseDocument(text);
  const { summary, attributeTokens, values } = new Summarizer().summarizeDocument(document);
  return {
    ...context,
    summary,
    attributeTokens,
    values: context.values && {
      statistics: context.values.statistics,
      indexedSummary: context.values.indexedSummary,
      summary: values,
    },
    getDocument: () => document,
    parseError: document.parseError,
    syntax: document.syntax,
    isSaved: false,
    textIdentity: undefined,
  };
}
