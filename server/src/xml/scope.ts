import { internString, XML_NAMESPACE, type Name } from './names.ts';

const XML_NAME = /^[\p{L}\p{Nl}_:\u00a1-\u{effff}][-.\w:\u00a1-\u{effff}]*$/u;

/** The prefix of the default namespace is the empty string. */
export type NamespaceDeclaration = [prefix: string, namespace: string];

/** A qualified name in one scope. All nodes with that name and scope share the object. */
export interface ResolvedName {
  readonly name: Name;
  readonly qualifiedName: string;
  readonly scope: NamespaceScope;
  /** Whether `qualifiedName` is an XML name. */
  readonly isValid: boolean;
}

/** The namespace bindings in effect at an element. Equal declarations in one parent scope give the same object. */
export class NamespaceScope {
  private readonly parent: NamespaceScope | undefined;
  private readonly bindings: ReadonlyMap<string, string>;
  // The remaining fields are caches.
  private childScopes: Map<string, NamespaceScope> | undefined;
  private inheritedBindings: Map<string, string | undefined> | undefined;
  private prefixesByNamespace: Map<string, string[]> | undefined;
  private elementNames: Map<string, ResolvedName> | undefined;
  private attributeNames: Map<string, ResolvedName> | undefined;

  constructor(declarations: NamespaceDeclaration[] = [['xml', XML_NAMESPACE]], parent?: NamespaceScope) {
    this.parent = parent;
    this.bindings = new Map(declarations.map(([prefix, namespace]) => [internString(prefix), internString(namespace)]));
  }

  /** Returns the scope inside a start tag that has `declarations`; `this` if they change no binding. */
  declareNamespaces(declarations: NamespaceDeclaration[]): NamespaceScope {
    const key = declarations.join('\0');
    let scope = this.childScopes?.get(key);
    if (!scope) {
      const changes = declarations.filter(([prefix, namespace]) => (this.lookupNamespace(prefix) ?? '') !== namespace);
      scope = changes.length > 0 ? new NamespaceScope(changes, this) : this;
      (this.childScopes ??= new Map()).set(internString(key), scope);
    }
    return scope;
  }

  /** Returns the namespace that `prefix` is bound to. */
  lookupNamespace(prefix: string): string | undefined {
    return this.bindings.get(prefix) ?? this.parent?.lookupForChild(prefix);
  }

  /** Returns the prefixes that are bound to `namespace`, innermost first. */
  lookupPrefixes(namespace: string): string[] {
    this.prefixesByNamespace ??= Map.groupBy(this.bindings.keys(), (prefix) => this.bindings.get(prefix)!);
    const inherited = this.parent?.lookupPrefixes(namespace).filter((prefix) => !this.bindings.has(prefix)) ?? [];
    return [...(this.prefixesByNamespace.get(namespace) ?? []), ...inherited];
  }

  resolveName(qualifiedName: string, isAttribute: boolean): ResolvedName {
    const cache = isAttribute ? (this.attributeNames ??= new Map()) : (this.elementNames ??= new Map());
    let resolvedName: ResolvedName | undefined = cache.get(qualifiedName);
    if (!resolvedName) {
      resolvedName = this.createResolvedName(internString(qualifiedName), isAttribute);
      cache.set(resolvedName.qualifiedName, resolvedName);
    }
    return resolvedName;
  }

  /** `lookupNamespace`, memoized, so that many sibling scopes do not each walk a long chain of ancestors. */
  private lookupForChild(prefix: string): string | undefined {
    let namespace = this.bindings.get(prefix) ?? this.inheritedBindings?.get(prefix);
    if (namespace !== undefined || !this.parent || this.inheritedBindings?.has(prefix)) return namespace;
    for (let scope: NamespaceScope | undefined = this.parent; scope && namespace === undefined; scope = scope.parent) {
      namespace = scope.bindings.get(prefix);
    }
    (this.inheritedBindings ??= new Map()).set(internString(prefix), namespace);
    return namespace;
  }

  private createResolvedName(qualifiedName: string, isAttribute: boolean): ResolvedName {
    const isValid = XML_NAME.test(qualifiedName);
    const colonIndex = qualifiedName.indexOf(':');
    const hasNamespace = isValid && (colonIndex >= 0 || !isAttribute);
    const namespace = hasNamespace && this.lookupNamespace(qualifiedName.slice(0, Math.max(colonIndex, 0)));
    const expandedName = namespace ? `{${namespace}}${qualifiedName.slice(colonIndex + 1)}` : qualifiedName;
    const name = isAttribute || namespace ? internString((isAttribute ? '@' : '') + expandedName) : qualifiedName;
    return { name, qualifiedName, scope: this, isValid };
  }
}
