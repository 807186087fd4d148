import { isAttribute } from '../../xml/names.ts';
import { findUnexpectedItems, locateUnexpectedItem, type ReplacedName } from '../checks/rare-item.ts';
import type { SignatureRule } from '../rule.ts';

export const unexpectedElementRule: SignatureRule<ReplacedName> = {
  id: 'unexpected-element',
  scope: 'signature',
  family: 'unexpected',
  relatedRuleIds: ['misspelt-element', 'misplaced-element'],
  defaultSeverity: 'information',
  description: 'An element is rare in a parent whose children hardly vary.',
  help: 'A rare name is usually valid, so this is mostly a hint unless the name replaces a usual one. Rename or remove the element, or accept the finding.',
  isFallback: true,
  check(context) {
    const children = context.rareItems.filter(({ name }) => !isAttribute(name));
    return findUnexpectedItems(children, context);
  },
  locate: locateUnexpectedItem,
};
