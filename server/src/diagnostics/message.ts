import { formatNumber } from '../protocol/format.ts';
import type { Frequency } from '../statistics/element-statistics.ts';
import { getNamespace, type Name } from '../xml/names.ts';

/** A message as plain data. Its names are formatted once the namespace scope of the finding is known. */
export type Message = readonly MessagePart[];
type MessagePart = string | number | { name: Name };

const MAX_LISTED_NAME_COUNT = 4;

/** A template tag. Write a name as `${{ name }}`; a nested message is spliced in. */
export function composeMessage(strings: TemplateStringsArray, ...values: (MessagePart | Message)[]): Message {
  const parts: MessagePart[] = [strings[0]];
  values.forEach((value, index) => {
    if (Array.isArray(value)) parts.push(...(value as Message));
    else parts.push(value as MessagePart);
    parts.push(strings[index + 1]);
  });
  return parts;
}

/** Returns a message such as "412 of 415". */
export function describeRatio(part: Frequency, whole: Frequency): Message {
  return [part.occurrenceCount, ' of ', whole.occurrenceCount];
}

export function describeTimes(count: number): Message {
  return count === 1 ? ['once'] : count === 2 ? ['twice'] : [count, ' times'];
}

/** Returns a message such as "<a>, <b> and 3 more". */
export function listNames(names: readonly Name[], conjunction: 'and' | 'or' = 'and'): Message {
  const entries: Message[] = names.slice(0, MAX_LISTED_NAME_COUNT).map((name) => [{ name }]);
  if (names.length > entries.length) entries.push([names.length - entries.length, ' more']);
  return entries.flatMap((entry, index) =>
    index === 0 ? entry : [index < entries.length - 1 ? ', ' : ` ${conjunction} `, ...entry],
  );
}

/** Renders `message`. Different names that would have the same spelling are each followed by their namespace. */
export function formatMessage(message: Message, formatter: { formatName(name: Name): string }): string {
  const names = new Set(message.flatMap((part) => (typeof part === 'object' ? part.name : [])));
  const namesBySpelling = Map.groupBy(names, (name) => formatter.formatName(name));
  const formatPart = (part: MessagePart): string => {
    if (typeof part !== 'object') return typeof part === 'number' ? formatNumber(part) : part;
    const spelling = formatter.formatName(part.name);
    return namesBySpelling.get(spelling)!.length > 1
      ? `${spelling} (${describeNamespace(getNamespace(part.name))})`
      : spelling;
  };
  return message.map(formatPart).join('');
}

export function describeNamespace(namespace: string): string {
  return namespace ? `namespace "${namespace}"` : 'no namespace';
}
