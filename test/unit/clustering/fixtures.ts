import * as fc from 'fast-check';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import { CLUSTERING_PARAMETERS } from '../../../server/src/clustering/parameters.ts';
import type { Cluster, ClusteringOptions, Partition } from '../../../server/src/clustering/types.ts';
import type { DocumentSummary } from '../../../server/src/summary/document-summary.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { toNestedTree, type FlatTree, type RepresentativeNode } from '../../../server/src/trees/flat-tree.ts';
import { countValues } from '../../../server/src/util/collections.ts';

export const SEEDED = { seed: 2004, numRuns: 150 };

export function createSummary(text: string): DocumentSummary {
  return new Summarizer({ keepElements: true }).summarizeText(text).summary;
}

export function createDocument(path: string, text: string): IndexedDocument {
  return { path, summary: createSummary(text) };
}

/** Returns documents with the paths `directory/0.xml`, `directory/1.xml` and so on. */
export function createDocuments(
  directory: string,
  count: number,
  text: string | ((index: number) => string),
): IndexedDocument[] {
  return Array.from({ length: count }, (_, index) =>
    createDocument(`${directory}/${index}.xml`, typeof text === 'string' ? text : text(index)),
  );
}

export function clusterDocuments(
  documents: IndexedDocument[],
  options: Partial<ClusteringOptions> = {},
  parameters = CLUSTERING_PARAMETERS,
): Partition {
  return new Clusterer({ distance: 'paths', ...options }, parameters).clusterKinds(documents);
}

/** Returns the only kind of `documents` with its variants, and throws if there are more or fewer kinds. */
export function clusterVariants(documents: IndexedDocument[]): { kind: Cluster; variants: Cluster[] } {
  const clusterer = new Clusterer({ distance: 'paths' });
  const { kinds } = clusterer.clusterKinds(documents);
  if (kinds.length !== 1)
    throw new Error(`clusterVariants: expected 1 kind, received ${formatMembership(kinds).join('; ')}.`);
  return { kind: kinds[0], variants: clusterer.clusterVariants(kinds[0]) };
}

export function getTopDirectory({ path }: IndexedDocument): string {
  return path.split('/')[0];
}

/** Formats each cluster as its member count by top directory, such as `a:3 b:1`. */
export function formatMembership(clusters: Cluster[]): string[] {
  return clusters.map(({ members }) => {
    const counts = countValues(members.map(({ document }) => getTopDirectory(document)).sort());
    return Array.from(counts, ([directory, count]) => `${directory}:${count}`).join(' ');
  });
}

/** Formats a forest as `a(b c(d))`. */
export function formatTree(forest: RepresentativeNode[] | FlatTree): string {
  const nodes = Array.isArray(forest) ? forest : toNestedTree(forest);
  return nodes.map(({ name, children }) => (children.length > 0 ? `${name}(${formatTree(children)})` : name)).join(' ');
}

/** Generates small documents over three names, so that siblings repeat and trees overlap. */
export function createTextArbitrary(rootNames = ['r']): fc.Arbitrary<string> {
  const createElementArbitrary = (names: string[], depth: number): fc.Arbitrary<string> =>
    fc
      .tuple(
        fc.constantFrom(...names),
        depth === 0 ? fc.constant([]) : fc.array(createElementArbitrary(['a', 'b', 'c'], depth - 1), { maxLength: 3 }),
      )
      .map(([name, children]) => `<${name}>${children.join('')}</${name}>`);
  return createElementArbitrary(rootNames, 3);
}

/** Concatenates the `fragments` whose bit is set in `mask`. */
export function joinByMask(mask: number, fragments: string[]): string {
  return fragments.filter((_, bit) => (mask >> bit) & 1).join('');
}

/** Returns `count` empty elements named `prefix0`, `prefix1` and so on. */
export function createElements(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `<${prefix}${index}/>`);
}
