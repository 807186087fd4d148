/** Rewrites of a malformed value. */

export interface Repair {
  value: string;
  /** Whether the value has another plausible reading. */
  isSpeculative: boolean;
}

/** The cost of `isNearlyValid` is quadratic. A UUID in braces is shorter than this. */
const MAX_EDITED_LENGTH = 40;

type Rewrite = (value: string) => string;

const padDate = (_: string, year: string, month: string, day: string): string =>
  `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;

/** Rewrites that have one reading. A comma before exactly three digits may separate thousands, so it is not here. */
const CERTAIN_REWRITES: Rewrite[] = [
  (value) => value,
  (value) => value.replace(/\p{Cf}/gu, ''),
  (value) => value.replace(/^([+-]?\d+),(\d{1,2}|\d{4,})$/, '$1.$2'),
  (value) => value.replace(/^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)/, padDate),
];

const SPECULATIVE_REWRITES: Rewrite[] = [
  (value) => value.replace(/(?<=\d),(?=\d)/g, '.'),
  (value) =>
    value.replace(/^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$/, (date, day, month, year) => padDate(date, year, month, day)),
  (value) => value.replace(/^([a-z]+)(?::\/|\/\/|;\/\/)(?!\/)/, '$1://'),
  (value) => value.replace(/^(?=[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|www\.)/, 'https://'),
  (value) => value.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ''),
  (value) => value.replace(/\s+/g, ''),
];

/** Returns the first rewrite of the trimmed `value` that `isValid` accepts. */
export function findRepair(value: string, isValid: (repaired: string) => boolean): Repair | undefined {
  for (const rewrite of [...CERTAIN_REWRITES, ...SPECULATIVE_REWRITES]) {
    const repaired = rewrite(value.trim());
    if (repaired && isValid(repaired)) return { value: repaired, isSpeculative: !CERTAIN_REWRITES.includes(rewrite) };
  }
  return undefined;
}

/** Returns whether deleting one character of `value`, or replacing or inserting a digit, gives one that `isValid` accepts. */
export function isNearlyValid(value: string, isValid: (edited: string) => boolean): boolean {
  if (value.length > MAX_EDITED_LENGTH || !/\d/.test(value)) return false;
  return [...value].some((_, index) => {
    const [head, tail] = [value.slice(0, index), value.slice(index + 1)];
    return [head + tail, `${head}0${tail}`, `${head}0${value.slice(index)}`].some(isValid);
  });
}
