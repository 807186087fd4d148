import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';
import type { ValueContext } from '../statistics/values/value-statistics.ts';
import type { AttributeTokens } from '../summary/attribute-tokens.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { Span } from '../util/positions.ts';
import type { FixDescriptor } from '../xml/fix-descriptor.ts';
import type { Name } from '../xml/names.ts';
import type { ParseError, SyntaxStatistics, SyntaxSummary } from '../xml/syntax-summary.ts';
import type { XmlDocument } from '../xml/tree.ts';
import type { ClusterStatistics } from './cluster-statistics.ts';
import type { DiagnosticCache } from './diagnostic-cache.ts';
import type { Confidence } from './score.ts';

export type Severity = 'error' | 'warning' | 'information' | 'hint';
export type { Confidence };
/** The `id` of a rule in the registry. */
export type RuleId = string;

/** A document and the statistics that it is checked against. Build it with `createDocumentContext`. */
export interface DocumentContext {
  path: string;
  /** Summary of the current text. Checking is fastest when it is identical to `workspace.indexedSummary`. */
  summary: DocumentSummary;
  /** Attribute tokens of the current text. */
  attributeTokens?: AttributeTokens;
  /** The values of the current text, and the statistics of all values. */
  values?: ValueContext;
  /** May read and parse the file. Call it only after the summaries have shown a violation. */
  getDocument: () => XmlDocument;
  /** First parse error of the current text, available without calling `getDocument`. */
  parseError?: ParseError;
  /** The syntax errors of the current text, and their frequency in the workspace. */
  syntax?: SyntaxSummary;
  syntaxStatistics?: SyntaxStatistics;
  /** Why the file could not be read or exceeds a limit. If set, `summary` is empty. */
  unreadableReason?: string;
  /** Whether the current text equals the text on disk. */
  isSaved: boolean;
  /** Statistics of the document's cluster, or of the nearest cluster if `isMember` is false. */
  clusterStatistics: ClusterStatistics | undefined;
  isMember: boolean;
  /** The summary under which `clusterStatistics` counts this file, if it does. */
  indexedSummary: DocumentSummary | undefined;
  /** Distance to the cluster's representative. */
  distance: number;
  /** Statistics of all files, and the summary and tokens under which they count this file, if they do. */
  workspace: {
    statistics: CorpusStatistics;
    indexedSummary: DocumentSummary | undefined;
    indexedAttributeTokens?: AttributeTokens;
  };
  /** For an open document, its summary when it was opened. An edit since then needs less evidence to be reported. */
  openedSummary?: DocumentSummary;
  /** If `high`, findings with low confidence are omitted, and a file that has only those is not parsed. */
  minConfidence?: Confidence;
  isRuleEnabled: (rule: RuleId) => boolean;
  isSuppressed: (rule: RuleId, key: string) => boolean;
  cache: DiagnosticCache;
  /** An object that is replaced whenever the text changes. With it, unchanged findings are reused without parsing. */
  textIdentity?: object;
}

/** A rule's result at one span. Plain data. */
export interface Violation {
  span: Span;
  message: string;
  /** One suppression key for each name concerned, such as `weapon/@cost`. See `createFindingKey`. */
  keys: string[];
  /** Estimated probability that this is a mistake, in [0, 1]. See `computeScore`. */
  score: number;
  /** The inputs of `score`, for fitting the weights. */
  features?: Readonly<Record<string, number>>;
  /** Alternative fixes, most plausible first. */
  fixDescriptors: FixDescriptor[];
  example?: Example;
  relatedLocations?: RelatedLocation[];
}

export interface Finding extends Violation {
  rule: RuleId;
  confidence: Confidence;
}

/** An element or attribute that follows the convention which a finding cites. */
export interface Example {
  path: string;
  /** Suffix of the path to the node, such as a parent and its child. */
  names: Name[];
  /** If set, the `ElementSignature.key` of the element that has the node as a child or attribute. */
  signatureKey?: string;
  /** If set, that element also has this attribute value. */
  condition?: { attribute: Name; value: string };
}

/** A location that explains a finding, such as the first occurrence of a duplicate key. */
export interface RelatedLocation {
  message: string;
  /** `DocumentContext.path` of the file. */
  path: string;
  /** Offsets in that file, or a locator if the file was not read. */
  target: Span | ValueLocator;
}

/** Identifies the first node whose path ends in `names` and whose decoded value is `value`. */
export interface ValueLocator {
  names: Name[];
  value: string;
}
