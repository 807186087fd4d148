import type { Name } from './names.ts';
import type { TextEdit } from './text-edits.ts';

/**
 * A fix as plain data, before `features/fixes` computes its edits. The target node is the element or attribute at the
 * start of the finding's span.
 */
export type FixDescriptor = FixAction & {
  /** The fix is offered, but is never safe. */
  isSpeculative?: boolean;
};

type FixAction =
  /** Renames the target node. */
  | { action: 'rename'; to: Name }
  /** Adds child elements, or attributes, to the target element. */
  | { action: 'insert'; names: Name[] }
  /** Moves the target node's siblings with these `names`, itself included, to the element that starts at offset `into`. */
  | { action: 'move'; names: Name[]; into: number }
  /** Encloses the target element's siblings with these `names`, itself included, in a new `wrapper` element. */
  | { action: 'wrap'; names: Name[]; wrapper: Name }
  /** Deletes the target node. */
  | { action: 'remove' }
  /** Puts the target node in `namespace`; the empty string is no namespace. */
  | { action: 'set-namespace'; namespace: string }
  /** Deletes the finding's span, which is character data. */
  | { action: 'remove-text' }
  /** Replaces the finding's span, in an attribute value or character data, with the unescaped `value`. */
  | { action: 'replace-value'; value: string }
  /** Applies `edits` as given, to repair text that is not well-formed. */
  | { action: 'repair-syntax'; title: string; edits: TextEdit[] };
