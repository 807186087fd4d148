import { WILDCARD } from '../../clustering/types.ts';
import { getOrInsertComputed, sumValues } from '../../util/collections.ts';
import { getNamespace, type Name, XSD_NAMESPACE } from '../../xml/names.ts';
import { isDeclarableName } from '../name-syntax.ts';
import type { SchemaParameters } from '../parameters.ts';
import type { ElementSample } from '../samples/element-sample.ts';
import { findCommonPrefix } from './content-particles.ts';

/** Content that needs a wildcard. */
export interface OpenContent {
  /** The children that precede the wildcard. */
  leadingNames: Name[];
  /** With `lax`, the children that have a global declaration are validated. */
  processContents: 'lax' | 'skip';
}

/**
 * Merges element samples until each remaining one is a type. XML Schema 1.0 forces some merges, because a global
 * element has one type and an `xsi:type` has one base. Others keep the schema short. Merging modifies the samples.
 */
export class TypeGraph {
  /** The types that a validator can reach, breadth first from the roots, each with its target namespace. */
  readonly types = new Map<ElementSample, string>();
  /** The roots first. */
  readonly globalElements = new Map<Name, ElementSample>();
  /** The base of each type that `xsi:type` names, other than the built-in ones. */
  readonly instanceTypeBases = new Map<Name, ElementSample>();
  private readonly parameters: SchemaParameters;
  private readonly roots: ReadonlyMap<Name, ElementSample>;
  /** The union-find forest. */
  private readonly mergeTargets = new Map<ElementSample, ElementSample>();

  constructor(roots: ReadonlyMap<Name, ElementSample>, parameters: SchemaParameters) {
    this.roots = roots;
    this.parameters = parameters;
    this.traverseTypes();
    for (const samples of Map.groupBy(this.types.keys(), ({ name }) => name).values())
      this.mergeSimilarSamples(samples);
    for (let forcedMerges = this.traverseTypes(); forcedMerges.length > 0; forcedMerges = this.traverseTypes())
      for (const [target, source] of forcedMerges) this.mergeSamples(target, source);
  }

  getChildType(type: ElementSample, childName: Name): ElementSample {
    return this.findType(type.children.get(childName)!);
  }

  /** Returns whether `type` declares `childName` itself. A local declaration cannot have another namespace. */
  isLocalChild(type: ElementSample, childName: Name): boolean {
    return getNamespace(childName) === this.types.get(type);
  }

  /** Returns undefined if the children of `type` can be listed. */
  getOpenContent(type: ElementSample): OpenContent | undefined {
    const { traits } = type;
    const hasOpaqueContent = traits.has('entity-content') || traits.has('undeclarable-child');
    if (!hasOpaqueContent && !traits.has('map-like')) return undefined;
    const sequences = [...type.sequences.values()];
    const isKey = (name: Name): boolean => type.children.get(name)?.name === WILDCARD;
    const prefix = findCommonPrefix(sequences, this.parameters);
    const leadingNames = prefix.some(isKey) ? prefix.slice(0, prefix.findIndex(isKey)) : prefix;
    const countMatches = (isMatch: (name: Name) => boolean): number =>
      sumValues(
        sequences,
        ({ names, occurrenceCount }) => occurrenceCount * names.slice(leadingNames.length).filter(isMatch).length,
      );
    // A wildcard also accepts misspellings of the fixed names, so it is used only where keys predominate.
    if (!hasOpaqueContent && countMatches(isKey) <= this.parameters.minKeyShare * countMatches(() => true))
      return undefined;
    // An entity in prose tends to expand to the same inline elements as the text has, but not in the same form.
    const isSkipped = traits.has('undeclarable-child') || (traits.has('entity-content') && this.isProse(type));
    return { leadingNames, processContents: isSkipped ? 'skip' : 'lax' };
  }

  /** Returns whether `type` has text with markup in it, whose children may come in any order and number. */
  isProse({ mixedCount, parentCount, traits, textCount, occurrenceCount }: ElementSample): boolean {
    // A reference to an entity counts as text, so there only a majority is conclusive.
    if (traits.has('entity-content')) return 2 * textCount > occurrenceCount && 2 * parentCount < occurrenceCount;
    return mixedCount > 0 && mixedCount >= this.parameters.minMixedContentShare * parentCount;
  }

