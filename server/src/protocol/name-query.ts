/** How well a name matches a search query: 0 not at all, 1 as a substring, 2 as a prefix, 3 exactly. */
export type MatchRank = 0 | 1 | 2 | 3;

/**
 * Returns a case-insensitive matcher for `query`, whose argument is a qualified name with `@` for an attribute.
 * `name` matches any name that contains it, `@name` only attributes, `<name` only elements, and `<name>` only
 * elements with exactly that qualified or local name.
 */
export function createNameMatcher(query: string): (label: string) => MatchRank {
  const [, sigil, text, closingBracket] = /^(<\/?|@|)\s*([^\s/>=]*)[^>]*(>?)/.exec(query.trim().toLowerCase())!;
  return (label) => {
    const isAttribute = label.startsWith('@');
    if (!text || (sigil && isAttribute !== (sigil === '@'))) return 0;
    const qualifiedName = label.slice(isAttribute ? 1 : 0).toLowerCase();
    const localName = qualifiedName.slice(qualifiedName.indexOf(':') + 1);
    if (localName === text || qualifiedName === text) return 3;
    if (closingBracket) return 0;
    return localName.startsWith(text) ? 2 : qualifiedName.includes(text) ? 1 : 0;
  };
}
