/** Infers a content model that accepts every child sequence. Each name occurs once in it, so it is deterministic. */
import { compareText, type Name } from '../../xml/names.ts';
import type { SchemaParameters } from '../parameters.ts';
import { ChildCounts, countCompleteOccurrences, type ChildSequence } from '../samples/child-counts.ts';
import { OPAQUE_CONTENT } from '../samples/element-sample.ts';
import { ChildOrder, sortByMeanPosition } from './child-order.ts';
import type { ElementParticle, GroupParticle, Occurrence, Particle } from './schema-model.ts';

export const EXACTLY_ONCE: Occurrence = { minOccurs: 1, maxOccurs: 1 };
export const ANY_NUMBER: Occurrence = { minOccurs: 0, maxOccurs: Infinity };

/**
 * Returns the content model of an element with these child `sequences`, which must not all be empty: a sequence of
 * elements and choices, or `xs:all` if their order varies and no child repeats.
 */
export function inferParticle(sequences: readonly ChildSequence[], parameters: SchemaParameters): GroupParticle {
  const counts = new ChildCounts(sequences);
  const names = sortByMeanPosition(sequences);
  const hasEnoughOccurrences = counts.completeCount >= parameters.minRequiredOccurrenceCount;
  const getOccurrence = (groupNames: readonly Name[]): Occurrence => ({
    minOccurs: Number(hasEnoughOccurrences && counts.computeUnionShare(groupNames) === 1),
    maxOccurs: groupNames.some((name) => counts.isRepeated(name)) ? Infinity : groupNames.length,
  });
  const createElement = (name: Name): ElementParticle => ({ kind: 'element', name, ...getOccurrence([name]) });
  const order = names.length <= parameters.maxOrderedNameCount ? new ChildOrder(sequences) : undefined;
  const components = order?.getComponents() ?? [names];
  if (components.length < names.length && !names.some((name) => counts.isRepeated(name)))
    return { kind: 'all', particles: names.map(createElement), ...EXACTLY_ONCE };

  const orderedNames = components.filter((component) => component.length === 1).flat();
  const alternatives = new Set<Name>();
  for (const choice of counts.findChoices(orderedNames, parameters))
    if (order?.joinNames(choice)) for (const name of choice) alternatives.add(name);
  const particles = (order?.getComponents() ?? components).map((component): Particle => {
    if (component.length === 1) return createElement(component[0]);
    const occurrence = getOccurrence(component);
    if (!alternatives.has(component[0])) return createChoice(component, occurrence);
    const elements = component.toSorted(compareText).map((name) => ({ ...createElement(name), minOccurs: 1 }));
    return { kind: 'choice', particles: elements, ...occurrence, maxOccurs: 1 };
  });
  const [first] = particles;
  return particles.length === 1 && first.kind === 'choice' ? first : { kind: 'sequence', particles, ...EXACTLY_ONCE };
}

/** Returns a choice between `names`, in alphabetical order. */
export function createChoice(names: Iterable<Name>, occurrence: Occurrence): GroupParticle {
  const particles = [...names].sort(compareText).map((name): Particle => ({ kind: 'element', name, ...EXACTLY_ONCE }));
  return { kind: 'choice', particles, ...occurrence };
}

/** Returns the names that all `sequences` start with. Only these can precede a wildcard in a deterministic model. */
export function findCommonPrefix(sequences: readonly ChildSequence[], parameters: SchemaParameters): Name[] {
  if (countCompleteOccurrences(sequences) < parameters.minRequiredOccurrenceCount) return [];
  const { names } = sequences[0];
  const length = names.findIndex(
    (name, index) => name === OPAQUE_CONTENT || sequences.some((other) => other.names[index] !== name),
  );
  return length < 0 ? names : names.slice(0, length);
}
