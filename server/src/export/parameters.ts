export interface ChoiceParameters {
  /** Minimum count of occurrences of an element from which children that never co-occur form a choice. */
  minChoiceOccurrenceCount: number;
  /** Minimum share of the occurrences that have one of the alternatives of a choice. */
  minChoiceShare: number;
  /** Maximum count of children that the search for a choice considers. */
  maxChoiceCandidateCount: number;
}

const CHOICE_PARAMETERS: ChoiceParameters = {
  minChoiceOccurrenceCount: 10,
  minChoiceShare: 0.9,
  maxChoiceCandidateCount: 40,
};

export interface SchemaParameters extends ChoiceParameters {
  /** Minimum count of occurrences of an element from which an item that all of them have is required. */
  minRequiredOccurrenceCount: number;
  /** An element with fewer occurrences under one parent shares the type that it has under another, if that fits. */
  minSeparateTypeOccurrenceCount: number;
  /** Minimum share of one sample's attribute and child names that another must have for the two to share a type. */
  minSharedItemShare: number;
  /** Maximum count of types of one element name that a sample is compared with. */
  maxComparedTypeCount: number;
  /** Minimum share of the occurrences with children that also have text, from which children may come in any order. */
  minMixedContentShare: number;
  /** Keys must exceed this share of the children that a wildcard would match, or they are listed instead. */
  minKeyShare: number;
  /** Maximum count of child names whose order is inferred. The inference is cubic in it. */
  maxOrderedNameCount: number;
  /** Minimum count of non-empty values from which a type other than `xs:string` is inferred. */
  minTypedValueCount: number;
  /** Minimum count of distinct values from which integers without a sign are `xs:nonNegativeInteger`. */
  minUnsignedDistinctCount: number;
  /** Maximum count of values in an enumeration, unless one is needed to reject a listed value. */
  maxEnumerationSize: number;
  /** Maximum length of an enumerated value, in UTF-16 code units. */
  maxEnumerationValueLength: number;
  /** Minimum mean count of files that have a value of an enumeration. */
  minObservationsPerEnumerationValue: number;
  /** Minimum count of files that have the only value of a field, for an enumeration of that one value. */
  minConstantDocumentCount: number;
  /** Maximum Good-Turing estimate of the probability that the next value is not in the enumeration. */
  maxUnseenValueProbability: number;
}

export const SCHEMA_PARAMETERS: SchemaParameters = {
  ...CHOICE_PARAMETERS,
  minRequiredOccurrenceCount: 3,
  minSeparateTypeOccurrenceCount: 20,
  minSharedItemShare: 0.5,
  maxComparedTypeCount: 50,
  minMixedContentShare: 0.1,
  minKeyShare: 0.75,
  maxOrderedNameCount: 300,
  minTypedValueCount: 3,
  minUnsignedDistinctCount: 10,
  maxEnumerationSize: 30,
  maxEnumerationValueLength: 60,
  minObservationsPerEnumerationValue: 4,
  minConstantDocumentCount: 20,
  maxUnseenValueProbability: 0.05,
};

export interface TemplateParameters extends ChoiceParameters {
  /** Maximum count of members that are read. */
  maxSampledMemberCount: number;
  /** No further member is read once the texts have this total length, in UTF-16 code units. */
  maxSampledTextLength: number;
  /** Maximum count of members that are tried as the model of the template. */
  maxExemplarCount: number;
  /** Minimum shares of an element's occurrences that have an item, for the template to keep it; tried in this order. */
  minItemShares: readonly number[];
  /** Maximum count of elements in a template. */
  maxElementCount: number;
  /** Maximum count of times that a template is changed in response to its findings. */
  maxRepairCount: number;
  /** An attribute with fewer values on one element takes its choices from the values that it has on all elements. */
  minFieldValueCount: number;
  /** Maximum count of options in a snippet choice. */
  maxOptionCount: number;
  /** Maximum length of an option other than the default, in UTF-16 code units. */
  maxOptionLength: number;
}

export const TEMPLATE_PARAMETERS: TemplateParameters = {
  ...CHOICE_PARAMETERS,
  maxSampledMemberCount: 200,
  maxSampledTextLength: 4_000_000,
  maxExemplarCount: 8,
  minItemShares: [0.5, 0.2, 0],
  maxElementCount: 500,
  maxRepairCount: 6,
  minFieldValueCount: 5,
  maxOptionCount: 30,
  maxOptionLength: 60,
};

/** Maximum count of distinct values that a `ValueSample` retains. */
export const MAX_SAMPLED_VALUE_COUNT = 200;
