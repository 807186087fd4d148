import { isAttribute } from '../../xml/names.ts';
import { findMissingItems, locateMissingItem } from '../checks/absence.ts';
import type { SignatureRule } from '../rule.ts';

export const missingAttributeRule: SignatureRule<undefined> = {
  id: 'missing-attribute',
  scope: 'signature',
  family: 'missing',
  defaultSeverity: 'warning',
  description: 'An element lacks an attribute that its peers nearly always have.',
  help: 'The peers are the elements of the same name that meet the conditions in the message. Add the attribute, or accept the finding if it is optional.',
  check(context) {
    const attributes = context.absences.filter(({ consequent }) => isAttribute(consequent));
    return findMissingItems(attributes, context);
  },
  locate: locateMissingItem,
};
