import { formatCount, truncateText } from '../../protocol/format.ts';
import { getFieldPath, parseFieldKey, type FieldKey } from '../../summary/value-fields.ts';
import { getLocalName, getNamespace, isAttribute, XML_NAMESPACE, type Name } from '../../xml/names.ts';

const MAX_QUOTED_LENGTH = 60;

/** Returns `value` in double quotes, truncated, with control and format characters escaped. */
export function quoteValue(value: string): string {
  const escapeCharacter = (character: string): string =>
    character === '\t' || character === '\n'
      ? JSON.stringify(character).slice(1, -1)
      : `\\u{${character.codePointAt(0)!.toString(16)}}`;
  return `"${truncateText(value, MAX_QUOTED_LENGTH).replace(/[\p{Cc}\p{Cf}]/gu, escapeCharacter)}"`;
}

/** Returns `@attribute` or `<element>`. */
export function formatValueName(name: Name): string {
  const localName = (getNamespace(name) === XML_NAMESPACE ? 'xml:' : '') + getLocalName(name);
  return isAttribute(name) ? `@${localName}` : `<${localName}>`;
}

/** Returns `@id of <creature>`, or `<name> of <skill>` for a text field. */
export function formatField(field: FieldKey): string {
  const { parent, element, attribute } = parseFieldKey(field);
  if (attribute) return `${formatValueName(attribute)} of ${formatValueName(element)}`;
  return parent ? `${formatValueName(element)} of ${formatValueName(parent)}` : formatValueName(element);
}

/** Returns the first of the key fields `targets`, without its owner if other targets of its name have another one. */
export function formatTargets(targets: readonly FieldKey[]): string {
  const [owner, name] = getFieldPath(targets[0]);
  const hasOtherOwner = targets
    .map(getFieldPath)
    .some(([otherOwner, otherName]) => otherName === name && otherOwner !== owner);
  return hasOtherOwner ? formatValueName(name) : formatField(targets[0]);
}

/** Returns `no other file` or `only 2 other files`. */
export function formatOtherFiles(otherDocumentCount: number): string {
  return otherDocumentCount > 0 ? `only ${formatCount(otherDocumentCount, 'other file')}` : 'no other file';
}
