import { WILDCARD } from '../../clustering/types.ts';
import type { MarkupAttribute, MarkupElement, MarkupValue } from '../../features/markup/markup-tree.ts';
import { createUniqueName, type NamespaceDeclaration } from '../../features/markup/prefix-allocator.ts';
import { findMinBy, getOrInsertComputed } from '../../util/collections.ts';
import { getLocalName, getNamespace, type Name } from '../../xml/names.ts';
import type { XmlNode } from '../../xml/spans.ts';
import { walkElements, type XmlDocument, type XmlElement } from '../../xml/tree.ts';
import type { TemplateParameters } from '../parameters.ts';
import { ChildCounts } from '../samples/child-counts.ts';
import type { ElementSample } from '../samples/element-sample.ts';
import { findFindingTarget } from '../samples/flagged-nodes.ts';
import type { MemberDocument } from '../samples/member-document.ts';
import type { ObservedValue, ValueSample } from '../samples/value-sample.ts';
import type { ListedFinding } from '../source.ts';
import { listPlaceholders } from './value-placeholders.ts';

/** Any word of a value may be a namespace prefix, as in `xs:int` or in a list of prefixes. */
const PREFIX_IN_VALUE = /[\p{L}_][\p{L}\d_.-]*/gu;

export interface TemplateInput {
  /** The member whose structure the template follows. */
  exemplar: MemberDocument;
  rootSample: ElementSample;
  /** Declarations for the root element, whether or not the template uses them. */
  rootDeclarations: NamespaceDeclaration[];
  /** The values of each attribute name on all elements. */
  pooledValues: ReadonlyMap<Name, ValueSample>;
  /** An attribute or child that a smaller share of its element's occurrences have is left out. */
  minItemShare: number;
}

/**
 * Reduces an exemplar to its usual attributes and children, with one element for each list and placeholders for
 * values. Following a real member keeps combinations of names and values that are valid together.
 */
export class TemplateBuilder {
  /** The prefixes that the exemplar uses. The default namespace has the empty prefix. */
  readonly prefixes = new Map<string, string>();
  private readonly input: TemplateInput;
  private readonly parameters: TemplateParameters;
  private readonly itemShares = new Map<ElementSample, Map<Name, number>>();
  // The repairs, by node of the exemplar.
  private readonly unprunedElements = new Set<XmlElement>();
  private readonly removedNodes = new Set<XmlNode>();
  private readonly placeholderIndices = new Map<XmlNode, number>();
  // The state of the last `buildTree` call.
  private keptElements: XmlElement[] = [];
  private readonly keptPaths = new Set<ElementSample | ValueSample>();
  private readonly placeholderCounts = new Map<XmlNode, number>();
  private readonly usedHints = new Set<string>();
  private readonly declarations = new Map<string, string>();

  constructor(input: TemplateInput, parameters: TemplateParameters) {
    this.input = input;
    this.parameters = parameters;
  }

  buildTree(): MarkupElement {
    const { exemplar, rootSample, rootDeclarations } = this.input;
    this.keptElements = [];
    this.keptPaths.clear();
    this.usedHints.clear();
    this.declarations.clear();
    for (const { prefix, namespace } of rootDeclarations) this.declarations.set(prefix, namespace);
    const root = this.buildElement(exemplar.document.roots[0], rootSample);
    return { ...root, declarations: Array.from(this.declarations, ([prefix, namespace]) => ({ prefix, namespace })) };
  }

  /**
   * Adjusts the next `buildTree` call to `findings`, and returns whether that changes anything.
   * @param document The parsed text of the last tree.
   */
  repairFindings(document: XmlDocument, findings: readonly ListedFinding[]): boolean {
    const origins = new Map<XmlElement, XmlElement>();
    walkElements(document.roots, {
      open: (element) => void origins.set(element, this.keptElements[origins.size]),
      close() {},
    });
    let isChanged = false;
    for (const finding of findings) {
      const target = findFindingTarget(document, finding);
      const element = target && origins.get(target.element);
      if (!element || element.name !== target.element.name) continue;
      const node = element.attributes.find(({ name }) => name === target.attribute?.name) ?? element;
      const nextIndex = (this.placeholderIndices.get(node) ?? 0) + 1;
      if (finding.rule.startsWith('missing-')) {
        isChanged ||= !this.unprunedElements.has(element);
        this.unprunedElements.add(element);
      } else if (target.isValue && nextIndex < (this.placeholderCounts.get(node) ?? 0)) {
        isChanged = true;
        this.placeholderIndices.set(node, nextIndex);
      } else if (node !== this.keptElements[0]) {
        isChanged = true;
        this.removedNodes.add(node);
      }
    }
    return isChanged;
  }

