/** Delay between the last file event and the update, after fewer than `MIN_BURST_PATH_COUNT` changed paths. */
export const DEBOUNCE_MS = 5;
/** The same after a burst. File watchers deliver a burst in batches that are about 200 ms apart. */
export const BURST_DEBOUNCE_MS = 300;
export const MIN_BURST_PATH_COUNT = 20;
/** Maximum time by which continuous file events postpone an update. */
export const MAX_DEFERRAL_MS = 5000;
/** An incremental update reports no progress before it has run this long. */
export const PROGRESS_DELAY_MS = 700;
/** In a smaller workspace a complete check is fast, and no preview precedes it. */
export const MIN_PREVIEW_FILE_COUNT = 1000;
/** Processor cores that the parser pool leaves to the editor. */
export const RESERVED_CORE_COUNT = 1;

/** The variants of a kind with more members are computed after the update, when the index worker is idle. */
export const MAX_EAGER_VARIANT_MEMBER_COUNT = 100;
/** Time without a new snapshot after which those variants are computed. */
export const VARIANT_DELAY_MS = 1000;

/** UTF-16 code units that are searched for the root element. Past them, the CodeLens is on the first line. */
export const MAX_PROLOG_LENGTH = 32 * 1024;
/** Findings in one document report. VS Code shows no more than this for a file. */
export const MAX_REPORTED_FINDING_COUNT = 1000;
/** Findings that get fixes in one code action request. Each fix costs an analysis of the edited text. */
export const MAX_FIXED_FINDING_COUNT = 10;
/** Characters of a value that a code action's title quotes. */
export const MAX_EXCERPT_LENGTH = 30;
