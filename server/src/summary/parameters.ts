/** Maximum number of distinct paths in a summary. A summary with more is truncated and must not be used. */
export const MAX_PATHS = 300_000;
/** Maximum number of namespace prefixes that a summary records. */
export const MAX_PREFIX_COUNT = 200;
/** Maximum length of an attribute token, in UTF-16 code units. */
export const MAX_TOKEN_LENGTH = 80;
/** Maximum number of distinct tokens of one attribute, on one signature, in one document. */
export const MAX_TOKENS_PER_ATTRIBUTE = 12;
