/** Recognizes the syntax of template languages and preprocessors that generate XML. */

/** No alternative matches past the next opening delimiter of its own kind, which keeps the search linear. */
const TEMPLATE_TAG = joinPatterns('g', [
  /\{\{[^<{]*?\}\}+/,
  /\{([%#])(?:(?!\{\1)[^]){0,5000}?\1\}/,
  /<%(?:(?!<%)[^]){0,5000}?%>/,
  /<\?(?:php|=)(?:(?!<\?)[^]){0,5000}?\?>/,
  /<\/?#[^<>]*>/,
]);

/** The opening of a statement, such as a conditional, a loop or an include. */
const TEMPLATE_STATEMENT = joinPatterns('m', [
  /\{%[-+]?\s{0,9}[a-z]/,
  /\{\{[-~]?\s{0,9}(?:[#/^>]|(?:if|else|end|range|with|template)\b)/,
  /<[%#]|<\?(?:php|=)/,
  /[#@%$](?<=^[ \t]{0,200}.)[ \t]?(?:if|ifn?def|for|foreach|endif|include|set|def)\b/,
]);

/** Either end of a statement or of a template comment, which may enclose elements. */
const TEMPLATE_DELIMITER = joinPatterns('gm', [TEMPLATE_STATEMENT, /\{[%#]|[%#]\}|<\/#/]);

/** A comment that a preprocessor may read, such as `<!--#if x-->`, `<!--[if x]>`, `<!-- /ko -->` or `<!-- BEGIN x -->`. */
const DIRECTIVE_COMMENT =
  /<!--\s{0,9}(?:[#@[$/{%]|(?:\w{1,20}[ :])?(?:if|ifn?def|else|elif|endif|foreach|begin|start|end)\b)/iy;

/** The opening of a substitution: `{{name}}`, `${name}`, `$(name)`, `%(name)s` or `@NAME@`. */
const PLACEHOLDER = /\{\{|[$#]\{|[$%]\(|@\w{1,100}@/;

const CDATA_SECTION = /<!\[CDATA\[.*?(?:\]\]>|$)/gs;
/** The first group is the start tag. */
const LEAF_ELEMENT = /(<([^\s<>/]+)(?:\s[^<>]*)?>)[^<]*<\/\2>/g;

/** Returns `text` with each template tag replaced by spaces, so that offsets are unchanged. */
export function maskTemplateTags(text: string): string {
  return text.replace(TEMPLATE_TAG, (tag) => ' '.repeat(tag.length));
}

/**
 * Returns whether `text` has a template statement that may control tags, so that only its output need be well-formed.
 * A statement in a CDATA section or in the text of a leaf element controls none.
 */
export function hasStructuralStatement(text: string): boolean {
  return (
    TEMPLATE_STATEMENT.test(text) &&
    TEMPLATE_STATEMENT.test(text.replace(CDATA_SECTION, '').replace(LEAF_ELEMENT, '$1'))
  );
}

/** Returns whether `text` has a template statement, comment or placeholder. */
export function hasTemplateSyntax(text: string): boolean {
  return text.includes('{#') || PLACEHOLDER.test(text) || TEMPLATE_STATEMENT.test(text);
}

/** Returns the offsets, in ascending order, of the delimiters of template statements and template comments. */
export function findTemplateDelimiters(text: string): number[] {
  return Array.from(text.matchAll(TEMPLATE_DELIMITER), ({ index }) => index);
}

/** Returns whether the comment at `offset` may open or close a region for a preprocessor. */
export function isDirectiveComment(text: string, offset: number): boolean {
  DIRECTIVE_COMMENT.lastIndex = offset;
  return DIRECTIVE_COMMENT.test(text);
}

/** Returns whether `text` contains `{{`, `{%` or `{#`. */
export function hasTemplateTagStart(text: string): boolean {
  return /\{[{%#]/.test(text);
}

/** Returns whether the processing instruction at `offset` is PHP code. */
export function isScriptInstruction(text: string, offset: number): boolean {
  return text.startsWith('<?php', offset) || text.startsWith('<?=', offset);
}

function joinPatterns(flags: string, patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
