import type { ElementSignature } from '../summary/signature.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import type { ElementStatistics, Frequency } from './element-statistics.ts';
import { computeEffectiveSampleSize, computeShare, subtractFrequency } from './measures.ts';
import type { StatisticsParameters } from './parameters.ts';

/** States that the elements of `population` that have `antecedent` usually have `consequent`. */
export interface AssociationRule {
  population: ElementStatistics;
  /** Undefined for a rule about all elements of `population`. */
  antecedent: Name | undefined;
  consequent: Name;
  antecedentSupport: Frequency;
  jointSupport: Frequency;
  /** Ranks the rules for one consequent. It grows with the support and falls superlinearly with the exceptions. */
  strength: number;
}

/** Mines and memoizes the association rules that have exceptions. */
export class AssociationMiner {
  private readonly parameters: StatisticsParameters;
  private readonly rules = new WeakMap<ElementStatistics, Map<Name | undefined, AssociationRule[]>>();

  constructor(parameters: StatisticsParameters) {
    this.parameters = parameters;
  }

  /** Returns the strongest rule of `population` for each item that `signature`, one of its members, lacks. */
  findViolatedRules(signature: ElementSignature, population: ElementStatistics): AssociationRule[] {
    if (signature.hasUnexpandedContent || signature.items.length === population.items.size) return [];
    const rulesByAntecedent = getOrInsertComputed(this.rules, population, () => new Map());
    const antecedents = [undefined, ...this.selectAntecedents(signature, population)];
    let presentItems: Set<Name> | undefined;
    const violatedRules: AssociationRule[] = [];
    for (const antecedent of antecedents) {
      let rules = rulesByAntecedent.get(antecedent);
      if (!rules) rulesByAntecedent.set(antecedent, (rules = this.mineRules(population, antecedent)));
      for (const rule of rules) {
        if (!(presentItems ??= new Set(signature.items)).has(rule.consequent)) violatedRules.push(rule);
      }
    }
    if (violatedRules.length === 0) return violatedRules;
    const rulesByConsequent = Map.groupBy(violatedRules, ({ consequent }) => consequent);
    return [...rulesByConsequent.values()].flatMap((rules) => this.selectRule(rules, antecedents.length) ?? []);
  }

  private selectAntecedents({ items }: ElementSignature, population: ElementStatistics): Name[] {
    if (items.length > this.parameters.maxPairedItemCount) return [];
    return items.filter((name) => {
      const { occurrenceCount } = population.items.get(name)!;
      return occurrenceCount >= this.parameters.minAntecedentCount && occurrenceCount < population.occurrenceCount;
    });
  }

  /** Returns the strongest of: the rule of a pair, the unconditional rule, the rule of the median antecedent, and the best rule at a penalty. */
  private selectRule(rules: AssociationRule[], antecedentCount: number): AssociationRule | undefined {
    const { minUnconditionalShare, selectionPenalty } = this.parameters;
    const [best] = rules.sort((a, b) => b.strength - a.strength);
    const isCommon =
      computeShare(best.population.items.get(best.consequent)!, best.population) >= minUnconditionalShare;
    // Two items that occur only together are a pair, not one antecedent among many.
    const pairRule = rules.find((rule) => this.isPair(rule));
    const candidates = [
      pairRule,
      rules.find(({ antecedent }) => antecedent === undefined),
      rules.at(Math.floor(antecedentCount / 2)),
      isCommon ? undefined : { ...best, strength: best.strength / Math.min(antecedentCount, selectionPenalty) },
    ];
    return candidates.reduce((strongest, rule) =>
      (rule?.strength ?? 0) > (strongest?.strength ?? 0) ? rule : strongest,
    );
  }

  private isPair({ population, antecedentSupport, consequent, jointSupport }: AssociationRule): boolean {
    const { occurrenceCount } = population.items.get(consequent)!;
    const isOptional = antecedentSupport.occurrenceCount < population.complete.occurrenceCount;
    return isOptional && jointSupport.occurrenceCount >= this.parameters.minPairShare * occurrenceCount;
  }

  private mineRules(population: ElementStatistics, antecedent: Name | undefined): AssociationRule[] {
    const { minAssociationShare, minAssociationStrength, maxPairedItemCount } = this.parameters;
    const jointSupports = new Map<Name, Frequency>();
    let antecedentSupport = population.complete;
    if (antecedent === undefined) {
      for (const [name, item] of population.items) if (item.occurrenceCount > 1) jointSupports.set(name, item.complete);
    } else {
      antecedentSupport = { occurrenceCount: 0, distinctCount: 0 };
      for (const { payload, occurrenceCount, documentIds } of population.items.get(antecedent)!.rows) {
        if (payload.hasUnexpandedContent || payload.items.length > maxPairedItemCount) continue;
        antecedentSupport.occurrenceCount += occurrenceCount;
        antecedentSupport.distinctCount += documentIds.length;
        for (const name of payload.items) {
          let support = jointSupports.get(name);
          if (!support) jointSupports.set(name, (support = { occurrenceCount: 0, distinctCount: 0 }));
          support.occurrenceCount += occurrenceCount;
          support.distinctCount += documentIds.length;
        }
      }
    }

    const rules: AssociationRule[] = [];
    for (const [consequent, jointSupport] of jointSupports) {
      const share = Math.max(
        computeShare(jointSupport, antecedentSupport),
        jointSupport.distinctCount / antecedentSupport.distinctCount,
      );
      if (jointSupport.occurrenceCount >= antecedentSupport.occurrenceCount || share < minAssociationShare) continue;
      const strength = computeStrength(jointSupport, subtractFrequency(antecedentSupport, jointSupport), population);
      if (strength >= minAssociationStrength)
        rules.push({ population, antecedent, consequent, antecedentSupport, jointSupport, strength });
    }
    return rules;
  }
}

/** Returns the larger of two estimates: from the signatures of all documents, and from the records of one document. */
function computeStrength(support: Frequency, exceptions: Frequency, population: ElementStatistics): number {
  return Math.max(
    computeEffectiveSampleSize(support) / (exceptions.distinctCount * computeEffectiveSampleSize(exceptions)),
    support.occurrenceCount / population.documentCount / exceptions.occurrenceCount ** 2,
  );
}
