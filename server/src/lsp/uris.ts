import { URI } from 'vscode-uri';

/**
 * Returns the key that all encodings of `uri` share: a file's absolute path, or the normalized URI of an untitled
 * document. Returns undefined for other schemes, such as `git:`, whose documents are copies.
 */
export function toDocumentKey(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  if (parsed.scheme === 'file') return parsed.with({ path: parsed.path.replace(/(?<=[^:/])\/+$/, '') }).fsPath;
  return parsed.scheme === 'untitled' ? parsed.toString() : undefined;
}

export function toUri(key: string): string {
  return key.startsWith('untitled:') ? key : URI.file(key).toString();
}