  /** Rebuilds the public maps, and returns the pairs of types that they need to be one. */
  private traverseTypes(): [ElementSample, ElementSample][] {
    const { types, globalElements, instanceTypeBases } = this;
    const forcedMerges: [ElementSample, ElementSample][] = [];
    const laxlyMatched: [Name, ElementSample][] = [];
    const register = (table: Map<Name, ElementSample>, name: Name, type: ElementSample): void => {
      const registered = getOrInsertComputed(table, name, () => type);
      if (registered !== type) forcedMerges.push([registered, type]);
    };
    const visit = (name: Name, type: ElementSample, isGlobal: boolean): void => {
      if (!types.has(type)) types.set(type, getNamespace(name));
      if (isGlobal) register(globalElements, name, type);
    };
    for (const table of [types, globalElements, instanceTypeBases]) table.clear();
    for (const [name, sample] of this.roots) visit(name, this.findType(sample), true);

    for (const type of types.keys()) {
      for (const typeName of type.instanceTypeNames)
        if (getNamespace(typeName) !== XSD_NAMESPACE) register(instanceTypeBases, typeName, type);
      const openContent = this.getOpenContent(type);
      // The content of `xs:anyType` is a lax wildcard too.
      const isLax = openContent?.processContents === 'lax' || hasBuiltInInstanceType(type);
      for (const name of type.children.keys()) {
        const childType = this.getChildType(type, name);
        if (!openContent || openContent.leadingNames.includes(name))
          visit(name, childType, !this.isLocalChild(type, name));
        if (!isLax || !isDeclarableName(name)) continue;
        // A key is declared only if there is more to validate than its text.
        if (childType.name !== WILDCARD || childType.attributes.size + childType.parentCount > 0)
          visit(name, childType, true);
        else laxlyMatched.push([name, childType]);
      }
    }
    for (const [name, type] of laxlyMatched) if (globalElements.has(name)) register(globalElements, name, type);
    return forcedMerges;
  }

  /** Merges those of `samples`, which have one name, that one type can describe without much loss. */
  private mergeSimilarSamples(samples: ElementSample[]): void {
    const targets: { type: ElementSample; shares: Map<Name, number> }[] = [];
    for (const sample of samples.sort((a, b) => b.occurrenceCount - a.occurrenceCount)) {
      // A merge could admit the very node that a finding reports.
      if (sample.name === WILDCARD || sample.traits.has('flagged') || this.mergeTargets.has(sample)) continue;
      const shares = sample.computeItemShares();
      const target = targets.find(
        ({ type, shares: targetShares }) =>
          hasCompatibleContent(type, sample) && this.areItemsCompatible(targetShares, shares, sample.occurrenceCount),
      );
      if (target) this.mergeSamples(target.type, sample);
      else if (targets.length < this.parameters.maxComparedTypeCount) targets.push({ type: sample, shares });
    }
  }

  private areItemsCompatible(
    targetShares: Map<Name, number>,
    shares: Map<Name, number>,
    occurrenceCount: number,
  ): boolean {
    const isSmall = occurrenceCount < this.parameters.minSeparateTypeOccurrenceCount;
    // Simple types are declared by their values, and equal ones are shared anyway.
    if (targetShares.size === 0) return false;
    const [targetRequired, required] = [targetShares, shares].map(
      (table) => new Set(table.keys().filter((name) => table.get(name) === 1)),
    );
    const sharedCount = new Set(shares.keys()).intersection(targetShares).size;
    return (
      targetRequired.isSubsetOf(required) &&
      (isSmall || required.size === targetRequired.size) &&
      sharedCount >= this.parameters.minSharedItemShare * shares.size
    );
  }

  /** Merges `source` into `target` and then, since one name has one type in a content model, their children. */
  private mergeSamples(target: ElementSample, source: ElementSample): void {
    const pairs = [[target, source]];
    for (const pair of pairs) {
      const [kept, merged] = pair.map((sample) => this.findType(sample));
      if (kept === merged) continue;
      this.mergeTargets.set(merged, kept);
      kept.addSample(merged);
      for (const [name, child] of merged.children)
        pairs.push([getOrInsertComputed(kept.children, name, () => child), child]);
    }
  }

  private findType(sample: ElementSample): ElementSample {
    let type = sample;
    while (this.mergeTargets.has(type)) type = this.mergeTargets.get(type)!;
    if (type !== sample) this.mergeTargets.set(sample, type);
    return type;
  }
}

/** Returns whether an `xsi:type` of `type` names a built-in type, which cannot derive from an inferred one. */
export function hasBuiltInInstanceType(type: ElementSample): boolean {
  return type.instanceTypeNames.values().some((typeName) => getNamespace(typeName) === XSD_NAMESPACE);
}

/** Returns whether `sample` has text or children only if `target` does, and needs the same wildcards. */
function hasCompatibleContent(target: ElementSample, sample: ElementSample): boolean {
  return (
    (sample.textCount === 0 || target.textCount > 0) &&
    (sample.parentCount === 0 || target.parentCount > 0) &&
    (['map-like', 'entity-content', 'undeclarable-child'] as const).every(
      (trait) => sample.traits.has(trait) === target.traits.has(trait),
    )
  );
}
