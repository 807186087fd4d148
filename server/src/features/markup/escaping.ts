export type Quote = '"' | "'";

const CHARACTER_REFERENCES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

/** Code points outside the `Char` production of XML 1.0, which not even a character reference can represent. */
const FORBIDDEN_CHARACTERS = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * Escapes `value` as an attribute value delimited by `quote`, or as text content if `quote` is undefined. Tabs and line
 * breaks become character references, so that neither indentation nor attribute normalization changes them.
 */
export function escapeXmlValue(value: string, quote?: Quote): string {
  return value
    .replace(FORBIDDEN_CHARACTERS, '_')
    .replace(/[&<>"'\t\n\r]/g, (character) =>
      (character === '"' || character === "'") && character !== quote ? character : CHARACTER_REFERENCES[character],
    );
}

/** Escapes `text` for LSP snippet syntax, outside a choice. */
export function escapeSnippetText(text: string): string {
  return text.replace(/[\\$}]/g, '\\$&');
}

/** Escapes `text` as one option of a snippet choice, where `$` and `}` are literal and must not be escaped. */
export function escapeSnippetChoice(text: string): string {
  return text.replace(/[\\,|]/g, '\\$&');
}
