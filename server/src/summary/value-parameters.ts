/** Maximum length, in UTF-16 code units of source text, of a value whose text is kept. At most 254. */
export const MAX_VALUE_LENGTH = 160;
/** The same for element text that contains whitespace. */
export const MAX_PHRASE_LENGTH = 64;
/** Maximum number of values kept for one document. */
export const MAX_DOCUMENT_VALUE_COUNT = 1_000_000;
/** Maximum number of fields kept for one document. */
export const MAX_DOCUMENT_FIELD_COUNT = 4096;
/** Maximum total size of the value text kept for one document. Less than 2 ** 24. */
export const MAX_DOCUMENT_TEXT_BYTES = 8 * 2 ** 20;
