import type { Name } from '../xml/names.ts';
import { scanDocument } from '../xml/scanner.ts';
import type { Visitor, XmlElement } from '../xml/tree.ts';

/** The length of `<a/>`. An attribute is longer. */
const MIN_NODE_LENGTH = 4;

/** Whether `text` has more than `maxCount` distinct names. Takes a fraction of the time and memory of a summary. */
export function exceedsNameCount(text: string, maxCount: number): boolean {
  return (
    text.length > maxCount * MIN_NODE_LENGTH && scanDocument(text, () => new NameCounter(maxCount)).visitor.shouldStop
  );
}

class NameCounter implements Visitor {
  private readonly names = new Set<Name>();
  private readonly maxCount: number;

  constructor(maxCount: number) {
    this.maxCount = maxCount;
  }

  get shouldStop(): boolean {
    return this.names.size > this.maxCount;
  }

  open({ name, attributes }: XmlElement): void {
    this.names.add(name);
    for (const attribute of attributes) this.names.add(attribute.name);
  }

  close(): void {}
}
