import { MAX_PATHS } from '../summary/parameters.ts';
import type { ElementSignature } from '../summary/signature.ts';
import { estimateValueSummaryBytes } from '../summary/value-summary.ts';
import { PathTable } from '../trees/path-table.ts';
import { sumValues } from '../util/collections.ts';
import type { DocumentContent } from './document-content.ts';
import { MAX_INTERNED_ITEMS_PER_FILE, MEMORY_COSTS } from './parameters.ts';

/** An element with a new name adds a path, a signature, and an item to its parent's signature. */
const BYTES_PER_DISTINCT_NAME =
  MEMORY_COSTS.distinctPath + MEMORY_COSTS.distinctSignature + MEMORY_COSTS.signatureItem + 2 * MEMORY_COSTS.fileItem;

/**
 * Bounds the estimated memory of the indexed files. Paths and signatures that files share are counted once.
 * Tracking them costs time, so it starts only when the sum without sharing exceeds the limit.
 */
export class MemoryBudget {
  readonly maxBytes: number;
  private readonly contentByFile = new Map<string, DocumentContent>();
  private sharedItems: SharedItemCounter | undefined;
  private usedBytes = 0;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  get availableBytes(): number {
    return this.maxBytes - this.usedBytes;
  }

  /** Returns 0 if `content` fits, and else the number of bytes that it needs. `file` must have no reservation. */
  reserveFile(file: string, content: DocumentContent): number {
    let requiredBytes = this.estimateAddedBytes(content);
    if (requiredBytes > this.availableBytes && !this.sharedItems) {
      this.trackSharedItems();
      requiredBytes = this.estimateAddedBytes(content);
    }
    if (requiredBytes > this.availableBytes) return requiredBytes;
    this.contentByFile.set(file, content);
    this.sharedItems?.addContent(content);
    this.usedBytes += requiredBytes;
    return 0;
  }

  /**
   * Returns the number of distinct names that one more file may have, or undefined if `MAX_PATHS` is the lower limit.
   * A file needs this memory while it is parsed, even if other files share its names.
   */
  getMaxNameCount(): number | undefined {
    const computeNameCount = (): number =>
      Math.max(this.availableBytes / BYTES_PER_DISTINCT_NAME, MAX_INTERNED_ITEMS_PER_FILE);
    if (computeNameCount() < MAX_PATHS && !this.sharedItems) this.trackSharedItems();
    return computeNameCount() < MAX_PATHS ? computeNameCount() : undefined;
  }

  releaseFile(file: string): void {
    const content = this.contentByFile.get(file);
    if (!content) return;
    this.contentByFile.delete(file);
    this.sharedItems?.removeContent(content);
    this.usedBytes -= this.estimateAddedBytes(content);
  }

  private trackSharedItems(): void {
    this.sharedItems = new SharedItemCounter();
    this.usedBytes = 0;
    for (const content of this.contentByFile.values()) {
      this.usedBytes += this.estimateAddedBytes(content);
      this.sharedItems.addContent(content);
    }
  }

  private estimateAddedBytes(content: DocumentContent): number {
    const { summary, attributeTokens, values } = content;
    const { names, signatures, elements } = summary;
    const newPathCount = this.sharedItems?.countNewPaths(content) ?? names.length;
    const newSignatures = this.sharedItems?.listNewSignatures(content) ?? signatures;
    return (
      MEMORY_COSTS.file +
      MEMORY_COSTS.fileItem * (names.length + signatures.length + attributeTokens.values.length) +
      MEMORY_COSTS.element * (elements?.length ?? 0) +
      MEMORY_COSTS.distinctPath * newPathCount +
      MEMORY_COSTS.distinctSignature * newSignatures.length +
      MEMORY_COSTS.signatureItem * sumValues(newSignatures, ({ items }) => items.length) +
      MEMORY_COSTS.valueByte * estimateValueSummaryBytes(values)
    );
  }
}

/** Counts the files that have each path and each signature. */
class SharedItemCounter {
  private readonly paths = new PathTable();
  private readonly pathCounts: number[] = [];
  private readonly signatureCounts = new Map<ElementSignature['key'], number>();

  countNewPaths({ summary }: DocumentContent): number {
    let newCount = 0;
    for (const path of this.paths.findAll(summary)) if (path === undefined || this.pathCounts[path] === 0) newCount++;
    return newCount;
  }

  listNewSignatures({ summary }: DocumentContent): ElementSignature[] {
    return summary.signatures.filter(({ key }) => !this.signatureCounts.has(key));
  }

  addContent({ summary }: DocumentContent): void {
    for (const path of this.paths.addAll(summary)) this.pathCounts[path] = (this.pathCounts[path] ?? 0) + 1;
    for (const { key } of summary.signatures) this.signatureCounts.set(key, (this.signatureCounts.get(key) ?? 0) + 1);
  }

  removeContent({ summary }: DocumentContent): void {
    for (const path of this.paths.findAll(summary)) this.pathCounts[path!]--;
    for (const { key } of summary.signatures) {
      const count = this.signatureCounts.get(key)! - 1;
      if (count > 0) this.signatureCounts.set(key, count);
      else this.signatureCounts.delete(key);
    }
  }
}
