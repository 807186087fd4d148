import { isAttribute } from '../../xml/names.ts';
import {
  findMisplacements,
  locateMisplacement,
  selectMisplaceableItems,
  type MisplacementDetails,
} from '../checks/misplacement.ts';
import type { SignatureRule } from '../rule.ts';

export const misplacedElementRule: SignatureRule<MisplacementDetails> = {
  id: 'misplaced-element',
  scope: 'signature',
  family: 'misplaced',
  relatedRuleIds: ['misspelt-element', 'unexpected-element'],
  defaultSeverity: 'warning',
  description: 'An element is usual in the parent, a child or a sibling of the element that holds it.',
  help: 'This often follows from a tag that was closed early or late, or from a wrapper that was left out. Move or wrap the element, or accept the finding.',
  check(context) {
    const children = selectMisplaceableItems(context).filter(({ name }) => !isAttribute(name));
    return findMisplacements(children, context);
  },
  locate: locateMisplacement,
};
