import { isDeepStrictEqual } from 'node:util';

/** Returns `previous` if it deeply equals `value`, so that caches keyed on its identity stay valid; otherwise `value`. */
export function reuseIfEqual<T>(value: T, previous: T | undefined): T {
  return previous !== undefined && isDeepStrictEqual(value, previous) ? previous : value;
}
