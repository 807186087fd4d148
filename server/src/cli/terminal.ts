import { styleText } from 'node:util';

export type TextStyle = Parameters<typeof styleText>[0];

/** Colours `text` if standard output is a terminal, honouring `NO_COLOR` and `FORCE_COLOR`. */
export function applyStyle(style: TextStyle, text: string): string {
  return styleText(style, text, { stream: process.stdout });
}

/** Writes control characters as `\uXXXX`, so that text from a project cannot emit escape sequences or line breaks. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  printLines([JSON.stringify(value, undefined, 2)]);
}

/** Writes `message` to standard error. */
export function printNotice(message: string): void {
  process.stderr.write(`xrep: ${escapeControlCharacters(message)}\n`);
}
