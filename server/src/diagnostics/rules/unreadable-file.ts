import type { DocumentRule } from '../rule.ts';

export const unreadableFileRule: DocumentRule = {
  id: 'unreadable-file',
  scope: 'document',
  defaultSeverity: 'warning',
  description: 'A file or directory cannot be read, or exceeds a limit, so it is not checked.',
  help:
    'XRep reports each file that it could not check, so that a clean result covers the whole project. ' +
    'Correct the permissions or the link, raise maxFileSize, or add the path to the exclude option.',
  check({ unreadableReason }) {
    if (unreadableReason === undefined) return [];
    const message = `Not checked: ${unreadableReason}.`;
    return [{ span: { start: 0, end: 0 }, message, keys: ['unreadable'], score: 1, fixDescriptors: [] }];
  },
};
