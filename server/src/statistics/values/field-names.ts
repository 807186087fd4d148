/** What the names of fields suggest about their values. It is weak evidence, which only adjusts thresholds and scores. */
import { getFieldPath, parseFieldKey, type FieldKey } from '../../summary/value-fields.ts';
import { getLocalName, type Name } from '../../xml/names.ts';

const IDENTIFIER_NAME = /^(?:.*[-_.])?(?:id|uid|uuid|guid|key|anchor)$/i;
const CAMEL_CASE_IDENTIFIER_NAME = /[a-z](?:Id|ID|Key)$/;
const PRIMARY_ID_NAME = /^(?:id|uu?id|guid|key|anchor)$/i;
const CONDITION_NAME = /^(?:if|unless|(?:use-?)?when|condition|platform)$/i;
const LANGUAGE_NAME = /^(?:lang(?:uage)?|locale)$/i;
const LABEL_NAME = /name$|^(?:index|code|number|keys)$/i;
const REFERENCE_NAME = /refs?$|^ref(?!res|le)|^(?:to|for|from|target|parent|base|extends)$|^inherit/i;
const GENERIC_NAME = /^(?:id|uu?id|guid|keys?|name|code)$/i;
const PLURAL_ENDING = /(?:ies|s|y)$/;
const MIN_STEM_LENGTH = 3;

/** Returns the attribute's name, or the element's for a text field. */
export function getFieldName(field: FieldKey): Name {
  const { element, attribute } = parseFieldKey(field);
  return attribute || element;
}

/** Returns whether `name` conventionally holds an identifier, as `id` and `key` do. */
export function isIdentifierName(name: Name): boolean {
  const localName = getLocalName(name);
  return IDENTIFIER_NAME.test(localName) || CAMEL_CASE_IDENTIFIER_NAME.test(localName);
}

/** Returns whether `name` conventionally holds an identifier or a label, as `name` and `index` do. */
export function isKeyName(name: Name): boolean {
  return isIdentifierName(name) || LABEL_NAME.test(getLocalName(name));
}

/** Returns whether `name` is just `id` or a synonym, as opposed to a foreign identifier such as `ownerId`. */
export function isPrimaryIdName(name: Name): boolean {
  return PRIMARY_ID_NAME.test(getLocalName(name));
}

/** Returns whether `name` conventionally selects one of several alternatives, as `if` and `xml:lang` do. */
export function isConditionName(name: Name): boolean {
  return CONDITION_NAME.test(getLocalName(name)) || isLanguageName(name);
}

export function isLanguageName(name: Name): boolean {
  return LANGUAGE_NAME.test(getLocalName(name));
}

/** Returns whether `name` ends in `id`. Integers are keys or references only under such a name. */
export function isIdName(name: Name): boolean {
  return /id$/i.test(name);
}

/** Returns whether `name` conventionally holds a reference, as `ref` and `target` do. */
export function isReferenceName(name: Name): boolean {
  return REFERENCE_NAME.test(getLocalName(name));
}

/** Returns whether the names of `source` say that it refers to `target`, as `@creature` does to `creature/@id`. */
export function suggestsReference(source: FieldKey, target: FieldKey): boolean {
  const stem = getSubject(target).replace(PLURAL_ENDING, '');
  return isReferenceName(getFieldName(source)) || (stem.length >= MIN_STEM_LENGTH && getSubject(source).includes(stem));
}

/** Returns the lowercase name of what the values of `field` denote: its own, or its owner's if it is `id` or the like. */
function getSubject(field: FieldKey): string {
  const [owner, name] = getFieldPath(field);
  return getLocalName(GENERIC_NAME.test(getLocalName(name)) ? owner : name).toLowerCase();
}
