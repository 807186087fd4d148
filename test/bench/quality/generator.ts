/** The generator of the paper's section 4, reimplemented from its description. */

type Operator = '' | '?' | '*' | '+';

/** A choice between `alternatives`, repeated as `operator` allows. */
interface Particle {
  alternatives: string[];
  operator: Operator;
}

/** By element name: its content model, a sequence of particles. */
type Dtd = Map<string, Particle[]>;

export interface GeneratedDocument {
  text: string;
  classIndex: number;
}

/** 30 elements on 6 levels, as in the paper's seed DTD. */
const LEVEL_SIZES = [1, 3, 5, 7, 7, 7];
const ROOT_NAME = 'e0';
const MAX_CHILD_COUNT = 4;
const OPERATORS: Operator[] = ['', '', '?', '*', '+'];
const CHOICE_PROBABILITY = 0.25;
const OMISSION_PROBABILITY = 0.5;
const REPEAT_PROBABILITY = 0.25;

/** Returns a linear congruential generator of numbers from 0 up to 1. */
export function createRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export class DocumentGenerator {
  private readonly random: () => number;
  private readonly seedDtd: Dtd;

  constructor(seed: number) {
    this.random = createRandom(seed);
    let nameCount = 0;
    const levels = LEVEL_SIZES.map((length) => Array.from({ length }, () => `e${nameCount++}`));
    this.seedDtd = new Map(levels.flatMap((names, level) => this.defineLevel(names, levels[level + 1] ?? [])));
  }

  /** Returns `documentCount` valid documents for each of `classCount` distinct DTDs that retain the share `tau` of the seed's. */
  generateCollection(tau: number, classCount: number, documentCount: number): GeneratedDocument[] {
    const dtds = new Map<string, Dtd>();
    while (dtds.size < classCount) {
      const dtd = this.createClassDtd(tau);
      dtds.set([...dtd.keys()].sort().join(), dtd);
    }
    return [...dtds.values()].flatMap((dtd, classIndex) =>
      Array.from({ length: documentCount }, () => ({ text: this.generateElement(dtd, ROOT_NAME), classIndex })),
    );
  }

  /** Defines `names` with 2 to `MAX_CHILD_COUNT` children each, so that each of `childNames` has a parent. */
  private defineLevel(names: string[], childNames: string[]): [string, Particle[]][] {
    return names.map((name, index) => {
      const ownChildren = childNames.filter((_, child) => child % names.length === index);
      const childCount = Math.max(ownChildren.length, 2 + this.getRandomIndex(MAX_CHILD_COUNT - 1));
      const children = this.shuffleItems(
        [...new Set([...ownChildren, ...this.shuffleItems(childNames)])].slice(0, childCount),
      );
      const particles: Particle[] = [];
      while (children.length > 0) {
        particles.push({
          alternatives: children.splice(0, this.random() < CHOICE_PROBABILITY ? 2 : 1),
          operator: OPERATORS[this.getRandomIndex(OPERATORS.length)],
        });
      }
      return [name, particles];
    });
  }

  /** Retains the share `tau` of the definitions, all reachable from the root, and drops the others with their references. */
  private createClassDtd(tau: number): Dtd {
    const retainedNames = new Set([ROOT_NAME]);
    while (retainedNames.size < Math.floor(tau * this.seedDtd.size)) {
      const childNames = retainedNames
        .values()
        .flatMap((name) => this.seedDtd.get(name)!.flatMap(({ alternatives }) => alternatives));
      const candidates = [...new Set(childNames).difference(retainedNames)];
      retainedNames.add(candidates[this.getRandomIndex(candidates.length)]);
    }
    const dropReferences = (particles: Particle[]): Particle[] =>
      particles
        .map(({ alternatives, operator }) => ({
          alternatives: alternatives.filter((name) => retainedNames.has(name)),
          operator,
        }))
        .filter(({ alternatives }) => alternatives.length > 0);
    return new Map(Array.from(retainedNames, (name) => [name, dropReferences(this.seedDtd.get(name)!)]));
  }

  private generateElement(dtd: Dtd, name: string): string {
    const children = dtd
      .get(name)!
      .flatMap(({ alternatives, operator }) =>
        Array.from({ length: this.getOccurrenceCount(operator) }, () =>
          this.generateElement(dtd, alternatives[this.getRandomIndex(alternatives.length)]),
        ),
      );
    return `<${name}>${children.join('')}</${name}>`;
  }

  private getOccurrenceCount(operator: Operator): number {
    if ((operator === '?' || operator === '*') && this.random() < OMISSION_PROBABILITY) return 0;
    let count = 1;
    while ((operator === '*' || operator === '+') && this.random() < REPEAT_PROBABILITY) count++;
    return count;
  }

  private shuffleItems<T>(items: T[]): T[] {
    return items
      .map((item) => ({ item, key: this.random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  }

  private getRandomIndex(length: number): number {
    return Math.floor(this.random() * length);
  }
}
