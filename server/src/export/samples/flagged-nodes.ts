import type { RuleId } from '../../diagnostics/types.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { XmlNode } from '../../xml/spans.ts';
import { findElementAt, type XmlAttribute, type XmlDocument, type XmlElement } from '../../xml/tree.ts';
import type { ListedFinding } from '../source.ts';

/** Their findings are about the whole file. */
const DOCUMENT_RULES = new Set(['syntax-error', 'unreadable-file', 'unusual-document']);
/** Their findings are about the relation of a value to others, which the schema does not express. */
export const IDENTITY_RULES = new Set(['duplicate-key', 'unresolved-reference']);

export interface FindingTarget {
  element: XmlElement;
  /** Set if the finding is on an attribute of `element`. */
  attribute: XmlAttribute | undefined;
  /** Whether the finding is in the attribute's value or the element's text, and not on its name. */
  isValue: boolean;
}

/** Returns the node at the start of the span of `finding`, or undefined if that is outside the root element. */
export function findFindingTarget(document: XmlDocument, { span }: ListedFinding): FindingTarget | undefined {
  const element = findElementAt(document, span.start);
  if (!element) return undefined;
  const attribute = element.attributes.find(({ start, end }) => start <= span.start && span.start < end);
  return { element, attribute, isValue: span.start >= (attribute?.valueStart ?? element.contentStart) };
}

/** The parts of one document that its listed findings report, and that therefore are no evidence. */
export class FlaggedNodes {
  /** Whether no part of the document is evidence. */
  readonly isDocumentFlagged: boolean;
  /** Elements and attributes that should not be there. */
  readonly nodes = new Set<XmlNode>();
  /** Elements and attributes with a wrong value, each with the rule that reports it. */
  readonly values = new Map<XmlNode, RuleId>();
  /** Elements that a finding may have deprived of an attribute or a child. */
  private readonly incompleteElements = new Set<XmlElement>();
  /** Elements that hold a misplaced node, which may be missing from any of their children. */
  private readonly misplacementParents = new Set<XmlElement>();
  /** By parent, the names that may occur in it only once. */
  private readonly repeatedNames = new Map<XmlElement, Set<string>>();

  constructor(document: XmlDocument, findings: readonly ListedFinding[]) {
    for (const finding of findings) {
      const target = IDENTITY_RULES.has(finding.rule) ? undefined : findFindingTarget(document, finding);
      if (target) this.addFinding(finding.rule, target);
    }
    for (const [parent, names] of this.repeatedNames) {
      const repeatedChildren = parent.children.filter(({ name }) => names.has(name));
      for (const children of Map.groupBy(repeatedChildren, ({ name }) => name).values())
        for (const child of children.slice(1)) this.nodes.add(child);
    }
    this.isDocumentFlagged =
      findings.some(({ rule }) => DOCUMENT_RULES.has(rule)) || document.roots.some((root) => this.nodes.has(root));
  }

  /** Returns whether the absence of an attribute or a child from `element` is evidence. */
  isComplete(element: XmlElement): boolean {
    return !this.incompleteElements.has(element) && !(element.parent && this.misplacementParents.has(element.parent));
  }

  private addFinding(rule: RuleId, { element, attribute, isValue }: FindingTarget): void {
    const owner = attribute ? element : element.parent;
    if (rule.startsWith('missing-')) {
      this.incompleteElements.add(element);
    } else if (isValue) {
      this.values.set(attribute ?? element, rule);
    } else if (rule === 'repeated-element' && owner) {
      getOrInsertComputed(this.repeatedNames, owner, () => new Set()).add(element.name);
      this.incompleteElements.add(owner);
    } else {
      this.nodes.add(attribute ?? element);
      if (owner) this.incompleteElements.add(owner);
      if (owner && rule.startsWith('misplaced-')) {
        this.misplacementParents.add(owner);
        if (owner.parent) this.incompleteElements.add(owner.parent);
      }
    }
  }
}
