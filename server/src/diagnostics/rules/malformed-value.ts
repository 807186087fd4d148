import { formatNumber } from '../../protocol/format.ts';
import { getDomainConstraintMask, getNormMask } from '../../statistics/values/constraint-statistics.ts';
import { isIdentifierName, isKeyName, isPrimaryIdName } from '../../statistics/values/field-names.ts';
import { Constraint, hasConstraint, TYPE_MASK } from '../../summary/value-types.ts';
import { isAttribute } from '../../xml/names.ts';
import { hasLiteralText, type CheckedValue, type DocumentValues } from '../values/document-values.ts';
import { formatValueName, quoteValue } from '../values/value-messages.ts';
import { findRepair, isNearlyValid } from '../values/value-repairs.ts';
import { defineValueRule, type ValueCandidate } from '../values/value-rule.ts';
import { VALUE_WEIGHTS } from '../values/weights.ts';

export const malformedValueRule = defineValueRule({
  id: 'malformed-value',
  scope: 'document',
  defaultSeverity: 'warning',
  description: 'A value breaks the type or pattern of its peers.',
  help:
    'XRep learns whether the values of an attribute or element are numbers, Booleans, dates, URLs or identifiers of ' +
    'one layout, and reports a value that is not, or that has stray whitespace. Placeholders such as ${x} are exempt. ' +
    'Correct the value, or accept the finding if the format allows it.',
  weights: VALUE_WEIGHTS['malformed-value'],
  findCandidates: (values) => values.getCheckedValues().flatMap((value) => checkConstraints(value, values) ?? []),
});

/** In order of precedence: the feature, what is wrong with the value, and what holds for its peers. */
const CHECKS = [
  [Constraint.NonEmpty, 'empty', 'is empty', 'have a value'],
  [Constraint.Boolean, 'boolean', 'is not true or false', 'are'],
  [Constraint.Number, 'number', 'is not a number', 'are numbers'],
  [Constraint.Date, 'date', 'is not a date of the form YYYY-MM-DD', 'are'],
  [Constraint.Url, 'url', 'is not an absolute URL', 'are'],
  [Constraint.NumberList, 'number', 'is not a list of numbers', 'are'],
  [Constraint.Layout, 'layout', 'has another layout than its peers', 'have the layout'],
  [Constraint.Trimmed, 'padding', 'starts or ends with whitespace', 'do not'],
  [Constraint.LeadingDigit, 'leadingDigit', 'does not start with a digit', 'do'],
  [Constraint.NoWhitespace, 'whitespace', 'contains whitespace', 'do not'],
] as const;

