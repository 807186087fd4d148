/** Splits a value into the tokens that may be references. */
import type { Span } from '../../util/positions.ts';
import type { ListSeparator, ReferenceForm } from './value-statistics.ts';

export interface ReferenceToken extends Pick<ReferenceForm, 'prefix' | 'suffix'> {
  /** The token, with its prefix and suffix. */
  text: string;
  /** Its offset in the value. */
  offset: number;
}

const ITEM_PATTERNS: Record<ListSeparator, RegExp> = {
  none: /\S(?:.*\S)?/gs,
  punctuation: /[^\s,;|](?:[^,;|]*[^\s,;|])?/g,
  whitespace: /\S+/g,
};
/** `#name`, `$name`, `@type/name` and `prefix:name`. The name may be empty while it is being typed. */
const PREFIXED_NAME = /^([@?][\w:]+\/|[#$@%]|[a-z][\w-]*:)[\p{L}\p{N}_.-]*$/iu;
/** `${name}`, `$(name)`, `{name}` and `{Keyword name}`. */
const ENCLOSED_NAME = /^(\$\(|\$?\{(?:\w+ )?)[\p{L}\p{N}_.-]*([)}])$/u;
/** `#a #b` is a list even where lists are too rare to be learnt. */
const FRAGMENT_LIST = /^\s*#\S+(?:\s+#\S*)+\s*$/;

/** Returns the items of `value` between `separator`, without surrounding whitespace. A blank value has none. */
export function splitReferences(value: string, separator: ListSeparator): ReferenceToken[] {
  const pattern = ITEM_PATTERNS[FRAGMENT_LIST.test(value) ? 'whitespace' : separator];
  const tokens: ReferenceToken[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(value));) tokens.push(createToken(match[0], match.index));
  return tokens;
}

export function hasForm(token: ReferenceToken, form: ReferenceForm): boolean {
  return token.prefix === form.prefix && token.suffix === form.suffix;
}

/** Returns the key that `token` names if it has `form`. */
export function getReferencedKey({ text }: ReferenceToken, { prefix, suffix, isVerbatim }: ReferenceForm): string {
  return isVerbatim ? text : text.slice(prefix.length, text.length - suffix.length);
}

/** Returns the token that names `key` in `form`. */
export function formatReference(key: string, { prefix, suffix, isVerbatim }: ReferenceForm): string {
  return isVerbatim ? key : prefix + key + suffix;
}

/** Returns the source span of `token` in `value`; all of `valueSpan` if character references shift the offsets. */
export function getTokenSpan(token: ReferenceToken, value: string, valueSpan: Span): Span {
  if (valueSpan.end - valueSpan.start !== value.length) return valueSpan;
  const start = valueSpan.start + token.offset;
  return { start, end: start + token.text.length };
}

function createToken(text: string, offset: number): ReferenceToken {
  const match = PREFIXED_NAME.exec(text) ?? ENCLOSED_NAME.exec(text);
  return { text, offset, prefix: match?.[1] ?? '', suffix: match?.[2] ?? '' };
}