  private buildElement(element: XmlElement, sample: ElementSample): MarkupElement {
    const { exemplar } = this.input;
    this.keptElements.push(element);
    this.keptPaths.add(sample);
    this.recordPrefix(element);
    const isUsuallyText = 2 * sample.textCount > sample.occurrenceCount && !sample.traits.has('entity-content');
    const items = this.selectItems(element, sample, isUsuallyText);
    const attributes = element.attributes
      .filter((attribute) => items.has(attribute))
      .map((attribute): MarkupAttribute => {
        const { values } = sample.attributes.get(attribute.name)!;
        this.keptPaths.add(values);
        this.recordPrefix(attribute);
        const value = this.buildValue(attribute, element, values, exemplar.getAttributeValue(element, attribute));
        return { name: attribute.name, value };
      });
    const children = this.buildChildren(
      element.children.filter((child) => items.has(child)),
      sample,
    );

    const isLeaf = element.children.length === 0;
    const hasText = children.length > 0 ? isUsuallyText && element.hasText : element.hasText || isUsuallyText;
    return {
      name: element.name,
      attributes,
      children,
      text: hasText
        ? this.buildValue(element, element, sample.text, isLeaf ? exemplar.getTextValue(element) : undefined)
        : undefined,
      isNameEditable: sample.name === WILDCARD,
    };
  }

  /** Returns the attributes and children of `element` that the template keeps. */
  private selectItems(element: XmlElement, sample: ElementSample, isUsuallyText: boolean): Set<XmlNode> {
    const shares = getOrInsertComputed(this.itemShares, sample, () => computeKeepShares(sample, this.parameters));
    const minShare = this.unprunedElements.has(element) ? 0 : this.input.minItemShare;
    const selectUsual = (nodes: readonly XmlNode[], needsOne: boolean): XmlNode[] => {
      const candidates = nodes.filter((node) => shares.has(node.name) && !this.removedNodes.has(node));
      const usualNodes = candidates.filter(({ name }) => shares.get(name)! >= minShare);
      const mostFrequent = findMinBy(candidates, ({ name }) => -shares.get(name)!);
      return usualNodes.length === 0 && needsOne && mostFrequent ? [mostFrequent] : usualNodes;
    };
    const children = selectUsual(element.children, !isUsuallyText);
    return new Set([...selectUsual(element.attributes, children.length === 0 && !element.hasText), ...children]);
  }

  /** Keeps the first child of each type and, if nothing is pruned, the later ones that add a name. */
  private buildChildren(children: readonly XmlElement[], parentSample: ElementSample): MarkupElement[] {
    const keptSamples = new Set<ElementSample>();
    const markup: MarkupElement[] = [];
    for (const child of children) {
      if (this.keptElements.length >= this.parameters.maxElementCount) break;
      const sample = parentSample.children.get(child.name)!;
      if (keptSamples.has(sample) && (this.input.minItemShare > 0 || !this.hasNewPath(child, sample))) continue;
      keptSamples.add(sample);
      markup.push(this.buildElement(child, sample));
    }
    return markup;
  }

  private hasNewPath({ attributes, children }: XmlElement, sample: ElementSample | undefined): boolean {
    if (!sample) return false;
    return (
      !this.keptPaths.has(sample) ||
      attributes.some(
        ({ name }) => sample.attributes.has(name) && !this.keptPaths.has(sample.attributes.get(name)!.values),
      ) ||
      children.some((child) => this.hasNewPath(child, sample.children.get(child.name)))
    );
  }

  private buildValue(
    node: XmlNode,
    element: XmlElement,
    values: ValueSample,
    value: ObservedValue | undefined,
  ): MarkupValue {
    const isSparse = values.nonEmptyCount + values.emptyCount < this.parameters.minFieldValueCount;
    const evidence = (isSparse && this.input.pooledValues.get(node.name)) || values;
    // Equal hints would be duplicate keys.
    const hint = createUniqueName(getLocalName(node.name), (candidate) => this.usedHints.has(candidate));
    const placeholders = listPlaceholders(
      { name: node.name, hint, sample: evidence, exemplarValue: value },
      this.parameters,
    );
    this.placeholderCounts.set(node, placeholders.length);
    const placeholder = placeholders[this.placeholderIndices.get(node) ?? 0];
    if (placeholder.choices[0] === hint) this.usedHints.add(hint);
    for (const [prefix] of placeholder.choices.join(' ').matchAll(PREFIX_IN_VALUE)) {
      const namespace = prefix === 'xml' ? undefined : element.scope.lookupNamespace(prefix);
      if (namespace && !this.declarations.has(prefix)) this.declarations.set(prefix, namespace);
    }
    return placeholder;
  }

  private recordPrefix({ name, qualifiedName }: XmlNode): void {
    const namespace = getNamespace(name);
    if (namespace && !this.prefixes.has(namespace))
      this.prefixes.set(namespace, qualifiedName.slice(0, Math.max(qualifiedName.indexOf(':'), 0)));
  }
}

/** Returns the shares of the items of `sample`. A key, or an alternative of a choice, counts as always present. */
function computeKeepShares(sample: ElementSample, parameters: TemplateParameters): Map<Name, number> {
  const shares = sample.computeItemShares();
  const choices = new ChildCounts([...sample.sequences.values()]).findChoices([...sample.children.keys()], parameters);
  for (const name of choices.flat()) shares.set(name, 1);
  for (const [name, child] of sample.children) if (child.name === WILDCARD) shares.set(name, 1);
  return shares;
}
