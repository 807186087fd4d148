import { MarkupKind, type ClientCapabilities, type Connection, type Hover } from 'vscode-languageserver';
import type { HoverSegment } from '../features/hover.ts';
import type { Session } from './session.ts';

export function serveHover(connection: Connection, session: Session, capabilities: ClientCapabilities): void {
  const prefersPlainText = capabilities.textDocument?.hover?.contentFormat?.[0] === MarkupKind.PlainText;
  const kind = prefersPlainText ? MarkupKind.PlainText : MarkupKind.Markdown;
  const formatSegment = (segment: HoverSegment): string => {
    if (typeof segment === 'string') return prefersPlainText ? segment : escapeMarkdown(segment);
    return prefersPlainText ? segment.code : formatCodeSpan(segment.code);
  };

  connection.onHover(async ({ textDocument: { uri }, position }, token): Promise<Hover | null> => {
    const hover = await session.documents.runPositionRequest(uri, token, (endpoint, key) =>
      endpoint.getHover(key, position),
    );
    if (!hover) return null;
    const value = hover.paragraphs.map((segments) => segments.map(formatSegment).join('')).join('\n\n');
    return { contents: { kind, value }, range: hover.range };
  });
}

/** Escapes inline markup, and the characters with which a renderer recognises a URL or an e-mail address. */
function escapeMarkdown(text: string): string {
  return text.replaceAll(/[\r\n]+/g, ' ').replaceAll(/[\\`*_~[\]<>&$|#]|:(?=\/)|(?<=www)\.|(?<=\S)@/gi, '\\$&');
}

/** Returns a Markdown code span, in which `text` is literal. The delimiter is longer than any backtick run in `text`. */
function formatCodeSpan(text: string): string {
  const line = text.replaceAll(/[\r\n]+/g, ' ') || ' ';
  const longestRun = line.matchAll(/`+/g).reduce((length, [run]) => Math.max(length, run.length), 0);
  const [delimiter, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return delimiter + padding + line + padding + delimiter;
}
