import { expect, test } from 'vitest';
import { ClusterAssigner } from '../../../../server/src/clustering/assignment.ts';
import { Clusterer } from '../../../../server/src/clustering/clusterer.ts';
import { computeFindings } from '../../../../server/src/diagnostics/compute-findings.ts';
import type { Finding } from '../../../../server/src/diagnostics/types.ts';
import { parseFixture } from '../fixture.ts';

function checkAmongBooks(text: string): Finding[] {
  const { workspace, path } = parseFixture(`
    //- /{1..40}.xml
    <book id="1"><title/><author/><year/></book>
    //- /odd.xml
    ${text}`);
  const documents = workspace.paths.map((other) => workspace.createContext(other));
  const { kinds } = new Clusterer({ distance: 'paths' }).clusterKinds(documents);
  const { cluster, isMember, distance } = new ClusterAssigner(kinds.map(({ model }) => model)).assignDocument(
    documents.at(-1)!.summary,
  )!;
  return computeFindings(
    workspace.createContext(path, undefined, {
      assignment: { statistics: { cluster }, isMember, distance, isCounted: isMember },
    }),
  );
}

test('unusual-document gives a hint for a distance outlier with rare elements', () => {
  expect(
    checkAmongBooks('<book id="1"><title/><author/><year/><shop><price/><stock/><aisle/><rack/><offer/></shop></book>'),
  ).toMatchObject([
    {
      rule: 'unusual-document',
      confidence: 'low',
      keys: ['/book'],
      message: expect.stringMatching(
        /^This file is at distance 0\.\d\d from ".+", whose 41 files average 0\.\d\d\. Hardly any of them has <shop>, <price>/,
      ),
    },
  ]);
});

test('unusual-document does not report the only file of another kind', () => {
  expect(checkAmongBooks('<book currency="a" owner="b"><debit/><credit/><balance/></book>')).toEqual([]);
});
