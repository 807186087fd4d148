import { isTestDataPath } from '../../diagnostics/document-role.ts';
import { NameFormatter } from '../../diagnostics/name-formatter.ts';
import { getWorkspaceStatistics } from '../../diagnostics/statistics-view.ts';
import type { DocumentContext, Finding } from '../../diagnostics/types.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { parseDocument } from '../../xml/parser.ts';
import { applyEdits, compareSpans } from '../../xml/text-edits.ts';
import { findElementAt, findLastIndexBefore, type XmlDocument } from '../../xml/tree.ts';
import { ContentIndex } from './content-index.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { planInsertion } from './insert.ts';
import { Layout } from './layout.ts';
import { planMove } from './move.ts';
import type { FixParameters } from './parameters.ts';
import { planRemoval, planTextRemoval } from './remove.ts';
import { planRename } from './rename.ts';
import { planValueReplacement } from './replace-value.ts';
import { planNamespaceChange } from './set-namespace.ts';
import { planWrap } from './wrap.ts';

/** The actions that depend on no element's extent, which is a guess in a document with a structural error. */
const LOCAL_ACTIONS = new Set<FixDescriptor['action']>(['rename', 'replace-value']);

/** Turns the fix descriptors of one document into edits. It owns the tables that the actions share. */
export class FixPlanner {
  private readonly document: XmlDocument;
  /** A test may depend on the mistake, so no fix is safe. */
  private readonly isTestData: boolean;
  private readonly sharedContext: Omit<FixContext, 'span' | 'node' | 'element' | 'formatter'>;

  constructor(context: DocumentContext, parameters: FixParameters) {
    this.document = context.getDocument();
    this.isTestData = isTestDataPath(context.path);
    const { text } = this.document;
    this.sharedContext = {
      text,
      layout: new Layout(text),
      content: new ContentIndex(text),
      statistics: getWorkspaceStatistics(context),
      preferredPrefixes: context.workspace.statistics.prefixes,
      parameters,
    };
  }

  /** Returns undefined if `descriptor` could damage the document. The plan's edits are sorted and disjoint. */
  planFix(descriptor: FixDescriptor, finding: Finding): FixPlan | undefined {
    if (descriptor.action === 'repair-syntax') {
      const { title, edits } = descriptor;
      const { text, parseError } = this.document;
      // A structural error hides later ones, so only the result shows whether the repair is right.
      const isIncomplete = parseError && parseDocument(applyEdits(text, edits)).parseError;
      return isIncomplete ? undefined : { title, edits, canBeSafe: !this.isTestData };
    }
    const context = this.createContext(finding);
    if (!context || (this.document.parseError && !LOCAL_ACTIONS.has(descriptor.action) && isNearError(context))) {
      return undefined;
    }
    const plan = planAction(descriptor, context);
    plan?.edits.sort(compareSpans);
    return plan && this.isTestData ? { ...plan, canBeSafe: false } : plan;
  }

  private createContext({ span }: Finding): FixContext | undefined {
    const element = findElementAt(this.document, span.start);
    if (!element || element.hasSyntaxError) return undefined;
    const attribute = element.attributes[findLastIndexBefore(element.attributes, span.start + 1)];
    const node = attribute && span.start < attribute.end ? attribute : element;
    const formatter = new NameFormatter(element.scope, this.sharedContext.preferredPrefixes);
    return { ...this.sharedContext, span, node, element, formatter };
  }
}

function planAction(
  descriptor: Exclude<FixDescriptor, { action: 'repair-syntax' }>,
  context: FixContext,
): FixPlan | undefined {
  switch (descriptor.action) {
    case 'rename':
      return planRename(descriptor.to, context);
    case 'insert':
      return planInsertion(descriptor.names, context);
    case 'move':
      return planMove(descriptor.names, descriptor.into, context);
    case 'wrap':
      return planWrap(descriptor.names, descriptor.wrapper, context);
    case 'remove':
      return planRemoval(context);
    case 'remove-text':
      return planTextRemoval(context);
    case 'set-namespace':
      return planNamespaceChange(descriptor.namespace, context);
    case 'replace-value':
      return planValueReplacement(descriptor.value, context);
  }
}

/** Returns whether a child, a sibling or the parent of the element has a syntax error. */
function isNearError({ element }: FixContext): boolean {
  const { parent } = element;
  const neighbors = parent ? [parent, ...parent.children, ...element.children] : element.children;
  return neighbors.some(({ hasSyntaxError }) => hasSyntaxError);
}
