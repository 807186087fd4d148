import type { IndexedDocument } from '../summary/indexed-document.ts';
import type { PathSummary } from '../trees/flat-tree.ts';
import { buildMergeTree, rebuildMergeTree, type MergeTree } from '../trees/merge-tree.ts';
import { correctRareNames } from './containment/name-correction.ts';
import { NameHasher } from './containment/name-hasher.ts';
import { ProfileBuilder } from './containment/profile-builder.ts';
import { detectMapElements } from './map-elements.ts';
import type { ClusteringParameters } from './parameters.ts';
import type { Wildcards } from './types.ts';
import { createNameMapper } from './wildcards.ts';

/** A smaller merge tree is cheap to build again, and a larger one takes too much memory to retain. */
const MIN_RETAINED_ENTRY_COUNT = 20_000;
const MAX_RETAINED_ENTRY_COUNT = 2_000_000;

/** What each stage of clustering reads from a list of documents. Its size is linear in theirs. */
export interface ClusterFeatures {
  /** Key-like names are `WILDCARD`. */
  tree: MergeTree;
  wildcards: Wildcards;
  profileBuilder: ProfileBuilder;
}

/** Retains the last large merge tree, since the next update usually changes one of its members. */
export class FeatureExtractor {
  private readonly parameters: ClusteringParameters;
  private readonly hasher = new NameHasher();
  private retained: { summaries: PathSummary[]; tree: MergeTree } | undefined;

  constructor(parameters: ClusteringParameters) {
    this.parameters = parameters;
  }

  extractKindFeatures(documents: IndexedDocument[]): ClusterFeatures {
    const { parameters, retained } = this;
    const summaries = documents.map(({ summary }) => summary);
    const overlapsRetained =
      retained && (retained.summaries[0] === summaries[0] || retained.summaries.at(-1) === summaries.at(-1));
    const exactTree = overlapsRetained
      ? rebuildMergeTree(summaries, retained.summaries, retained.tree)
      : buildMergeTree(summaries);
    const entryCount = exactTree.entryStarts[summaries.length];
    if (entryCount >= MIN_RETAINED_ENTRY_COUNT && entryCount <= MAX_RETAINED_ENTRY_COUNT)
      this.retained = { summaries, tree: exactTree };

    const wildcards = detectMapElements(exactTree, parameters.keyLikeNames);
    const mapName = createNameMapper(wildcards);
    const tree = mapName ? buildMergeTree(summaries, mapName) : exactTree;
    const correctedNames = correctRareNames(tree, parameters.nameCorrection);
    return { tree, wildcards, profileBuilder: new ProfileBuilder(tree, this.hasher, correctedNames) };
  }

  /** A variant has the `wildcards` of its kind, and its names are not corrected. */
  extractVariantFeatures(documents: IndexedDocument[], wildcards: Wildcards): ClusterFeatures {
    const tree = buildMergeTree(
      documents.map(({ summary }) => summary),
      createNameMapper(wildcards),
    );
    return { tree, wildcards, profileBuilder: new ProfileBuilder(tree, this.hasher) };
  }
}
