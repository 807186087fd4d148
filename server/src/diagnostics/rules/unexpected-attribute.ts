import { isAttribute } from '../../xml/names.ts';
import { findUnexpectedItems, locateUnexpectedItem, type ReplacedName } from '../checks/rare-item.ts';
import type { SignatureRule } from '../rule.ts';

export const unexpectedAttributeRule: SignatureRule<ReplacedName> = {
  id: 'unexpected-attribute',
  scope: 'signature',
  family: 'unexpected',
  relatedRuleIds: ['misspelt-attribute', 'misplaced-attribute'],
  defaultSeverity: 'information',
  description: 'An attribute is rare on an element whose attributes hardly vary.',
  help: 'A rare name is usually valid, so this is mostly a hint unless the name replaces a usual one. Rename or remove the attribute, or accept the finding.',
  isFallback: true,
  check(context) {
    const attributes = context.rareItems.filter(({ name }) => isAttribute(name));
    return findUnexpectedItems(attributes, context);
  },
  locate: locateUnexpectedItem,
};
