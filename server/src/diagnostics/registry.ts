import type { Rule } from './rule.ts';
import { duplicateKeyRule } from './rules/duplicate-key.ts';
import { extraElementRule } from './rules/extra-element.ts';
import { malformedValueRule } from './rules/malformed-value.ts';
import { misplacedAttributeRule } from './rules/misplaced-attribute.ts';
import { misplacedElementRule } from './rules/misplaced-element.ts';
import { missingAttributeRule } from './rules/missing-attribute.ts';
import { missingElementRule } from './rules/missing-element.ts';
import { misspeltAttributeRule } from './rules/misspelt-attribute.ts';
import { misspeltElementRule } from './rules/misspelt-element.ts';
import { misspeltValueRule } from './rules/misspelt-value.ts';
import { repeatedElementRule } from './rules/repeated-element.ts';
import { strayTextRule } from './rules/stray-text.ts';
import { syntaxErrorRule } from './rules/syntax-error.ts';
import { unexpectedAttributeRule } from './rules/unexpected-attribute.ts';
import { unexpectedElementRule } from './rules/unexpected-element.ts';
import { unreadableFileRule } from './rules/unreadable-file.ts';
import { unresolvedReferenceRule } from './rules/unresolved-reference.ts';
import { unusualDocumentRule } from './rules/unusual-document.ts';
import { wrongNamespaceRule } from './rules/wrong-namespace.ts';
import type { RuleId } from './types.ts';

const RULE_LIST: Rule[] = [
  misspeltElementRule,
  misspeltAttributeRule,
  wrongNamespaceRule,
  misplacedElementRule,
  misplacedAttributeRule,
  missingElementRule,
  missingAttributeRule,
  repeatedElementRule,
  extraElementRule,
  strayTextRule,
  unexpectedElementRule,
  unexpectedAttributeRule,
  unusualDocumentRule,
  misspeltValueRule,
  malformedValueRule,
  duplicateKeyRule,
  unresolvedReferenceRule,
  syntaxErrorRule,
  unreadableFileRule,
];

/** All rules by id. */
export const RULES: Readonly<Record<RuleId, Rule>> = Object.fromEntries(RULE_LIST.map((rule) => [rule.id, rule]));

export const SIGNATURE_RULES = RULE_LIST.filter((rule) => rule.scope === 'signature');
export const DOCUMENT_RULES = RULE_LIST.filter((rule) => rule.scope !== 'signature');
