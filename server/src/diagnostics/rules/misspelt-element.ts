import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { isAttribute } from '../../xml/names.ts';
import { findMisspellings, locateMisspelling } from '../checks/misspelling.ts';
import type { SignatureRule } from '../rule.ts';

export const misspeltElementRule: SignatureRule<FixDescriptor> = {
  id: 'misspelt-element',
  scope: 'signature',
  family: 'misspelt',
  relatedRuleIds: ['misplaced-element', 'unexpected-element'],
  defaultSeverity: 'warning',
  description: 'A rare element name resembles a usual one.',
  help: 'The name is compared with the other children of elements with the same name as its parent. Rename it, or accept the finding if it is a different, valid name.',
  check(context) {
    const children = context.minorityItems.filter(({ name }) => !isAttribute(name));
    return findMisspellings(children, context);
  },
  locate: locateMisspelling,
};
