import { DOCUMENT } from '../../summary/signature.ts';
import type { StatisticsTable } from '../statistics-table.ts';

/** Counts elements and attributes by name, then by parent name. */
export const nameTable: StatisticsTable<undefined> = {
  forEachEntry({ summary: { names, parents, counts } }, visit) {
    for (let index = 0; index < names.length; index++) {
      visit(names[index], parents[index] < 0 ? DOCUMENT : names[parents[index]], counts[index], undefined);
    }
  },
};