const EXPRESSION = /[\d)]\s*[-+*/x]\s*[\d(]|\s[-+*/]\s|\(.*\)/;
/** A CSS length, percentage or colour, which attributes that take a bare number usually take too. */
const CSS_VALUE = /^(?:-?[\d.]+(?:%|px|pt|r?em|[cm]m|in)|#[\da-fA-F]{3,8})$/;
/** XML Schema allows these for `false` and `true`. */
const NUMERIC_BOOLEAN = /^[01]$/;
const INVISIBLE_CHARACTER = /[\t\p{Cf}]/u;

function checkConstraints(value: CheckedValue, values: DocumentValues): ValueCandidate | undefined {
  const { field, name, text } = value;
  const { parameters } = values;
  const own = values.getDomain(field);
  const pooled = values.getDomain(name);
  const isPooled = (own?.occurrenceCount ?? 0) < parameters.minOccurrenceCount && isAttribute(name);
  const domain = isPooled ? pooled : own;
  if (!domain) return undefined;
  const normMask = getNormMask(domain, parameters);
  const getViolatedMask = (candidate: string): number =>
    normMask && normMask & ~getDomainConstraintMask(domain, candidate);
  const violatedMask = getViolatedMask(text) & (isPooled ? TYPE_MASK : -1);
  const check = CHECKS.find(([constraint]) => hasConstraint(violatedMask, constraint));
  // Whitespace that is written as a character reference is deliberate.
  if (!check || (text !== text.trim() && !hasLiteralText(value, values))) return undefined;

  const [constraint, feature, problem, norm] = check;
  const { literals, exceptions, layout } = domain;
  const isValid = (candidate: string): boolean => getViolatedMask(candidate) === 0;
  const repair = findRepair(text, isValid);
  const isTyped = (normMask & TYPE_MASK) !== 0;
  const isType = hasConstraint(TYPE_MASK, constraint) || constraint === Constraint.LeadingDigit;
  const words = text.match(/\S+/g) ?? [];
  const containsValid = isType && words.some(isValid);
  // Layouts differ between domains, so their exceptions are not comparable.
  const pooledShare =
    pooled && constraint !== Constraint.Layout
      ? pooled.exceptions[constraint].occurrenceCount / pooled.literals.occurrenceCount
      : 0;
  return {
    field,
    text,
    spans: value.indices.map((index) => values.reader.getSpan(index)),
    features: {
      [feature]: 1,
      caseCount: Math.log(literals.caseCount),
      exceptionCount: Math.log(exceptions[constraint].caseCount),
      identifierName: Number(isIdentifierName(name)),
      keyName: Number(!isType && isKeyName(name)),
      nearlyValid: Number(isType && isNearlyValid(text, isValid)),
      repairable: Number(isType && repair !== undefined),
      knownValue: Number(!isType && domain.vocabulary?.has(repair?.value ?? text) === true && repair !== undefined),
      containsValid: Number(containsValid),
      expression: Number(
        constraint !== Constraint.Date &&
          constraint !== Constraint.Url &&
          constraint !== Constraint.Layout &&
          EXPRESSION.test(text),
      ),
      invisible: Number(INVISIBLE_CHARACTER.test(text)),
      soleException: Number(
        exceptions[constraint].occurrenceCount === 1 &&
          (isType ? isNearlyValid(text, isValid) || repair !== undefined : isTyped),
      ),
      usualInName: Number(pooledShare > parameters.maxExceptionShare),
      pooled: Number(isPooled),
      text: Number(!isAttribute(name)),
      exceptionCopies: Math.log(exceptions[constraint].occurrenceCount / exceptions[constraint].caseCount),
    },
    // The last two constraints are conventions, not types: a keyword may stand among versions, and a phrase among words.
    // A list of valid values is usually valid too.
    isInconclusive:
      CSS_VALUE.test(text) ||
      (constraint === Constraint.Boolean && NUMERIC_BOOLEAN.test(text)) ||
      (words.length > 1 && isType && words.every(isValid)) ||
      (constraint === Constraint.LeadingDigit && !containsValid) ||
      (constraint === Constraint.NoWhitespace &&
        (!isPrimaryIdName(name) || exceptions[constraint].caseCount > parameters.maxRareDocumentCount)),
    describe() {
      const usualCount = literals.occurrenceCount - exceptions[constraint].occurrenceCount;
      const share = `${formatNumber(usualCount)} of ${formatNumber(literals.occurrenceCount)} ${formatValueName(name)}`;
      // Among integers, `1,5` may be two of them.
      const hasDecimals =
        exceptions[Constraint.Integer].occurrenceCount > exceptions[Constraint.Number].occurrenceCount;
      const mayBeList = text.includes(',') && !hasDecimals;
      // Whitespace around free text may be indentation or a delimiter.
      const mayBeFormatting = !isTyped && !domain.vocabulary?.has(repair?.value ?? text);
      const pattern = constraint === Constraint.Layout ? ` ${layout!.pattern}` : '';
      return {
        message: `${text.trim() ? quoteValue(text) : formatValueName(name)} ${problem}. ${share} ${norm}${pattern}.`,
        fixDescriptors: repair
          ? [
              {
                action: 'replace-value',
                value: repair.value,
                isSpeculative: repair.isSpeculative || mayBeList || mayBeFormatting,
              },
            ]
          : [],
      };
    },
  };
}
