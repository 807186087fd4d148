import type { Placeholder } from '../../features/markup/markup-tree.ts';
import { findMinBy } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import type { TemplateParameters } from '../parameters.ts';
import { isXsiAttribute } from '../samples/sample-collector.ts';
import type { ObservedValue, ValueSample } from '../samples/value-sample.ts';

export interface TemplateField {
  /** The attribute, or the element whose text it is. */
  name: Name;
  /** The default for free text. */
  hint: string;
  sample: ValueSample;
  /** The value in the member that the template follows. */
  exemplarValue: ObservedValue | undefined;
}

/** Returns the placeholders for a field, best first. A later one serves if the default of an earlier one causes a finding. */
export function listPlaceholders(
  { name, hint, sample, exemplarValue }: TemplateField,
  parameters: TemplateParameters,
): Placeholder[] {
  if (sample.emptyCount > sample.nonEmptyCount) return [{ choices: [] }];
  const exemplarText = exemplarValue?.isQuotable ? exemplarValue.text : undefined;
  const type = sample.nonEmptyCount > 0 ? sample.lexicalTypes.find(({ isWeak }) => !isWeak) : undefined;
  let choices = listKnownValues(sample);
  // The structure of the template may depend on the exemplar's value.
  if (exemplarText && (choices.includes(exemplarText) || isXsiAttribute(name))) choices = [exemplarText, ...choices];
  if (type?.name === 'boolean') choices.push('false', 'true');
  // A list of earlier numbers or dates helps nobody.
  else if (type && sample.role !== 'reference') choices = choices.slice(0, 1);
  choices = [...new Set(choices)]
    .filter((choice, index) => index === 0 || choice.length <= parameters.maxOptionLength)
    .slice(0, parameters.maxOptionCount);

  const example = type?.example ?? hint;
  const newKeys = sample.role === 'key' ? listNewKeys(sample) : [];
  // The example of a numeric type is likely to be an existing key.
  const defaults = sample.role === 'key' && type ? [...newKeys, example] : [example, ...newKeys];
  // Any other value must not leave its file.
  if (exemplarText && sample.role !== 'other') defaults.push(exemplarText);
  return [choices, ...Array.from(new Set(defaults), (text) => [text])]
    .filter((options) => options.length > 0)
    .map((options) => ({ choices: options }));
}

/** Returns values that have the layout of the longest value of `sample`, with nines as their last number. */
function listNewKeys({ frequencies }: ValueSample): string[] {
  const longestValue = findMinBy(frequencies.keys(), (value) => -value.length);
  const match = longestValue && /^(.*\D|)(\d+)(\D*)$/.exec(longestValue);
  if (!match) return [];
  const [, prefix, digits, suffix] = match;
  return [digits.length, digits.length + 1].map((length) => prefix + '9'.repeat(length) + suffix);
}

/** Returns the values of a reference, or those of a closed vocabulary that several files share. Most frequent first. */
function listKnownValues(sample: ValueSample): string[] {
  if (sample.role === 'reference') return sample.getRankedValues();
  if (sample.role !== 'vocabulary') return [];
  return sample.getRankedValues().filter((value) => sample.frequencies.get(value)!.documentCount > 1);
}
