import { Summarizer } from '../summary/summarize.ts';
import { getBinarySkipReason, getContentSkipReason, getLimitSkipReason, getSizeSkipReason } from './skip-reasons.ts';

/** What the index keeps of one text. Plain data. The summaries are empty if the text is binary or unreadable. */
export interface DocumentContent extends ReturnType<Summarizer['summarizeText']> {
  /** Why the file is left out of the statistics. */
  skipReason?: string;
  /** Equals `skipReason` if the file could not be read or exceeds a limit. */
  unreadableReason?: string;
}

export const EMPTY_CONTENT: DocumentContent = new Summarizer().summarizeText('');

/** Summarizes saved or unsaved `text`, and applies the per-file limits. `maxFileSize` is in megabytes. */
export function summarizeFileText(text: string, summarizer: Summarizer, maxFileSize = Infinity): DocumentContent {
  const sizeReason = getSizeSkipReason(text.length, maxFileSize);
  if (sizeReason) return createUnreadableContent(sizeReason);
  const binaryReason = getBinarySkipReason(text);
  if (binaryReason) {
    // Compiled resources are often named `.xml`. Only a file that starts with markup was meant to be text.
    const startsWithMarkup = text.startsWith('<') || text.startsWith('\0<');
    return startsWithMarkup ? createUnreadableContent(binaryReason) : { ...EMPTY_CONTENT, skipReason: binaryReason };
  }
  const content: DocumentContent = summarizer.summarizeText(text);
  const limitReason = getLimitSkipReason(content.summary, content.parseError);
  if (limitReason) return createUnreadableContent(limitReason);
  const skipReason = getContentSkipReason(text, content.summary, content.parseError);
  return skipReason ? { ...content, skipReason } : content;
}

export function createUnreadableContent(reason: string): DocumentContent {
  return { ...EMPTY_CONTENT, skipReason: reason, unreadableReason: reason };
}
