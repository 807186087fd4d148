/**
 * An expanded name: `local` or `{namespace}local`, preceded by `@` for an attribute. A name with an undeclared prefix
 * is its qualified name.
 */
export type Name = string;

export const XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace';
export const XSD_NAMESPACE = 'http://www.w3.org/2001/XMLSchema';

const XINCLUDE_NAME = '{http://www.w3.org/2001/XInclude}include';

export function isAttribute(name: Name): boolean {
  return name[0] === '@';
}

export function getLocalName(name: Name): string {
  return name.slice(Math.max(name.lastIndexOf('}') + 1, isAttribute(name) ? 1 : 0));
}

/** Returns the empty string if `name` is in no namespace. */
export function getNamespace(name: Name): string {
  const end = name.lastIndexOf('}');
  return end < 0 ? '' : name.slice(name.indexOf('{') + 1, end);
}

/** Returns whether `name` is XInclude's `include` element. */
export function isInclusion(name: Name): boolean {
  return name === XINCLUDE_NAME || name === 'xi:include';
}

/** Compares by UTF-16 code unit, so that the order does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Returns a copy of `text` that does not retain the string that `text` was sliced from. */
export function internString(text: string): string {
  // V8 interns property keys, so equal results are also compared by pointer.
  return Object.keys({ __proto__: null, [text]: true })[0];
}
