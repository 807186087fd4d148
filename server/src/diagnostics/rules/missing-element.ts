import { isAttribute } from '../../xml/names.ts';
import { findMissingItems, locateMissingItem } from '../checks/absence.ts';
import type { SignatureRule } from '../rule.ts';

export const missingElementRule: SignatureRule<undefined> = {
  id: 'missing-element',
  scope: 'signature',
  family: 'missing',
  defaultSeverity: 'warning',
  description: 'An element lacks a child that its peers nearly always have.',
  help: 'The peers are the elements of the same name that meet the conditions in the message. Add the child, or accept the finding if it is optional.',
  check(context) {
    const children = context.absences.filter(({ consequent }) => !isAttribute(consequent));
    return findMissingItems(children, context);
  },
  locate: locateMissingItem,
};
