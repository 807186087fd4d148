/** With more changed files, a preview would cost nearly as much as the complete check. */
export const MAX_PREVIEW_CHANGED_FILE_COUNT = 100;
