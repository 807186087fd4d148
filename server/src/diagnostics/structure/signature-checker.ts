import { AssociationMiner } from '../../statistics/association-rules.ts';
import type { ElementStatistics } from '../../statistics/element-statistics.ts';
import type { Dependency, StatisticsView } from '../../statistics/statistics-view.ts';
import { DOCUMENT, type ElementSignature } from '../../summary/signature.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { Message } from '../message.ts';
import type { DiagnosticParameters } from '../parameters.ts';
import { SIGNATURE_RULES } from '../registry.ts';
import type { ExampleQuery, SignatureRule, SignatureViolation } from '../rule.ts';
import { computeScore, type Features } from '../score.ts';
import type { Example } from '../types.ts';
import { createSignatureContext } from './signature-context.ts';

/** A violation of a rule by all elements with one signature and discriminator value. */
export interface Candidate {
  rule: SignatureRule;
  signature: ElementSignature;
  value: string | undefined;
  violation: Omit<SignatureViolation, 'describe'>;
  message: Message;
  /** The features of `violation`, and the rule's family. */
  features: Features;
  /** An upper bound: evidence from the element and the document only lowers it. */
  score: number;
  /** Equal for candidates that have the same occurrences in a given text. */
  locationKey: string;
  /** In up to two different files, so that one is not the checked file. */
  examples: Example[];
}

interface CheckResult {
  candidates: readonly Candidate[];
  dependencies: Dependency[];
}

const NO_CANDIDATES: readonly Candidate[] = [];
/** After the first example, at most this many further signatures are searched for one in another file. */
const MAX_EXAMPLE_ROW_COUNT = 20;

/** Applies the signature rules. A result is reused for as long as the statistics that it read are unchanged. */
export class SignatureChecker {
  private readonly parameters: DiagnosticParameters;
  private readonly minScore: number;
  private readonly miner: AssociationMiner;
  private readonly candidatesByView = new WeakMap<
    StatisticsView,
    Map<string | undefined, Map<string, readonly Candidate[]>>
  >();
  private readonly resultsByElement = new WeakMap<ElementStatistics, Map<string, CheckResult>>();

  constructor(parameters: DiagnosticParameters, minScore = parameters.minScore) {
    this.parameters = parameters;
    this.minScore = minScore;
    this.miner = new AssociationMiner(parameters.statistics);
  }

  /** Returns a function that gives the candidates of a signature that `view` counts, with a discriminator value if any. */
  bindView(view: StatisticsView): (signature: ElementSignature, value?: string) => readonly Candidate[] {
    const candidatesByValue = getOrInsertComputed(this.candidatesByView, view, () => new Map());
    return (signature, value) => {
      let candidatesByKey = candidatesByValue.get(value);
      if (!candidatesByKey) candidatesByValue.set(value, (candidatesByKey = new Map()));
      let candidates = candidatesByKey.get(signature.key);
      if (!candidates) candidatesByKey.set(signature.key, (candidates = this.checkSignature(signature, value, view)));
      return candidates;
    };
  }

  private checkSignature(
    signature: ElementSignature,
    value: string | undefined,
    view: StatisticsView,
  ): readonly Candidate[] {
    const element = view.getElementStatistics(signature.name);
    if (!element || element.items.size === 0) return NO_CANDIDATES;
    const results = getOrInsertComputed(this.resultsByElement, element, () => new Map<string, CheckResult>());
    const key = value === undefined ? signature.key : `${value} ${signature.key}`;
    const previous = results.get(key);
    if (previous && view.areDependenciesUnchanged(previous.dependencies)) return previous.candidates;
    const { result: candidates, dependencies } = view.recordDependencies(() => this.applyRules(signature, value, view));
    results.set(key, { candidates, dependencies });
    return candidates;
  }

  private applyRules(
    signature: ElementSignature,
    value: string | undefined,
    view: StatisticsView,
  ): readonly Candidate[] {
    const { weights } = this.parameters;
    const context = createSignatureContext(signature, value, view, this.miner, this.parameters);
    const candidates: Candidate[] = [];
    for (const rule of SIGNATURE_RULES) {
      for (const { describe, ...violation } of rule.check(context)) {
        const features: Features = Object.assign(violation.features, { [rule.family ?? rule.id]: 1 });
        const score = Math.min(computeScore(features, weights), violation.maxScore ?? 1);
        if (score < this.minScore) continue;
        const locationKey = JSON.stringify([rule.id, violation.names, violation.details]);
        const examples = violation.example ? findExamples(violation.example, signature, view) : [];
        candidates.push({
          rule,
          signature,
          value,
          violation,
          message: describe(),
          features,
          score,
          locationKey,
          examples,
        });
      }
    }
    // A name with U+FFFD was decoded with the wrong encoding.
    return candidates.length > 0 && !signature.key.includes('\uFFFD') ? candidates : NO_CANDIDATES;
  }
}

/** Also keeps the candidates that are reported only in edited text. They are about ten times as many. */
export class EditSignatureChecker extends SignatureChecker {
  constructor(parameters: DiagnosticParameters) {
    super(parameters, parameters.minEditedScore);
  }
}

/** Returns elements with the most frequent signatures that meet every condition of `query`. */
function findExamples(
  { population, item, isSingle }: ExampleQuery,
  violating: ElementSignature,
  view: StatisticsView,
): Example[] {
  const { name, parent, condition, antecedent } = population;
  const statistics = condition
    ? view.getTypeStatistics(name, condition.value)
    : view.getElementStatistics(name, parent);
  const rows = (statistics?.items.get(item)?.rows ?? []).values().filter(({ payload }) => {
    return (
      payload.key !== violating.key &&
      (!antecedent || payload.items.includes(antecedent)) &&
      !(isSingle && payload.repeated.includes(item))
    );
  });
  const examples: Example[] = [];
  for (const row of rows.take(MAX_EXAMPLE_ROW_COUNT)) {
    for (const path of view.getFirstPaths(row)) {
      if (path === examples[0]?.path) continue;
      examples.push(
        name === DOCUMENT
          ? { path, names: [item] }
          : { path, names: [name, item], signatureKey: row.payload.key, condition },
      );
      if (examples.length === 2) return examples;
    }
  }
  return examples;
}
