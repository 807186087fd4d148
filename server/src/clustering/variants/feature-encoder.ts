import type { DocumentSummary } from '../../summary/document-summary.ts';
import type { ElementSignature } from '../../summary/signature.ts';
import { hashText } from '../../trees/structural-hash.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import type { VariantParameters } from '../parameters.ts';
import type { ClusterModel } from '../types.ts';
import { generalizeName } from '../wildcards.ts';

/** An attribute or a child of one element name. */
export interface Item {
  elementId: number;
  /** Number of documents of the sample that have it. */
  documentCount: number;
  hash: number;
}

/** The set of items that one occurrence of an element has. */
export interface Itemset {
  elementId: number;
  itemIds: number[];
  hash: number;
}

/** A document as a sparse vector of itemset weights. */
export interface FeatureVector {
  itemsetIds: number[];
  weights: number[];
}

interface ItemCounter {
  documentCount: number;
  lastDocument: number;
}

/** Assigns ids to the elements and items of a sample of documents, and to the itemsets of any document. */
export class FeatureEncoder {
  readonly items: Item[] = [];
  readonly itemsets: Itemset[] = [];
  private readonly kind: Pick<ClusterModel, 'wildcards'>;
  private readonly maxElementWeight: number;
  private readonly elements = new Map<Name, { id: number; itemIds: Map<Name, number> }>();
  private readonly itemsetIdByKey = new Map<string, number>();
  /** By signature key; -1 for an element that has no item in `items`. */
  private readonly itemsetIdBySignature = new Map<string, number>();
  /** By element id; all 0 between calls. */
  private readonly occurrenceCounts: Float64Array;

  constructor(sample: DocumentSummary[], kind: Pick<ClusterModel, 'wildcards'>, parameters: VariantParameters) {
    this.kind = kind;
    this.maxElementWeight = parameters.maxElementWeight;
    for (const [elementName, counters] of this.countItemDocuments(sample)) {
      for (const [itemName, { documentCount }] of counters) {
        if (documentCount < parameters.minItemDocumentCount) continue;
        const element = getOrInsertComputed(this.elements, elementName, () => ({
          id: this.elements.size,
          itemIds: new Map<Name, number>(),
        }));
        element.itemIds.set(itemName, this.items.length);
        this.items.push({ elementId: element.id, documentCount, hash: hashText(`${elementName} ${itemName}`) });
      }
    }
    this.occurrenceCounts = new Float64Array(this.elementCount);
  }

  get elementCount(): number {
    return this.elements.size;
  }

  encodeDocument({ signatures, signatureCounts }: DocumentSummary): FeatureVector {
    const { occurrenceCounts, itemsets } = this;
    const itemsetIds: number[] = [];
    const weights: number[] = [];
    for (let index = 0; index < signatures.length; index++) {
      const id = this.itemsetIdBySignature.get(signatures[index].key) ?? this.addSignature(signatures[index]);
      if (id < 0) continue;
      itemsetIds.push(id);
      weights.push(signatureCounts[index]);
      occurrenceCounts[itemsets[id].elementId] += signatureCounts[index];
    }
    for (let index = 0; index < weights.length; index++)
      weights[index] *= Math.min(1, this.maxElementWeight / occurrenceCounts[itemsets[itemsetIds[index]].elementId]);
    for (const id of itemsetIds) occurrenceCounts[itemsets[id].elementId] = 0;
    return { itemsetIds, weights };
  }

  private addSignature(signature: ElementSignature): number {
    const { name, items } = this.generalizeSignature(signature);
    const element = this.elements.get(name);
    let id = -1;
    if (element) {
      const itemIds = [...new Set(items.map((item) => element.itemIds.get(item)))]
        .filter((itemId) => itemId !== undefined)
        .sort((a, b) => a - b);
      id = getOrInsertComputed(this.itemsetIdByKey, `${element.id} ${itemIds.join()}`, () => {
        const hash = itemIds.reduce((total, itemId) => total + this.items[itemId].hash, hashText(name));
        return this.itemsets.push({ elementId: element.id, itemIds, hash }) - 1;
      });
    }
    this.itemsetIdBySignature.set(signature.key, id);
    return id;
  }

  /** Returns a counter for each element name and item name. */
  private countItemDocuments(sample: DocumentSummary[]): Map<Name, Map<Name, ItemCounter>> {
    const countersByElement = new Map<Name, Map<Name, ItemCounter>>();
    const countersBySignature = new Map<string, ItemCounter[]>();
    const createCounters = (signature: ElementSignature): ItemCounter[] => {
      const { name, items } = this.generalizeSignature(signature);
      const counters = items.map((item) => {
        const countersByItem = getOrInsertComputed(countersByElement, name, () => new Map<Name, ItemCounter>());
        return getOrInsertComputed(countersByItem, item, () => ({ documentCount: 0, lastDocument: -1 }));
      });
      countersBySignature.set(signature.key, counters);
      return counters;
    };
    sample.forEach(({ signatures }, document) => {
      for (const signature of signatures) {
        for (const counter of countersBySignature.get(signature.key) ?? createCounters(signature)) {
          if (counter.lastDocument !== document) counter.documentCount++;
          counter.lastDocument = document;
        }
      }
    });
    return countersByElement;
  }

  private generalizeSignature(signature: ElementSignature): Pick<ElementSignature, 'name' | 'items'> {
    if (this.kind.wildcards.fixedChildNamesByParent.size === 0) return signature;
    const name = generalizeName(this.kind, signature.parent, signature.name);
    return { name, items: signature.items.map((item) => generalizeName(this.kind, name, item)) };
  }
}
