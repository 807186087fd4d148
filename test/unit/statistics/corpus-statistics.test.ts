import { describe, expect, it } from 'vitest';
import { findExclusiveItems } from '../../../server/src/statistics/choice.ts';
import { computeCorpusStatistics, type StatisticsDocument } from '../../../server/src/statistics/corpus-statistics.ts';
import { createStatisticsDelta } from '../../../server/src/statistics/statistics-delta.ts';
import { StatisticsView } from '../../../server/src/statistics/statistics-view.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';

function createDocuments(...texts: string[]): StatisticsDocument[] {
  return texts.map((text, index) => ({ path: `${index}.xml`, ...new Summarizer().summarizeText(text) }));
}

describe('computeCorpusStatistics', () => {
  const documents = createDocuments('<a><b x="1"/><b x="2"/><b/></a>', '<a><c><b x="1"/></c></a>');
  const statistics = computeCorpusStatistics(documents);

  it('counts elements, signatures in a document, and documents', () => {
    const view = new StatisticsView(statistics);
    const { occurrenceCount, distinctCount, documentCount, items } = view.getElementStatistics('b')!;
    expect([occurrenceCount, distinctCount, documentCount]).toEqual([4, 3, 2]);
    expect(items.get('@x')).toMatchObject({ occurrenceCount: 3, distinctCount: 2 });
    expect(view.getElementStatistics('b', 'c')!.occurrenceCount).toBe(1);
    expect([...view.getNameStatistics('b')!.parents.keys()]).toEqual(['a', 'c']);
  });

  it('returns the previous statistics if no summary changed', () => {
    expect(
      computeCorpusStatistics(
        documents.map((document) => ({ ...document })),
        statistics,
      ),
    ).toBe(statistics);
  });

  it('subtracts a changed document, and leaves other groups out of the delta', () => {
    const updated = computeCorpusStatistics([documents[0], createDocuments('', '<a><c><b/></c></a>')[1]], statistics);
    expect(new StatisticsView(updated).getNameStatistics('@x')).toMatchObject({ occurrenceCount: 2, documentCount: 1 });
    expect(new StatisticsView(statistics).getNameStatistics('@x')).toMatchObject({
      occurrenceCount: 3,
      documentCount: 2,
    });
    expect([...createStatisticsDelta(statistics, updated).tables.signatures.keys()]).toEqual(['b']);
  });

  it('prefers the prefix that most documents use', () => {
    const texts = ['p', 'q', 'q'].map((prefix) => `<${prefix}:a xmlns:${prefix}="urn:a"/>`);
    expect(computeCorpusStatistics(createDocuments(...texts)).prefixes).toEqual(new Map([['urn:a', 'q']]));
  });
});

it('findExclusiveItems returns the exclusive set with the largest share', () => {
  const shares: Record<string, number> = { a: 0.5, b: 0.3, c: 0.2, d: 0.1 };
  const criteria = {
    getShare: (item: string) => shares[item],
    areExclusive: (a: string, b: string) => a !== 'd' && b !== 'd',
  };
  expect(findExclusiveItems(Object.keys(shares), criteria, 0.9)).toEqual(['a', 'b', 'c']);
  expect(findExclusiveItems(['a', 'b', 'd'], criteria, 0.9)).toBeUndefined();
});
