import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildMergeTree, rebuildMergeTree, type MergeTree } from '../../../server/src/trees/merge-tree.ts';
import { createSummary, createTextArbitrary, formatTree, SEEDED } from './fixtures.ts';

/** Removes the unused capacity of the entry arrays. */
function trimEntries(tree: MergeTree): MergeTree {
  const entryCount = tree.entryStarts[tree.memberCount];
  return {
    ...tree,
    entryNodes: tree.entryNodes.slice(0, entryCount),
    entryCounts: tree.entryCounts.slice(0, entryCount),
    entryRepeats: tree.entryRepeats.slice(0, entryCount),
  };
}

test('counts the members, the repeating members and the occurrences of each path', () => {
  const tree = buildMergeTree(['<r><a/><a/></r>', '<r><b/><a/></r>'].map(createSummary));
  expect(formatTree(tree)).toBe('r(a b)');
  expect(tree).toMatchObject({
    support: [2, 2, 1],
    repeatSupport: [0, 1, 0],
    counts: [2, 3, 1],
    firstMembers: [0, 0, 1],
  });
});

test('counts a member once for paths that are mapped to one node', () => {
  const tree = buildMergeTree([createSummary('<r><a><v/></a><b><v/></b></r>')], (parent, name) =>
    parent === 'r' ? '*' : name,
  );
  expect(formatTree(tree)).toBe('r(*(v))');
  expect(tree).toMatchObject({ support: [1, 1, 1], repeatSupport: [0, 1, 0], counts: [1, 2, 2] });
});

test('rebuilding after members are inserted, replaced or removed equals building from scratch', () => {
  const listArbitrary = fc.array(createTextArbitrary(['r', 's']).map(createSummary), { maxLength: 3 });
  const property = fc.property(
    listArbitrary,
    listArbitrary,
    listArbitrary,
    listArbitrary,
    (prefix, removed, inserted, suffix) => {
      const previous = [...prefix, ...removed, ...suffix];
      const current = [...prefix, ...inserted, ...suffix];
      expect(trimEntries(rebuildMergeTree(current, previous, buildMergeTree(previous)))).toEqual(
        buildMergeTree(current),
      );
    },
  );
  fc.assert(property, SEEDED);
});
