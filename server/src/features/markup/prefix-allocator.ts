import { getLocalName, getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import { hasEntityReference } from '../../xml/references.ts';
import type { NamespaceScope } from '../../xml/scope.ts';

export interface NamespaceDeclaration {
  /** Empty for the default namespace. */
  prefix: string;
  namespace: string;
}

export interface PrefixAllocation {
  qualifiedName: string;
  /** The declaration that the start tag must gain, if the namespace was not in scope. */
  declaration: NamespaceDeclaration | undefined;
  /** The input scope with `declaration` applied. */
  scope: NamespaceScope;
}

const FALLBACK_PREFIX = 'ns';

/**
 * Returns how to write `name` in `scope`, declaring its namespace if necessary. A prefix in scope is never rebound.
 * Returns undefined if `name` cannot be written there: its namespace is not in scope and contains an unexpanded entity
 * reference, or its undeclared prefix is bound in `scope`.
 * @param preferredPrefixes Prefix by namespace. An element whose namespace has none declares the default namespace.
 */
export function allocatePrefix(
  name: Name,
  scope: NamespaceScope,
  preferredPrefixes: ReadonlyMap<string, string>,
): PrefixAllocation | undefined {
  const qualifiedName = findQualifiedName(name, scope);
  if (qualifiedName !== undefined) return { qualifiedName, declaration: undefined, scope };
  const namespace = getNamespace(name);
  if (getUndeclaredPrefix(name) !== undefined || hasEntityReference(namespace)) return undefined;

  const basePrefix = namespace && (preferredPrefixes.get(namespace) || (isAttribute(name) ? FALLBACK_PREFIX : ''));
  const prefix =
    basePrefix &&
    createUniqueName(
      basePrefix,
      (candidate) => candidate === 'xmlns' || scope.lookupNamespace(candidate) !== undefined,
    );
  return {
    qualifiedName: joinPrefix(prefix, name),
    declaration: { prefix, namespace },
    scope: scope.declareNamespaces([[prefix, namespace]]),
  };
}

/** Returns the qualified name of `name` under the bindings of `scope`, or undefined if it needs a declaration. */
export function findQualifiedName(name: Name, scope: NamespaceScope): string | undefined {
  const namespace = getNamespace(name);
  if (namespace) {
    const prefix = scope.lookupPrefixes(namespace).find((candidate) => candidate || !isAttribute(name));
    return prefix === undefined ? undefined : joinPrefix(prefix, name);
  }
  const prefix = getUndeclaredPrefix(name) ?? '';
  return (isAttribute(name) && !prefix) || !scope.lookupNamespace(prefix) ? getLocalName(name) : undefined;
}

/** Returns the prefix of a `name` that was read without a declaration for it, and otherwise undefined. */
export function getUndeclaredPrefix(name: Name): string | undefined {
  const localName = getLocalName(name);
  const colonIndex = localName.indexOf(':');
  return colonIndex > 0 && !getNamespace(name) ? localName.slice(0, colonIndex) : undefined;
}

/** Returns the first of `baseName`, `baseName2`, `baseName3`, … for which `isTaken` is false. */
export function createUniqueName(baseName: string, isTaken: (candidate: string) => boolean): string {
  let candidate = baseName;
  for (let suffix = 2; isTaken(candidate); suffix++) candidate = `${baseName}${suffix}`;
  return candidate;
}

function joinPrefix(prefix: string, name: Name): string {
  return prefix ? `${prefix}:${getLocalName(name)}` : getLocalName(name);
}
