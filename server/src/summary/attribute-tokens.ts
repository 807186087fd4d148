import { getLocalName, getNamespace, internString, type Name, XSD_NAMESPACE } from '../xml/names.ts';
import type { XmlAttribute, XmlElement } from '../xml/tree.ts';
import { MAX_TOKEN_LENGTH, MAX_TOKENS_PER_ATTRIBUTE } from './parameters.ts';
import type { ElementSignature } from './signature.ts';

/**
 * The attribute values of one document that structural rules use. They are separate from its summary, which an edit
 * to a value must not change. The first four arrays are parallel: one entry for each signature, attribute and token.
 */
export interface AttributeTokens {
  /** Index in `DocumentSummary.signatures`. */
  signatureIndexes: number[];
  /** Index in `ElementSignature.items`. */
  attributeIndexes: number[];
  values: string[];
  counts: number[];
  /** The local names that the document declares, as XML Schema elements and attributes or as macros. */
  declaredNames: string[];
}

export const NO_ATTRIBUTE_TOKENS: AttributeTokens = {
  signatureIndexes: [],
  attributeIndexes: [],
  values: [],
  counts: [],
  declaredNames: [],
};

const TOKEN = /[A-Za-z][\w.:-]*/y;

/** The tokens of one attribute on one signature. */
interface TokenList {
  values: string[];
  counts: number[];
}

/** Collects the `AttributeTokens` of one text. */
export class AttributeTokenBuilder {
  private readonly text: string;
  /** By signature index, then attribute index. Undefined once the attribute has a non-token or too many tokens. */
  private readonly tokenLists: (TokenList | undefined)[][] = [];
  private readonly declaredNames = new Set<string>();

  constructor(text: string) {
    this.text = text;
  }

  /** `element` must have at least one attribute. `declarationIndex` is the `findDeclarationIndex` of `signature`. */
  addElement(
    { attributes }: XmlElement,
    signature: ElementSignature,
    signatureIndex: number,
    declarationIndex: number,
  ): void {
    const lists = (this.tokenLists[signatureIndex] ??= attributes.map((attribute) => this.createTokenList(attribute)));
    for (let index = 0; index < attributes.length; index++) {
      const attribute = attributes[index];
      // A duplicate attribute shifts the indexes.
      if (attribute.name !== signature.items[index]) return;
      const list = lists[index];
      if (list && !this.countToken(list, attribute)) lists[index] = undefined;
      if (index === declarationIndex && this.isToken(attribute)) this.declaredNames.add(this.readValue(attribute));
    }
  }

  finish(): AttributeTokens {
    const tokens: AttributeTokens = {
      signatureIndexes: [],
      attributeIndexes: [],
      values: [],
      counts: [],
      declaredNames: Array.from(this.declaredNames, internString),
    };
    this.tokenLists.forEach((lists, signatureIndex) => {
      lists.forEach((list, attributeIndex) => {
        list?.values.forEach((value, index) => {
          tokens.signatureIndexes.push(signatureIndex);
          tokens.attributeIndexes.push(attributeIndex);
          tokens.values.push(internString(value));
          tokens.counts.push(list.counts[index]);
        });
      });
    });
    if (tokens.values.length === 0 && tokens.declaredNames.length === 0) return NO_ATTRIBUTE_TOKENS;
    // The copies have no spare capacity.
    const { signatureIndexes, attributeIndexes, values, counts, declaredNames } = tokens;
    return {
      signatureIndexes: signatureIndexes.slice(),
      attributeIndexes: attributeIndexes.slice(),
      values: values.slice(),
      counts: counts.slice(),
      declaredNames,
    };
  }

  private createTokenList(attribute: XmlAttribute): TokenList | undefined {
    return this.isToken(attribute) ? { values: [this.readValue(attribute)], counts: [0] } : undefined;
  }

  /** Returns false if the value is not a token or `list` is full. */
  private countToken({ values, counts }: TokenList, attribute: XmlAttribute): boolean {
    const length = attribute.end - 1 - attribute.valueStart;
    for (let index = 0; index < values.length; index++) {
      if (values[index].length !== length || !this.text.startsWith(values[index], attribute.valueStart)) continue;
      counts[index]++;
      return true;
    }
    if (values.length >= MAX_TOKENS_PER_ATTRIBUTE || !this.isToken(attribute)) return false;
    values.push(this.readValue(attribute));
    counts.push(1);
    return true;
  }

  private isToken({ valueStart, end }: XmlAttribute): boolean {
    TOKEN.lastIndex = valueStart;
    return end - 1 - valueStart <= MAX_TOKEN_LENGTH && TOKEN.test(this.text) && TOKEN.lastIndex === end - 1;
  }

  private readValue(attribute: XmlAttribute): string {
    return readRawValue(this.text, attribute);
  }
}

/** Returns the undecoded value of `attribute`, which is what `AttributeTokens.values` holds. */
export function readRawValue(text: string, { valueStart, end }: XmlAttribute): string {
  return text.slice(valueStart, end - 1);
}

/** Returns the index of the attribute whose value is a declared name, or -1. */
export function findDeclarationIndex({ name, items }: ElementSignature): number {
  const index = items.indexOf('@name');
  return index >= 0 && isDeclaration(name) ? index : -1;
}

function isDeclaration(name: Name): boolean {
  if (name[0] === '{' && getNamespace(name) === XSD_NAMESPACE) return /\}(?:element|attribute)$/.test(name);
  return /^macro/i.test(getLocalName(name));
}
