import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { isAttribute } from '../../xml/names.ts';
import { findMisspellings, locateMisspelling } from '../checks/misspelling.ts';
import type { SignatureRule } from '../rule.ts';

export const misspeltAttributeRule: SignatureRule<FixDescriptor> = {
  id: 'misspelt-attribute',
  scope: 'signature',
  family: 'misspelt',
  relatedRuleIds: ['misplaced-attribute', 'unexpected-attribute'],
  defaultSeverity: 'warning',
  description: 'A rare attribute name resembles a usual one.',
  help: 'The name is compared with the other attributes of elements with the same name as its element. Rename it, or accept the finding if it is a different, valid name.',
  check(context) {
    const attributes = context.minorityItems.filter(({ name }) => isAttribute(name));
    return findMisspellings(attributes, context);
  },
  locate: locateMisspelling,
};
