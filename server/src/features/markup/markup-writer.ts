import { getLocalName, type Name } from '../../xml/names.ts';
import { hasEntityReference } from '../../xml/references.ts';
import { NamespaceScope } from '../../xml/scope.ts';
import { escapeSnippetChoice, escapeSnippetText, escapeXmlValue, type Quote } from './escaping.ts';
import type { MarkupAttribute, MarkupElement, MarkupValue } from './markup-tree.ts';
import { allocatePrefix, type NamespaceDeclaration } from './prefix-allocator.ts';

export interface MarkupOptions {
  /** `snippet` is LSP snippet syntax, with a tab stop for each placeholder. */
  format: 'text' | 'snippet';
  /** Prefix by namespace, for namespaces that are not in scope. */
  preferredPrefixes: ReadonlyMap<string, string>;
  /** The bindings at the insertion point. By default, only `xml` is bound. */
  scope?: NamespaceScope;
  quote?: Quote;
  /** Defaults to `\n`. For markup on one line, pass empty strings as `newline` and `indentUnit`. */
  newline?: string;
  /** Defaults to a tab in a snippet, which the editor converts, and to two spaces in text. */
  indentUnit?: string;
}

/** Deeper levels are not indented further, which keeps the output linear in the element count. */
const MAX_INDENT_DEPTH = 40;

/** Generates markup for one insertion point. Tab stops are numbered consecutively across calls. */
export class MarkupWriter {
  /** How many placeholders have been written. */
  placeholderCount = 0;
  private readonly options: Required<Omit<MarkupOptions, 'scope'>>;
  private scope: NamespaceScope;

  constructor({ scope = new NamespaceScope(), ...options }: MarkupOptions) {
    this.scope = scope;
    this.options = { quote: '"', newline: '\n', indentUnit: options.format === 'snippet' ? '\t' : '  ', ...options };
  }

  /**
   * Returns the markup of `element`, with later lines indented relative to the first. Its start tag declares the
   * prefixes of the whole subtree. Returns undefined if `allocatePrefix` rejects its name; rejected attributes and
   * descendants are omitted.
   */
  writeElement(element: MarkupElement): string | undefined {
    return this.writeSubtree(element, this.scope, 0);
  }

  /**
   * Returns `name="value"`, preceded by a namespace declaration if one is needed, or undefined if `allocatePrefix`
   * rejects the name. The declaration stays in scope for later calls, which therefore must target the same start tag.
   */
  writeAttribute({ name, value }: MarkupAttribute): string | undefined {
    const allocation = allocatePrefix(name, this.scope, this.options.preferredPrefixes);
    if (!allocation) return undefined;
    this.scope = allocation.scope;
    const declaration = allocation.declaration ? `${this.writeDeclaration(allocation.declaration)} ` : '';
    return declaration + this.writeAssignment(allocation.qualifiedName, value);
  }

  /** Returns `xmlns:prefix="namespace"`. */
  writeDeclaration({ prefix, namespace }: NamespaceDeclaration): string {
    return this.writeAssignment(prefix ? `xmlns:${prefix}` : 'xmlns', namespace);
  }

  private writeSubtree(element: MarkupElement, outerScope: NamespaceScope, depth: number): string | undefined {
    const { preferredPrefixes } = this.options;
    const declarations = (element.declarations ?? []).filter(({ namespace }) => !hasEntityReference(namespace));
    const declaredScope = outerScope.declareNamespaces(
      declarations.map(({ prefix, namespace }) => [prefix, namespace]),
    );
    const allocation = allocatePrefix(element.name, declaredScope, preferredPrefixes);
    if (!allocation) return undefined;
    if (allocation.declaration) declarations.unshift(allocation.declaration);
    const [startName, endName] = this.writeTagNames(element, allocation.qualifiedName);
    const parts = [startName, ...declarations.map((declaration) => this.writeDeclaration(declaration))];
    let { scope } = allocation;

    for (const name of depth === 0 ? collectNames(element) : element.attributes.map((attribute) => attribute.name)) {
      const nested = allocatePrefix(name, scope, preferredPrefixes);
      // A default namespace is declared on the element that needs it.
      if (!nested?.declaration?.prefix) continue;
      parts.push(this.writeDeclaration(nested.declaration));
      scope = nested.scope;
    }
    for (const { name, value } of element.attributes) {
      const qualifiedName = allocatePrefix(name, scope, preferredPrefixes)?.qualifiedName;
      if (qualifiedName) parts.push(this.writeAssignment(qualifiedName, value));
    }

    const text = element.text === undefined ? undefined : this.writeValue(element.text);
    const children = element.children.flatMap((child) => this.writeSubtree(child, scope, depth + 1) ?? []);
    if (text === undefined && children.length === 0) return `<${parts.join(' ')}/>`;
    // In mixed content, indentation would become part of the text.
    const content =
      text === undefined
        ? children.map((child) => this.writeLineBreak(depth + 1) + child).join('') + this.writeLineBreak(depth)
        : text + children.join('');
    return `<${parts.join(' ')}>${content}</${endName}>`;
  }

  private writeTagNames({ name, isNameEditable }: MarkupElement, qualifiedName: string): [start: string, end: string] {
    if (!isNameEditable || this.options.format === 'text')
      return [this.escape(qualifiedName), this.escape(qualifiedName)];
    const localName = getLocalName(name);
    const prefix = this.escape(qualifiedName.slice(0, -localName.length));
    // Two tab stops with one number are mirrored.
    const tagName = prefix + this.writeValue({ choices: [localName] });
    return [tagName, tagName];
  }

  private writeAssignment(qualifiedName: string, value: MarkupValue): string {
    const { quote } = this.options;
    return `${this.escape(qualifiedName)}=${quote}${this.writeValue(value, quote)}${quote}`;
  }

  private writeValue(value: MarkupValue, quote?: Quote): string {
    if (typeof value === 'string') return this.escape(escapeXmlValue(value, quote));
    const tabStop = ++this.placeholderCount;
    // Snippet syntax has no empty choice.
    const choices = value.choices.filter(Boolean).map((choice) => escapeXmlValue(choice, quote));
    if (this.options.format === 'text') return choices[0] ?? '';
    if (choices.length > 1) return `\${${tabStop}|${choices.map(escapeSnippetChoice).join(',')}|}`;
    return choices.length === 1 ? `\${${tabStop}:${escapeSnippetText(choices[0])}}` : `\${${tabStop}}`;
  }

  private writeLineBreak(depth: number): string {
    return this.options.newline + this.options.indentUnit.repeat(Math.min(depth, MAX_INDENT_DEPTH));
  }

  private escape(text: string): string {
    return this.options.format === 'snippet' ? escapeSnippetText(text) : text;
  }
}

/** Prefixes each line of `text` but the first with `indent`. */
export function indentLines(text: string, indent: string): string {
  return text.replaceAll('\n', `\n${indent}`);
}

function collectNames(element: MarkupElement, names = new Set<Name>()): Set<Name> {
  names.add(element.name);
  for (const { name } of element.attributes) names.add(name);
  for (const child of element.children) collectNames(child, names);
  return names;
}
