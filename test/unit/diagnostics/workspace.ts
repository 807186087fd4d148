import { DiagnosticCache } from '../../../server/src/diagnostics/diagnostic-cache.ts';
import {
  createDocumentContext,
  deriveEditedContext,
  type DocumentContextOptions,
} from '../../../server/src/diagnostics/document-context.ts';
import type { DocumentContext } from '../../../server/src/diagnostics/types.ts';
import { computeCorpusStatistics, type CorpusStatistics } from '../../../server/src/statistics/corpus-statistics.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';

export type ContextOverrides = Partial<DocumentContextOptions>;

/** The structural statistics of texts in memory. It has no clusters and no value statistics. */
export class Workspace {
  readonly files: ReadonlyMap<string, string>;
  readonly statistics: CorpusStatistics;
  /** The paths of the well-formed files, which `statistics` counts. */
  readonly paths: string[];
  private readonly contents = new Map<string, ReturnType<Summarizer['summarizeText']>>();
  private readonly cache = new DiagnosticCache();

  constructor(files: ReadonlyMap<string, string>) {
    this.files = files;
    const summarizer = new Summarizer();
    for (const [path, text] of files) this.contents.set(path, summarizer.summarizeText(text));
    const documents = Array.from(this.contents, ([path, content]) => ({ path, ...content })).filter(
      ({ parseError, summary }) => !parseError && summary.names.length > 0,
    );
    this.paths = documents.map(({ path }) => path);
    this.statistics = computeCorpusStatistics(documents);
  }

  /** Returns the context of the saved file at `path`, or of `unsavedText` in its place. */
  createContext(path: string, unsavedText?: string, overrides: ContextOverrides = {}): DocumentContext {
    const { summary, attributeTokens, parseError } = this.contents.get(path)!;
    const isIndexed = this.statistics.documentIdsByPath.has(path);
    const context = createDocumentContext({
      path,
      summary,
      attributeTokens,
      parseError,
      source: () => this.files.get(path)!,
      isSaved: true,
      workspace: {
        statistics: this.statistics,
        indexedSummary: isIndexed ? summary : undefined,
        indexedAttributeTokens: attributeTokens,
      },
      isRuleEnabled: () => true,
      isSuppressed: () => false,
      cache: this.cache,
      ...overrides,
    });
    return unsavedText === undefined ? context : deriveEditedContext(context, unsavedText);
  }
}
