/** Character references and entity references. No external entity or DTD is ever opened. */
import { decodeXML } from 'entities/decode';

/** Maximum length of an expanded value, in UTF-16 code units. */
export const MAX_EXPANDED_LENGTH = 2048;
/** Maximum nesting depth of entity references. It also ends cycles. */
const MAX_ENTITY_DEPTH = 10;
/** Maximum length of an entity name, in UTF-16 code units. */
const MAX_ENTITY_NAME_LENGTH = 200;

const CHARACTER_REFERENCE = /&(?:amp|lt|gt|quot|apos|#\d{1,20}|#x[\da-fA-F]{1,20});/y;
const ENTITY_REFERENCE = new RegExp(`&[^\\s#&;<>"'=]{1,${MAX_ENTITY_NAME_LENGTH}};`, 'y');
const ANY_REFERENCE = new RegExp(`(${CHARACTER_REFERENCE.source})|${ENTITY_REFERENCE.source}`, 'g');
const ENTITY_DECLARATION = /<!--.*?(?:-->|$)|<!ENTITY\s+([^\s%<]+)\s+(?:"([^"<]*)"|'([^'<]*)')/gs;

/** Classifies the `&` at `offset`. The five predefined entities count as character references. */
export function classifyReference(text: string, offset: number): 'character' | 'entity' | 'invalid' {
  CHARACTER_REFERENCE.lastIndex = ENTITY_REFERENCE.lastIndex = offset;
  return CHARACTER_REFERENCE.test(text) ? 'character' : ENTITY_REFERENCE.test(text) ? 'entity' : 'invalid';
}

/** Returns whether `offset` is after the `&` of a reference and not after its `;`. */
export function isInsideReference(text: string, offset: number): boolean {
  const start = Math.max(offset - MAX_ENTITY_NAME_LENGTH - 1, 0);
  const before = text.slice(start, offset);
  const index = before.lastIndexOf('&');
  return index > before.lastIndexOf(';') && classifyReference(text, start + index) !== 'invalid';
}

/** Returns whether `rawText` refers to an entity other than the five predefined ones. */
export function hasEntityReference(rawText: string): boolean {
  return rawText.includes('&') && rawText.matchAll(ANY_REFERENCE).some((match) => match[1] === undefined);
}

/** The internal general entities of one DOCTYPE whose replacement text has no markup. */
export class EntityTable {
  private readonly doctype: string;
  private rawValues: Map<string, string> | undefined;
  private readonly expansions = new Map<string, string | undefined>();

  /** `doctype` is the text of the DOCTYPE declaration, or the empty string. */
  constructor(doctype: string) {
    this.doctype = doctype;
  }

  /** Returns `rawValue` with its references resolved; undefined if an entity is unknown or a limit is exceeded. */
  expandReferences(rawValue: string, depth = 0): string | undefined {
    let expanded = '';
    let offset = 0;
    for (const { 0: reference, 1: character, index } of rawValue.matchAll(ANY_REFERENCE)) {
      const replacement = character ? decodeXML(reference) : this.expandEntity(reference.slice(1, -1), depth + 1);
      if (replacement === undefined || expanded.length > MAX_EXPANDED_LENGTH) return undefined;
      expanded += rawValue.slice(offset, index) + replacement;
      offset = index + reference.length;
    }
    expanded += rawValue.slice(offset);
    return expanded.length > MAX_EXPANDED_LENGTH ? undefined : expanded;
  }

  private expandEntity(entityName: string, depth: number): string | undefined {
    if (depth > MAX_ENTITY_DEPTH) return undefined;
    if (!this.expansions.has(entityName)) {
      const rawValue = (this.rawValues ??= parseEntityDeclarations(this.doctype)).get(entityName);
      this.expansions.set(entityName, rawValue && this.expandReferences(rawValue, depth));
    }
    return this.expansions.get(entityName);
  }
}

/** The first declaration of a name is binding (XML 1.0, section 4.2). */
function parseEntityDeclarations(doctype: string): Map<string, string> {
  const rawValues = new Map<string, string>();
  for (const [, entityName, doubleQuoted, singleQuoted] of doctype.matchAll(ENTITY_DECLARATION)) {
    if (entityName && !rawValues.has(entityName)) rawValues.set(entityName, doubleQuoted ?? singleQuoted);
  }
  return rawValues;
}
