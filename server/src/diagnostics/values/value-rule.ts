import { hashText } from '../../summary/value-hash.ts';
import { getFieldPath, parseFieldKey, type FieldKey } from '../../summary/value-fields.ts';
import type { Span } from '../../util/positions.ts';
import { getNamespace, type Name } from '../../xml/names.ts';
import { isTestDataPath, SVG_NAMESPACE } from '../document-role.ts';
import { createFindingKey } from '../finding-key.ts';
import type { DocumentRule, RuleMetadata } from '../rule.ts';
import {
  computeScore,
  MAX_INCONCLUSIVE_SCORE,
  MIN_HIGH_CONFIDENCE_SCORE,
  type Features,
  type Weights,
} from '../score.ts';
import type { DocumentContext, Violation } from '../types.ts';
import { getDocumentValues, type DocumentValues } from './document-values.ts';
import { VALUE_RULE_PARAMETERS } from './parameters.ts';

const XHTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';

/** A possible violation, before it is scored. */
export interface ValueCandidate {
  field: FieldKey;
  /** The offending value or reference. */
  text: string;
  /** Each gets one violation. */
  spans: Span[];
  features: Features;
  /** Whether correct files are known to look like this, so that the finding is at most a hint. */
  isInconclusive?: boolean;
  /** Called only if the candidate is reported. */
  describe(): Pick<Violation, 'message' | 'fixDescriptors' | 'relatedLocations'>;
}

export interface CandidateOptions {
  path: string;
  root: Name | undefined;
  /** Returns whether a candidate with `features` is reported. It lets a rule skip work that cannot change the result. */
  isReported: (features: Features, isInconclusive: boolean) => boolean;
}

export interface ValueRuleDefinition extends RuleMetadata {
  scope: DocumentRule['scope'];
  weights: Weights;
  findCandidates(values: DocumentValues, options: CandidateOptions): Iterable<ValueCandidate>;
}

export type ValueRule = ValueRuleDefinition & DocumentRule;

/** Adds the `check` that scores the candidates of `definition`. It reads only summaries, never the document. */
export function defineValueRule(definition: ValueRuleDefinition): ValueRule {
  function* findCandidates(values: DocumentValues, options: CandidateOptions): Iterable<ValueCandidate> {
    // A drawing program writes these values, and nobody corrects them by hand.
    if (getNamespace(options.root ?? '') === SVG_NAMESPACE) return;
    for (const candidate of definition.findCandidates(values, options)) {
      yield {
        ...candidate,
        features: { ...candidate.features, testData: Number(isTestDataPath(options.path)) },
        isInconclusive: candidate.isInconclusive || isXhtmlText(candidate.field),
      };
    }
  }
  const check = ({ values, path, summary, minConfidence }: DocumentContext): Violation[] => {
    if (!values || values.outlierIndices?.length === 0) return [];
    const minScore = minConfidence === 'high' ? MIN_HIGH_CONFIDENCE_SCORE : VALUE_RULE_PARAMETERS.minScore;
    const isReported = (features: Features, isInconclusive: boolean): boolean =>
      scoreCandidate({ features, isInconclusive }, definition.weights) >= minScore;
    const violations: Violation[] = [];
    for (const candidate of findCandidates(getDocumentValues(values), { path, root: summary.names[0], isReported })) {
      const { field, text, spans } = candidate;
      const score = scoreCandidate(candidate, definition.weights);
      if (score < minScore) continue;
      const shared = { ...candidate.describe(), keys: [createValueFindingKey(field, text)], score };
      if (score < VALUE_RULE_PARAMETERS.minSafeFixScore)
        shared.fixDescriptors = shared.fixDescriptors.map((fix) => ({ ...fix, isSpeculative: true }));
      for (const span of spans) violations.push({ ...shared, span });
    }
    return violations;
  };
  return { ...definition, findCandidates, check };
}

/** The text of an XHTML element is prose, however regular it looks. */
function isXhtmlText(field: FieldKey): boolean {
  const { element, attribute } = parseFieldKey(field);
  return !attribute && getNamespace(element) === XHTML_NAMESPACE;
}

export function scoreCandidate(
  { features, isInconclusive }: Pick<ValueCandidate, 'features' | 'isInconclusive'>,
  weights: Weights,
): number {
  return Math.min(computeScore(features, weights), isInconclusive ? MAX_INCONCLUSIVE_SCORE : 1);
}

/** Returns a key such as `weapon/@cost=5c1e09af`. It holds a hash, since keys are stored and printed outside the file. */
export function createValueFindingKey(field: FieldKey, text: string): string {
  return `${createFindingKey(...getFieldPath(field))}=${(hashText(text) >>> 0).toString(16).padStart(8, '0')}`;
}
