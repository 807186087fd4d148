export const EXIT_STATUS = {
  success: 0,
  /** `check` has listed at least one finding. */
  findings: 1,
  /** The command could not run, or the project has no XML. */
  failure: 2,
} as const;
