/** The namespaces with a meaning in XML Schema, and the NCName production of Namespaces in XML 1.0. */
import { getLocalName, getNamespace, type Name } from '../xml/names.ts';
import { hasEntityReference } from '../xml/references.ts';

export const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
export const XSI_NAMESPACE = 'http://www.w3.org/2001/XMLSchema-instance';

/** Supplementary characters are left out, because XML Schema 1.0 validators reject them in names. */
const NAME_START_CHARACTERS =
  'A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff' +
  '\\u2070-\\u218f\\u2c00-\\u2fef\\u3001-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\ufffc';
const INVALID_NAME_PART = new RegExp(
  `^[^${NAME_START_CHARACTERS}]|[^\\u0300-\\u036f${NAME_START_CHARACTERS}.\\d\\xb7\\u203f\\u2040-]|^$`,
  'gu',
);

/** Returns `text` with `_` for each character that an NCName cannot have there. The reserved `xmlns` becomes `_xmlns`. */
export function toNcName(text: string): string {
  return text === 'xmlns' ? '_xmlns' : text.replace(INVALID_NAME_PART, '_');
}

/** Returns whether a schema can declare `name`: its local name is an NCName and its namespace is known. */
export function isDeclarableName(name: Name): boolean {
  const localName = getLocalName(name);
  const namespace = getNamespace(name);
  return toNcName(localName) === localName && namespace !== XMLNS_NAMESPACE && !hasEntityReference(namespace);
}
