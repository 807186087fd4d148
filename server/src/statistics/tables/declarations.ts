import type { StatisticsTable } from '../statistics-table.ts';

/** Counts the local names that schemas and macros declare. Each group has one row. */
export const declarationTable: StatisticsTable<undefined> = {
  forEachEntry({ attributeTokens }, visit) {
    for (const localName of attributeTokens?.declaredNames ?? []) visit(localName, '', 1, undefined);
  },
};
