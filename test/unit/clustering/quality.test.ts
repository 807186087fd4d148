/** The quality gate of clustering: a minimum B-cubed F on seeded, generated collections. */
import { expect, test } from 'vitest';
import { Clusterer } from '../../../server/src/clustering/clusterer.ts';
import { CLUSTERING_PARAMETERS, type ClusteringParameters } from '../../../server/src/clustering/parameters.ts';
import type { Cluster } from '../../../server/src/clustering/types.ts';
import type { IndexedDocument } from '../../../server/src/summary/indexed-document.ts';
import { countValues, createRange, sumValues } from '../../../server/src/util/collections.ts';
import { createRandom, DocumentGenerator } from '../../bench/quality/generator.ts';
import { clusterDocuments, createDocument, createDocuments, createElements, getTopDirectory } from './fixtures.ts';

const MIN_KIND_F = 0.97;
const MIN_VARIANT_F = 0.8;

/** Returns the B-cubed F of `clusters`, with the top directory as the class. An unclustered document is its own cluster. */
function computeBCubedF(documents: IndexedDocument[], clusters: Cluster[]): number {
  const classSizes = countValues(documents.map(getTopDirectory));
  const memberLists = clusters.map(({ members }) => members.map(({ document }) => document));
  const unclustered = new Set(documents).difference(new Set(memberLists.flat()));
  const cells = [...memberLists, ...Array.from(unclustered, (document) => [document])].flatMap((members) =>
    Array.from(countValues(members.map(getTopDirectory)), ([label, count]) => ({
      label,
      count,
      clusterSize: members.length,
    })),
  );
  const precision = sumValues(cells, ({ count, clusterSize }) => count ** 2 / clusterSize) / documents.length;
  const recall = sumValues(cells, ({ count, label }) => count ** 2 / classSizes.get(label)!) / documents.length;
  return (2 * precision * recall) / (precision + recall);
}

/** Generates kinds that share a root and a header, kinds with mostly optional sections, and a kind with several roots. */
function generateKinds(): IndexedDocument[] {
  const random = createRandom(2004);
  const joinSample = (fragments: string[], probability: number): string =>
    fragments.filter(() => random() < probability).join('');
  const header = `<header>${createElements('meta', 6).join('')}</header>`;
  const withHeader = createRange(4).flatMap((kind) =>
    createDocuments(`header${kind}`, 30, () => {
      const [first, second, third, ...optionalFields] = createElements(`kind${kind}field`, 8);
      return `<data>${header}<body${kind}>${first}${second}${third}${joinSample(optionalFields, 0.7)}</body${kind}></data>`;
    }),
  );
  const withSections = createRange(3).flatMap((kind) => {
    const sections = createRange(6).map(
      (section) =>
        `<kind${kind}section${section}>${createElements(`entry${section}-`, 3).join('')}</kind${kind}section${section}>`,
    );
    return createDocuments(
      `sections${kind}`,
      30,
      (index) => `<project><id${kind}/>${sections[index % 6]}${joinSample(sections, 0.25)}</project>`,
    );
  });
  const widgets = ['label', 'button', 'image', 'input'].map((name) => `<${name} id="" width="" height="" style=""/>`);
  const forest = createDocuments('screens', 40, (index) => {
    const root = ['window', 'dialog', 'panel'][index % 3];
    return `<${root}><row gap="">${widgets[index % 4]}${joinSample(widgets, 0.5)}</row></${root}>`;
  });
  return [...withHeader, ...withSections, ...forest];
}

const kindDocuments = generateKinds();

function scoreKinds(parameters: ClusteringParameters): number {
  return computeBCubedF(kindDocuments, clusterDocuments(kindDocuments, {}, parameters).kinds);
}

test(`kinds reach an F of ${MIN_KIND_F}`, () => {
  expect(scoreKinds(CLUSTERING_PARAMETERS)).toBeGreaterThanOrEqual(MIN_KIND_F);
});

test.each([0.25, 0.6])('the gate rejects a same-root maxDissimilarity of %d', (limit) => {
  const parameters = structuredClone(CLUSTERING_PARAMETERS);
  parameters.containment.sameRoot.maxDissimilarity = [limit, limit];
  expect(scoreKinds(parameters)).toBeLessThan(MIN_KIND_F);
});

test(`variants reach an F of ${MIN_VARIANT_F} on the paper's experiment`, () => {
  const documents = new DocumentGenerator(1)
    .generateCollection(0.5, 7, 100)
    .map(({ text, classIndex }, index) => createDocument(`${classIndex}/${index}.xml`, text));
  const clusterer = new Clusterer({ distance: 'paths' });
  const clusters = clusterer.clusterKinds(documents).kinds.flatMap((kind) => {
    const variants = clusterer.clusterVariants(kind);
    return variants.length > 0 ? variants : [kind];
  });
  expect(computeBCubedF(documents, clusters)).toBeGreaterThanOrEqual(MIN_VARIANT_F);
});
