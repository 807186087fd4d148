import { DOCUMENT } from '../summary/signature.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../xml/names.ts';
import type { NamespaceScope } from '../xml/scope.ts';
import { formatMessage, listNames } from './message.ts';

/** Formats names for messages as they would be written in one namespace scope. */
export class NameFormatter {
  private readonly scope: NamespaceScope;
  private readonly preferredPrefixes: ReadonlyMap<string, string>;

  /** @param preferredPrefixes Used for a namespace that `scope` does not bind. */
  constructor(scope: NamespaceScope, preferredPrefixes: ReadonlyMap<string, string>) {
    this.scope = scope;
    this.preferredPrefixes = preferredPrefixes;
  }

  /** Returns `<child>` or `@attribute`; `files` for `DOCUMENT`. */
  formatName(name: Name): string {
    if (name === DOCUMENT) return 'files';
    const namespace = getNamespace(name);
    const boundPrefix = this.scope.lookupPrefixes(namespace).find((prefix) => prefix || !isAttribute(name));
    const prefix = namespace && (boundPrefix ?? this.preferredPrefixes.get(namespace));
    const qualifiedName = prefix ? `${prefix}:${getLocalName(name)}` : getLocalName(name);
    return isAttribute(name) ? `@${qualifiedName}` : `<${qualifiedName}>`;
  }

  /** Returns a list such as `<a>, <b> and 3 more`. */
  formatNames(names: readonly Name[]): string {
    return formatMessage(listNames(names), this);
  }
}
