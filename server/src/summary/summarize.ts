import { scanDocument } from '../xml/scanner.ts';
import { walkElements, type Visitor, type XmlDocument, type XmlElement } from '../xml/tree.ts';
import { SummaryBuilder, type DocumentSummary } from './document-summary.ts';
import { SignatureInterner } from './interner.ts';
import { FieldInterner } from './value-fields.ts';
import { ValueBuffers, ValueSummaryBuilder } from './value-summary-builder.ts';
import type { ValueSummary } from './value-summary.ts';

/** All that is kept of one document. */
export interface Summaries {
  summary: DocumentSummary;
  attributeTokens: ReturnType<SummaryBuilder['getAttributeTokens']>;
  values: ValueSummary;
}

/** The scanner's results other than its visitor. */
type ScanResult = Omit<ReturnType<typeof scanDocument>, 'visitor'>;

/** Summarizes structure and values in one pass. Reuse it for many documents, since it interns what they share. */
export class Summarizer {
  private readonly keepElements: boolean;
  private readonly signatureInterner = new SignatureInterner();
  private readonly fieldInterner = new FieldInterner();
  private readonly valueBuffers = new ValueBuffers();

  constructor({ keepElements = false }: { keepElements?: boolean } = {}) {
    this.keepElements = keepElements;
  }

  /** Summarizes `text` without building its tree. */
  summarizeText(text: string): Summaries & ScanResult {
    const { visitor, ...scanResult } = scanDocument(text, () => this.createVisitor(text), this.signatureInterner.scope);
    return { ...visitor.finish(), ...scanResult };
  }

  summarizeDocument(document: XmlDocument): Summaries {
    const visitor = this.createVisitor(document.text);
    walkElements(document.roots, visitor);
    return visitor.finish();
  }

  private createVisitor(text: string): SummaryVisitor {
    return new SummaryVisitor(
      new SummaryBuilder(this.signatureInterner, this.keepElements, text),
      new ValueSummaryBuilder(text, this.fieldInterner, this.valueBuffers),
    );
  }
}

class SummaryVisitor implements Visitor {
  private readonly structure: SummaryBuilder;
  private readonly values: ValueSummaryBuilder;

  constructor(structure: SummaryBuilder, values: ValueSummaryBuilder) {
    this.structure = structure;
    this.values = values;
  }

  get shouldStop(): boolean {
    return this.structure.shouldStop;
  }

  open(element: XmlElement): void {
    this.structure.open(element);
    this.values.open(element);
  }

  close(element: XmlElement): void {
    this.structure.close(element);
    this.values.close(element);
  }

  finish(): Summaries {
    return {
      summary: this.structure.finish(),
      attributeTokens: this.structure.getAttributeTokens(),
      values: this.values.finish(),
    };
  }
}
