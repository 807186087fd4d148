import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { ChildCounts, type ChildSequence } from './child-counts.ts';
import { ValueSample } from './value-sample.ts';

/** In a `ChildSequence`, stands for content that a schema cannot name, such as an entity reference. */
export const OPAQUE_CONTENT = '?';

export interface AttributeSample {
  /** How many of the occurrences in `ElementSample.completeAttributeListCount` have the attribute. */
  completeCount: number;
  values: ValueSample;
}

/** What the members show of an element in one context, without the nodes that listed findings report. */
export class ElementSample {
  /** `WILDCARD` for the keys of a map-like parent. */
  readonly name: Name;
  readonly parentName: Name;
  occurrenceCount = 0;
  /** Occurrences in which no listed finding may explain why an attribute is absent. */
  completeAttributeListCount = 0;
  /** Occurrences with text, with children, and with both. */
  textCount = 0;
  parentCount = 0;
  mixedCount = 0;
  readonly attributes = new Map<Name, AttributeSample>();
  readonly children = new Map<Name, ElementSample>();
  /** By `isComplete` and `names`. Occurrences with `xsi:nil="true"` have no sequence. */
  readonly sequences = new Map<string, ChildSequence>();
  /** The text of the occurrences without children. */
  readonly text = new ValueSample();
  /** The values of `xsi:type`. */
  readonly instanceTypeNames = new Set<Name>();
  readonly traits = new Set<ElementTrait>();

  constructor(name: Name, parentName: Name) {
    this.name = name;
    this.parentName = parentName;
  }

  getAttribute(name: Name): AttributeSample {
    return getOrInsertComputed(this.attributes, name, () => ({ completeCount: 0, values: new ValueSample() }));
  }

  addSequence({ names, occurrenceCount, isComplete }: ChildSequence): void {
    const key = `${isComplete}\0${names.join('\0')}`;
    getOrInsertComputed(this.sequences, key, () => ({ names, occurrenceCount: 0, isComplete })).occurrenceCount +=
      occurrenceCount;
  }

  /** Adds everything in `other` except `children`, whose samples the caller must merge. */
  addSample(other: ElementSample): void {
    this.occurrenceCount += other.occurrenceCount;
    this.completeAttributeListCount += other.completeAttributeListCount;
    this.textCount += other.textCount;
    this.parentCount += other.parentCount;
    this.mixedCount += other.mixedCount;
    this.text.addSample(other.text);
    for (const [name, { completeCount, values }] of other.attributes) {
      const attribute = this.getAttribute(name);
      attribute.completeCount += completeCount;
      attribute.values.addSample(values);
    }
    for (const sequence of other.sequences.values()) this.addSequence(sequence);
    for (const typeName of other.instanceTypeNames) this.instanceTypeNames.add(typeName);
    for (const trait of other.traits) this.traits.add(trait);
  }

  /** Returns, for each attribute and child name, the share of the complete occurrences that have it. */
  computeItemShares(): Map<Name, number> {
    const shares = new Map<Name, number>();
    for (const [name, { completeCount }] of this.attributes)
      shares.set(name, completeCount / Math.max(this.completeAttributeListCount, 1));
    const childCounts = new ChildCounts([...this.sequences.values()]);
    for (const name of this.children.keys()) shares.set(name, childCounts.getShare(name));
    return shares;
  }
}

/** A property of at least one occurrence. */
export type ElementTrait =
  /** It has `xsi:nil`. */
  | 'nillable'
  /** It has no children, and its text is whitespace. */
  | 'whitespace'
  /** It has a child whose name is a key. */
  | 'map-like'
  /** It has a reference to an entity that may expand to elements. */
  | 'entity-content'
  /** It has a child, or an attribute, that a schema cannot declare. */
  | 'undeclarable-child'
  | 'undeclarable-attribute'
  /** A listed finding concerns its attributes, its children or its value. */
  | 'flagged';
