export const MAX_COMPLETION_COUNT = 200;
/** A child is offered again only if more than this share of the elements that have it repeat it. */
export const MIN_REPEATED_SHARE = 0.02;
/** Children, and attributes, that a hover lists. */
export const MAX_HOVER_ITEM_COUNT = 12;
