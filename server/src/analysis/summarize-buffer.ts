import { requiresElements } from '../clustering/strategies.ts';
import type { ClusteringOptions } from '../clustering/types.ts';
import type { Project } from '../config/project.ts';
import { summarizeFileText, type DocumentContent } from '../indexing/document-content.ts';
import { Summarizer } from '../summary/summarize.ts';

/** Summarizes unsaved `text` as the index would. It uses a new summarizer, so that half-typed names are not retained. */
export function summarizeBuffer(text: string, project: Project, clustering: ClusteringOptions): DocumentContent {
  const summarizer = new Summarizer({ keepElements: requiresElements(clustering) });
  return summarizeFileText(text, summarizer, project.spec.options.maxFileSize);
}
