/** What the members of a cluster have in common outside their element trees. */
import { posix } from 'node:path';
import type { NamespaceDeclaration } from '../../features/markup/prefix-allocator.ts';
import { findMostFrequent } from '../../util/collections.ts';
import type { MemberDocument } from '../samples/member-document.ts';

const DECLARED_PREFIX = /\sxmlns(?::([^\s=]+))?\s*=/g;
const XML_DECLARATION = /^<\?xml\s.*?\?>/s;
const DECLARED_ENCODING = /(?<=^<\?xml\s[^>]*?encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i;

/** Returns the longest extension that most of `paths` have, such as `.object-meta.xml`, or else the most frequent one. */
export function findUsualExtension(paths: readonly string[]): string {
  const fileNames = paths.map((path) => posix.basename(path));
  let [extension] = findMostFrequent(fileNames.map((fileName) => posix.extname(fileName)))!;
  for (;;) {
    const stems = fileNames
      .filter((name) => name.endsWith(extension))
      .map((name) => name.slice(0, name.length - extension.length));
    const [part, count] = findMostFrequent(stems.map((stem) => posix.extname(stem)))!;
    // A part that only one file name has belongs to the stem.
    const distinctCount = new Set(stems.filter((stem) => stem.endsWith(part))).size;
    if (!part || 2 * count <= fileNames.length || distinctCount < 2) return extension;
    extension = part + extension;
  }
}

/** Returns the file name that most of `paths` have, such as `pom.xml`, if at least two do. */
export function findUsualFileName(paths: readonly string[]): string | undefined {
  const [fileName, count] = findMostFrequent(paths.map((path) => posix.basename(path)))!;
  return count > 1 && 2 * count > paths.length ? fileName : undefined;
}

/**
 * Returns the most frequent prolog of `members`, without comments and declaring UTF-8. One that only a single member
 * has is reduced to its XML declaration, since its DOCTYPE may hold that file's data.
 */
export function findUsualProlog(members: readonly MemberDocument[]): string {
  const [prolog, count] = findMostFrequent(members.map(normalizeProlog))!;
  const sharedProlog = count > 1 ? prolog : (XML_DECLARATION.exec(prolog)?.[0] ?? '');
  return sharedProlog && `${sharedProlog}\n`;
}

/** Returns the namespace declarations on the root of `exemplar` that most of the roots of `members` have. */
export function findUsualDeclarations(
  exemplar: MemberDocument,
  members: readonly MemberDocument[],
): NamespaceDeclaration[] {
  const { text, roots } = exemplar.document;
  const startTag = text.slice(roots[0].start, roots[0].contentStart);
  return [...new Set(startTag.matchAll(DECLARED_PREFIX).map(([, prefix = '']) => prefix))].flatMap((prefix) => {
    const namespace = roots[0].scope.lookupNamespace(prefix);
    const declaringMembers = members.filter(
      ({ document }) => document.roots[0].scope.lookupNamespace(prefix) === namespace,
    );
    return namespace && 2 * declaringMembers.length > members.length ? { prefix, namespace } : [];
  });
}

function normalizeProlog({ prolog }: MemberDocument): string {
  return prolog
    .replace(/<!--.*?-->/gs, '')
    .split(/[\r\n]+/)
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n')
    .trimStart()
    .replace(DECLARED_ENCODING, 'UTF-8');
}
