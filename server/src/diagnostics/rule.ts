import type { Span } from '../util/positions.ts';
import type { FixDescriptor } from '../xml/fix-descriptor.ts';
import type { Name } from '../xml/names.ts';
import type { XmlElement } from '../xml/tree.ts';
import type { Message } from './message.ts';
import type { StructureFeatures } from './structure/features.ts';
import type { NodeIndex } from './structure/node-index.ts';
import type { Population, SignatureContext } from './structure/signature-context.ts';
import type { DocumentContext, RuleId, Severity, Violation } from './types.ts';

export type Rule = SignatureRule | DocumentRule;

export interface RuleMetadata {
  id: RuleId;
  defaultSeverity: Severity;
  /** One sentence. */
  description: string;
  /** A plain-text paragraph: what the rule compares, and how to resolve a finding. */
  help: string;
}

/**
 * Checks one document. The result of a `document` rule depends on that document and on aggregate statistics;
 * that of a `workspace` rule also depends on the content of other files, such as their keys.
 */
export interface DocumentRule extends RuleMetadata {
  scope: 'document' | 'workspace';
  /** The rule is applied only to a document that has no structural finding. */
  isFallback?: boolean;
  /** Runs for every file on every check, so it must return without calling `getDocument` in the usual case. */
  check(context: DocumentContext): Violation[];
}

/** Checks each distinct element signature of the workspace once. */
export interface SignatureRule<Details = unknown> extends RuleMetadata {
  scope: 'signature';
  /** The feature whose weight is the rule's prior. Rules with the same logic share one. Defaults to `id`. */
  family?: string;
  /** Its violation is reported only if no other rule reports the same name. */
  isFallback?: boolean;
  /** Other readings of the same rare name. Their suppressions apply to this rule, since the best reading can change. */
  relatedRuleIds?: readonly RuleId[];
  check(context: SignatureContext): SignatureViolation<Details>[];
  /**
   * Returns where an element with the violating signature is marked; nothing if the element refutes the violation.
   * The result is cached, so it must depend only on the arguments.
   */
  locate(target: ViolationTarget<Details>, element: XmlElement, nodes: NodeIndex): Occurrence[];
}

/** The part of a violation that holds no counts, and so survives changes to other files. */
export interface ViolationTarget<Details = unknown> {
  /** The children or attributes concerned. Of several violations for one name, the highest score is reported. */
  names: Name[];
  details: Details;
}

/** What is wrong with every element of one signature. */
export interface SignatureViolation<Details = unknown> extends ViolationTarget<Details> {
  features: StructureFeatures;
  /** A bound on the score, whatever the features. */
  maxScore?: number;
  /** Called only if the score is high enough. */
  describe: () => Message;
  /** Whether `names` are absent. The absences of one element form one finding. */
  isAbsence?: boolean;
  /** Whether `names` are usual here, and only the number of children is wrong. */
  isCountExceeded?: boolean;
  /** The usual names whose absence this violation explains. */
  explainedNames?: Name[];
  example?: ExampleQuery;
}

/** Selects an element of `population` that has `item`, and has it once if `isSingle`. */
export interface ExampleQuery {
  population: Population;
  item: Name;
  isSingle?: boolean;
}

export interface Occurrence {
  span: Span;
  /** Further evidence from the element. These features must have negative signs. */
  features?: StructureFeatures;
  fixDescriptors: FixDescriptor[];
}
