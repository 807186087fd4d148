import type { Name } from '../../xml/names.ts';
import type { NamespaceDeclaration } from './prefix-allocator.ts';

/** An element to generate. Names are expanded and values are unescaped; `MarkupWriter` qualifies and escapes them. */
export interface MarkupElement {
  name: Name;
  attributes: MarkupAttribute[];
  children: MarkupElement[];
  /** Text content, written before `children`. An element with neither is self-closing. */
  text?: MarkupValue;
  /** Declarations to write even if no name needs them, such as those of prefixes that occur in values. */
  declarations?: NamespaceDeclaration[];
  /** Whether a snippet offers the local name as a placeholder, as for a key of a map-like parent. */
  isNameEditable?: boolean;
}

export interface MarkupAttribute {
  name: Name;
  value: MarkupValue;
}

/** Literal text, or a value for the user to enter. */
export type MarkupValue = string | Placeholder;

/** A tab stop in a snippet. In plain text it is `choices[0]`, or empty if there are no choices. */
export interface Placeholder {
  choices: readonly string[];
}

export const EMPTY_PLACEHOLDER: Placeholder = { choices: [] };
