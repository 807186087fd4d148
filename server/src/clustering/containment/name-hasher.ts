import { hashText } from '../../trees/structural-hash.ts';
import { getNamespace, isAttribute, XML_NAMESPACE, type Name } from '../../xml/names.ts';
import { removeNamespaceVersion } from '../documents.ts';

/** The `namespaceHash` of a name that is in no namespace. */
export const NO_NAMESPACE = 0;

/** Attributes in these namespaces are used with every vocabulary. */
const UNIVERSAL_NAMESPACES = new Set([
  '',
  XML_NAMESPACE,
  'http://www.w3.org/2001/XMLSchema-instance',
  'http://www.w3.org/1999/xlink',
]);

const MAX_CACHE_SIZE = 50_000;

/** Both hashes are non-negative, and ignore the version numbers in the namespace. */
export interface HashedName {
  nameHash: number;
  namespaceHash: number;
  /** An attribute in a vocabulary's namespace has the same meaning on every element. */
  isGlobalAttribute: boolean;
}

/** Hashes names, with a bounded cache. */
export class NameHasher {
  private readonly cache = new Map<Name, HashedName>();

  hashName(name: Name): HashedName {
    let hashedName = this.cache.get(name);
    if (hashedName) return hashedName;
    const unversionedName = removeNamespaceVersion(name);
    const namespace = getNamespace(unversionedName);
    hashedName = {
      nameHash: hashText(unversionedName) >>> 2,
      namespaceHash: namespace ? hashText(namespace) >>> 2 : NO_NAMESPACE,
      isGlobalAttribute: isAttribute(name) && !UNIVERSAL_NAMESPACES.has(getNamespace(name)),
    };
    if (this.cache.size >= MAX_CACHE_SIZE) this.cache.clear();
    this.cache.set(name, hashedName);
    return hashedName;
  }
}
