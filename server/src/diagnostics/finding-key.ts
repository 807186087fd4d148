import { getLocalName, isAttribute, type Name } from '../xml/names.ts';

/**
 * Returns the suppression key of the child or attribute `name` of `parent`, such as `weapon/@cost`; `/weapon` for a
 * root. It holds local names only, so that it survives a change of prefix or namespace version.
 */
export function createFindingKey(parent: Name, name: Name): string {
  return `${getLocalName(parent)}/${isAttribute(name) ? '@' : ''}${getLocalName(name)}`;
}
