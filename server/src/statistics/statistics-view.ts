import type { ElementSignature } from '../summary/signature.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { compareText, type Name } from '../xml/names.ts';
import { mapTables, type CorpusStatistics, type PayloadOf, type TableName } from './corpus-statistics.ts';
import { countDocuments, ElementStatistics } from './element-statistics.ts';
import {
  TableEditor,
  type CountedDocument,
  type Discriminator,
  type Group,
  type Row,
  type TableData,
} from './statistics-table.ts';
import { createTypeKey } from './tables/typed-signatures.ts';

/** The elements or attributes of one name. */
export interface NameStatistics {
  documentCount: number;
  occurrenceCount: number;
  /** By parent name, in descending order of `occurrenceCount`. */
  parents: ReadonlyMap<Name, Row<unknown>>;
}

/** Values derived from table groups. Views that share an instance reuse them while a group is unchanged. */
export class StatisticsCache {
  readonly elements = new WeakMap<Group<unknown>, ElementStatistics>();
  readonly names = new WeakMap<Group<unknown>, NameStatistics>();
  readonly firstPaths = new WeakMap<Row<unknown>, string[]>();
}

/** A group that a computation read. Its result is valid in every view that has the same groups. */
export type Dependency = [table: TableName | 'discriminators', key: string, value: unknown];

type Tables = Record<TableName, Pick<TableData<unknown>, 'get'>>;

/** The query interface of `CorpusStatistics`. */
export class StatisticsView {
  readonly statistics: CorpusStatistics;
  private readonly cache: StatisticsCache;
  private readonly tables: Tables;
  private dependencies: Dependency[] | undefined = undefined;

  constructor(statistics: CorpusStatistics, cache = new StatisticsCache(), tables: Tables = statistics.tables) {
    this.statistics = statistics;
    this.cache = cache;
    this.tables = tables;
  }

  /**
   * Returns a view that counts `current` instead of `indexed`, the version of `path` that `statistics` counts, if any.
   * Only the groups that differ are copied, and discriminators are not learnt again.
   */
  createOverlay(path: string, current: CountedDocument, indexed: CountedDocument | undefined): StatisticsView {
    const { tables, discriminators, documentIdsByPath, paths } = this.statistics;
    const indexedId = indexed && documentIdsByPath.get(path);
    const editors = mapTables((name, table) => new TableEditor(table, tables[name], discriminators));
    for (const editor of Object.values(editors)) {
      if (indexed && indexedId !== undefined) editor.replace(indexedId, indexed, current);
      else editor.add(paths.length, current);
    }
    const hasChanges = Object.values(editors).some((editor) => editor.hasChanges);
    return hasChanges ? new StatisticsView(this.statistics, this.cache, editors) : this;
  }

  /** Returns the statistics of the elements named `name` in `parent`, or in any parent if it is undefined. */
  getElementStatistics(name: Name, parent?: Name): ElementStatistics | undefined {
    const statistics = this.deriveElementStatistics(this.getGroup('signatures', name));
    return parent === undefined ? statistics : statistics?.selectByParent(parent);
  }

  getDiscriminator(name: Name): Discriminator | undefined {
    const discriminator = this.statistics.discriminators.get(name);
    this.dependencies?.push(['discriminators', name, discriminator]);
    return discriminator;
  }

  /** Returns the statistics of the elements named `name` whose discriminator has `value`. */
  getTypeStatistics(name: Name, value: string): ElementStatistics | undefined {
    return this.deriveElementStatistics(this.getGroup('typedSignatures', createTypeKey(name, value)));
  }

  getNameStatistics(name: Name): NameStatistics | undefined {
    const group = this.getGroup('names', name);
    return group && getOrInsertComputed(this.cache.names, group, () => computeNameStatistics(group));
  }

  /** Returns the number of elements or attributes named `name` in all elements named `parent`. */
  countNodes(name: Name, parent: Name): number {
    return this.getGroup('names', name)?.get(parent)?.occurrenceCount ?? 0;
  }

  /** Returns whether a schema or a macro in the workspace declares `localName`. */
  isDeclared(localName: string): boolean {
    return this.getGroup('declarations', localName) !== undefined;
  }

  /** Returns the two lexically first paths of the indexed documents that contribute to `row`. */
  getFirstPaths(row: Row<unknown>): string[] {
    return getOrInsertComputed(this.cache.firstPaths, row, () => {
      let firstPaths: string[] = [];
      for (const id of row.documentIds) {
        const path = this.statistics.paths[id] as string | undefined;
        if (path === undefined || (firstPaths.length === 2 && path > firstPaths[1])) continue;
        firstPaths = [...firstPaths, path].sort(compareText).slice(0, 2);
      }
      return firstPaths;
    });
  }

  /** Returns the result of `compute`, and the groups of this view that it read. */
  recordDependencies<Result>(compute: () => Result): { result: Result; dependencies: Dependency[] } {
    const dependencies: Dependency[] = (this.dependencies = []);
    try {
      return { result: compute(), dependencies };
    } finally {
      this.dependencies = undefined;
    }
  }

  areDependenciesUnchanged(dependencies: readonly Dependency[]): boolean {
    return dependencies.every(
      ([table, key, value]) =>
        (table === 'discriminators' ? this.statistics.discriminators : this.tables[table]).get(key) === value,
    );
  }

  private getGroup<Table extends TableName>(table: Table, groupKey: string): Group<PayloadOf<Table>> | undefined {
    const group = this.tables[table].get(groupKey);
    this.dependencies?.push([table, groupKey, group]);
    return group as Group<PayloadOf<Table>> | undefined;
  }

  private deriveElementStatistics(group: Group<ElementSignature> | undefined): ElementStatistics | undefined {
    if (!group) return undefined;
    let statistics = this.cache.elements.get(group);
    if (!statistics) this.cache.elements.set(group, (statistics = new ElementStatistics([...group.values()])));
    return statistics;
  }
}

function computeNameStatistics(group: Group<unknown>): NameStatistics {
  const rows = [...group.values()];
  const sortParents = (): Group<unknown> =>
    new Map(
      [...group].sort(([a, rowA], [b, rowB]) => rowB.occurrenceCount - rowA.occurrenceCount || compareText(a, b)),
    );
  return {
    documentCount: countDocuments(rows),
    occurrenceCount: rows.reduce((sum, row) => sum + row.occurrenceCount, 0),
    parents: group.size > 1 ? sortParents() : group,
  };
}
