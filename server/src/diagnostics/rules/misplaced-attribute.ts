import { isAttribute } from '../../xml/names.ts';
import {
  findMisplacements,
  locateMisplacement,
  selectMisplaceableItems,
  type MisplacementDetails,
} from '../checks/misplacement.ts';
import type { SignatureRule } from '../rule.ts';

export const misplacedAttributeRule: SignatureRule<MisplacementDetails> = {
  id: 'misplaced-attribute',
  scope: 'signature',
  family: 'misplaced',
  relatedRuleIds: ['misspelt-attribute', 'unexpected-attribute'],
  defaultSeverity: 'warning',
  description: 'An attribute is usual on the parent or on a child of its element.',
  help: 'Few elements of this name have the attribute, and most of the adjacent ones do. Move it, or accept the finding.',
  check(context) {
    const attributes = selectMisplaceableItems(context).filter(({ name }) => isAttribute(name));
    return findMisplacements(attributes, context);
  },
  locate: locateMisplacement,
};
