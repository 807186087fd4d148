import { Summarizer } from '../summary/summarize.ts';
import type { FileContent, FileSystem } from '../util/file-system.ts';
import { decodeText } from './decoding.ts';
import { createUnreadableContent, EMPTY_CONTENT, summarizeFileText, type DocumentContent } from './document-content.ts';
import { HEAD_LENGTH, startsLikeXml } from './file-types.ts';
import { exceedsNameCount } from './name-count.ts';
import { BYTES_PER_MEGABYTE, MAX_INTERNED_ITEMS_PER_FILE } from './parameters.ts';
import { describeReadError, getSizeSkipReason } from './skip-reasons.ts';

export interface ParseRequest {
  file: string;
  /** In megabytes. */
  maxFileSize: number;
  /** If false, the first bytes of the file decide whether it is XML. */
  isKnownXml: boolean;
  /** If set, a file with more distinct names is not summarized. */
  maxNameCount?: number;
}

/** Plain data, so that a worker thread can send it. */
export interface ParsedFile {
  content: DocumentContent;
  /** `FileStatus.version`. Undefined if the file could not be read. */
  fileVersion?: string;
  /** Set, with an empty `content`, if the file exceeds `ParseRequest.maxNameCount`. */
  hasTooManyNames?: boolean;
}

export type ParseResult = ParsedFile | 'not-xml';

/** Reads and summarizes files. It reports a file system error as `content.unreadableReason`. */
export class FileParser {
  readonly keepElements: boolean;
  private readonly fileSystem: FileSystem;
  private summarizer: Summarizer;

  constructor(fileSystem: FileSystem, keepElements: boolean) {
    this.fileSystem = fileSystem;
    this.keepElements = keepElements;
    this.summarizer = new Summarizer({ keepElements });
  }

  parseFile(request: ParseRequest): ParseResult {
    return this.parseSmallFile(request, Infinity) as ParseResult;
  }

  /** If the file is within `request.maxFileSize` but has more than `maxBytes` bytes, returns only its size. */
  parseSmallFile(
    { file, maxFileSize, isKnownXml, maxNameCount = Infinity }: ParseRequest,
    maxBytes: number,
  ): ParseResult | number {
    let fileContent: FileContent;
    try {
      if (!isKnownXml && !startsLikeXml(decodeText(this.fileSystem.readFileHead(file, HEAD_LENGTH)))) return 'not-xml';
      fileContent = this.fileSystem.readFile(file, Math.min(maxFileSize * BYTES_PER_MEGABYTE, maxBytes));
    } catch (error) {
      return isKnownXml ? createUnreadableFile(describeReadError(error)) : 'not-xml';
    }
    const { bytes, status } = fileContent;
    if (!bytes) {
      const sizeReason = getSizeSkipReason(status.size, maxFileSize);
      return sizeReason ? createUnreadableFile(sizeReason, status.version) : status.size;
    }
    const text = decodeText(bytes);
    if (exceedsNameCount(text, maxNameCount))
      return { content: EMPTY_CONTENT, fileVersion: status.version, hasTooManyNames: true };
    const content = summarizeFileText(text, this.summarizer);
    const { names, signatures } = content.summary;
    if (content.unreadableReason || names.length + signatures.length > MAX_INTERNED_ITEMS_PER_FILE)
      this.releaseInternedNames();
    if (!isKnownXml && names.length === 0 && !content.unreadableReason) return 'not-xml';
    return { content, fileVersion: status.version };
  }

  /** The summarizer retains every name that it has seen, including those of files that the index rejects. */
  releaseInternedNames(): void {
    this.summarizer = new Summarizer({ keepElements: this.keepElements });
  }
}

export function createUnreadableFile(reason: string, fileVersion?: string): ParsedFile {
  return { content: createUnreadableContent(reason), fileVersion };
}
