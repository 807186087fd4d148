/** Finds the values that one document repeats within a scope in which their peers are unique. */
import { getMaxDuplicateCount } from '../../statistics/values/uniqueness.ts';
import type {
  DomainKey,
  DomainStatistics,
  Uniqueness,
  UniquenessScope,
} from '../../statistics/values/value-statistics.ts';
import type { ValueReader } from '../../summary/value-summary.ts';
import { findMinBy } from '../../util/collections.ts';
import type { CheckedValue, DocumentValues } from './document-values.ts';

export interface LocalDuplicate {
  value: CheckedValue;
  /** The indices of the repetition and of the first occurrence. */
  index: number;
  firstIndex: number;
  /** How often the value occurs in the scope. */
  count: number;
  scope: LocalScope;
  domain: DomainStatistics;
  uniqueness: Uniqueness;
  /** Whether the evidence comes from all fields of the name, since the value's own field has too little. */
  isPooled: boolean;
}

type LocalScope = Exclude<UniquenessScope, 'workspace'>;

/** Returns each repetition among `candidates` once, with the scope in which duplicates are rarest. */
export function findLocalDuplicates(candidates: readonly CheckedValue[], values: DocumentValues): LocalDuplicate[] {
  const domains = [...Map.groupBy(candidates, ({ field }) => field), ...Map.groupBy(candidates, ({ name }) => name)];
  const duplicates = domains.flatMap(([key, members]) =>
    (['parent', 'document'] as const).flatMap((scope) => findInScope(key, scope, members, values)),
  );
  const getRank = ({ isPooled, uniqueness }: LocalDuplicate): number =>
    Number(isPooled) + uniqueness.duplicateCount / uniqueness.comparisonCount;
  return Array.from(Map.groupBy(duplicates, ({ index }) => index).values(), (readings) =>
    findMinBy(readings, getRank)!,
  );
}

function findInScope(
  key: DomainKey,
  scope: LocalScope,
  members: readonly CheckedValue[],
  values: DocumentValues,
): LocalDuplicate[] {
  const { reader, statistics } = values;
  const indexed = statistics.domains.get(key)?.uniqueness[scope];
  if (!indexed) return [];
  const occurrences = members
    .filter(({ field }) => !statistics.domains.get(field)?.repeatingScopes.includes(scope))
    .flatMap((value) => value.indices.map((index) => ({ value, index })));
  const groups = Map.groupBy(occurrences, ({ value, index }) => getScopedKey(reader, index, value.text, scope));
  if (groups.size === occurrences.length) return [];

  const change = values.overlay?.countAddedDuplicates(key, scope === 'parent') ?? 0;
  const uniqueness = { ...indexed, duplicateCount: Math.max(1, indexed.duplicateCount + change) };
  if (uniqueness.duplicateCount > getMaxDuplicateCount(uniqueness.comparisonCount, values.parameters)) return [];
  const domain = values.getDomain(key)!;
  return [...groups.values()].flatMap((group) => {
    const [first, ...repeats] = group.sort((a, b) => reader.getElementStart(a.index) - reader.getElementStart(b.index));
    const shared = { firstIndex: first.index, count: group.length, scope, domain, uniqueness };
    return repeats.map(({ value, index }) => ({ ...shared, value, index, isPooled: key !== value.field }));
  });
}

function getScopedKey(reader: ValueReader, index: number, text: string, scope: LocalScope): string {
  return scope === 'parent' ? `${reader.getParentStart(index)} ${text}` : text;
}
