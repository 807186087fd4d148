import { WILDCARD } from '../../clustering/types.ts';
import { generalizeName } from '../../clustering/wildcards.ts';
import type { RuleId } from '../../diagnostics/types.ts';
import { createFieldKey } from '../../summary/value-fields.ts';
import { isSecretName } from '../../summary/value-secrets.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { getNamespace, type Name } from '../../xml/names.ts';
import type { XmlAttribute, XmlElement } from '../../xml/tree.ts';
import { isDeclarableName, XSI_NAMESPACE } from '../name-syntax.ts';
import type { ExportSource } from '../source.ts';
import { ElementSample, OPAQUE_CONTENT } from './element-sample.ts';
import type { FlaggedNodes } from './flagged-nodes.ts';
import type { MemberDocument } from './member-document.ts';
import { ValueSample, type ObservedValue } from './value-sample.ts';

const XSI_TYPE = `@{${XSI_NAMESPACE}}type`;
const XSI_NIL = `@{${XSI_NAMESPACE}}nil`;
/** The attributes that every validator knows, and that a schema must not declare. */
const XSI_ATTRIBUTES = new Set([
  XSI_TYPE,
  XSI_NIL,
  `@{${XSI_NAMESPACE}}schemaLocation`,
  `@{${XSI_NAMESPACE}}noNamespaceSchemaLocation`,
]);
const HIDDEN_VALUE: ObservedValue = { text: undefined, isQuotable: false, isPadded: false };

export function isXsiAttribute(name: Name): boolean {
  return XSI_ATTRIBUTES.has(name);
}

interface Member {
  content: MemberDocument;
  flagged: FlaggedNodes;
}

/** Builds one `ElementSample` for each pair of parent name and name. The keys of a map-like parent share one. */
export class SampleCollector {
  /** Its children are the samples of the root elements. */
  readonly documentSample = new ElementSample('', '');
  documentCount = 0;
  private readonly source: ExportSource;
  /** By context and name. The context is the parent's name or, because each map has its own keys, the key's sample. */
  private readonly samples = new Map<Name | ElementSample, Map<Name, ElementSample>>();
  private readonly declarableNames = new Map<Name, boolean>();

  constructor(source: ExportSource) {
    this.source = source;
  }

  /** Adds the document `content`, which must have exactly one root. */
  addMember(content: MemberDocument, flagged: FlaggedNodes): void {
    const [root] = content.document.roots;
    this.addElement(root, this.getChildSample(this.documentSample, root.name), { content, flagged });
    this.documentCount++;
  }

  /** Returns the values of each attribute name on all elements. */
  poolAttributeValues(): Map<Name, ValueSample> {
    const pooledValues = new Map<Name, ValueSample>();
    for (const sample of this.samples.values().flatMap((samplesByName) => samplesByName.values())) {
      for (const [name, { values }] of sample.attributes)
        getOrInsertComputed(pooledValues, name, () => new ValueSample()).addSample(values);
    }
    return pooledValues;
  }

  /** Returns whether a schema can declare the name of `element` and the type that its `xsi:type` names. */
  isDeclarableElement(element: XmlElement, content: MemberDocument): boolean {
    const typeAttribute = element.attributes.find(({ name }) => name === XSI_TYPE);
    return (
      this.isDeclarable(element.name) &&
      (!typeAttribute || this.isDeclarable(resolveTypeName(element, typeAttribute, content)))
    );
  }

  private isDeclarable(name: Name): boolean {
    return getOrInsertComputed(
      this.declarableNames,
      name,
      () => isDeclarableName(name) && getNamespace(name) !== XSI_NAMESPACE,
    );
  }

  private getChildSample(parent: ElementSample, childName: Name): ElementSample {
    return getOrInsertComputed(parent.children, childName, () => {
      const name = generalizeName(this.source.cluster.model, parent.name, childName);
      if (name === WILDCARD) parent.traits.add('map-like');
      const context = parent.name === WILDCARD ? parent : parent.name;
      const samplesByName = getOrInsertComputed(this.samples, context, () => new Map<Name, ElementSample>());
      return getOrInsertComputed(samplesByName, name, () => new ElementSample(name, parent.name));
    });
  }

  private addElement(element: XmlElement, sample: ElementSample, member: Member): void {
    const isComplete = member.flagged.isComplete(element);
    sample.occurrenceCount++;
    if (isComplete) sample.completeAttributeListCount++;
    else sample.traits.add('flagged');
    let isNil = false;
    for (const attribute of element.attributes) {
      if (member.flagged.nodes.has(attribute)) continue;
      const value = member.content.getAttributeValue(element, attribute);
      if (attribute.name === XSI_NIL) {
        sample.traits.add('nillable');
        isNil = value.text === 'true' || value.text === '1';
      } else if (attribute.name === XSI_TYPE && !member.flagged.values.has(attribute)) {
        const typeName = resolveTypeName(element, attribute, member.content);
        if (this.isDeclarable(typeName)) sample.instanceTypeNames.add(typeName);
      } else if (!isXsiAttribute(attribute.name) && !this.isDeclarable(attribute.name)) {
        sample.traits.add('undeclarable-attribute');
      }
      const attributeSample = sample.getAttribute(attribute.name);
      if (isComplete) attributeSample.completeCount++;
      const rule = member.flagged.values.get(attribute);
      if (rule) rejectValue(sample, attributeSample.values, value, rule);
      else this.addValue(attributeSample.values, value, element, attribute.name);
    }
    if (!isNil) this.addContent(element, sample, member);
  }

  private addContent(element: XmlElement, sample: ElementSample, member: Member): void {
    const { content, flagged } = member;
    const names: Name[] = [];
    const appendName = (name: Name): void => {
      if (names.at(-1) !== name || names.at(-2) !== name) names.push(name);
    };
    for (let index = 0; index <= element.children.length; index++) {
      if (content.hasMarkupEntityBefore(element, index)) {
        sample.traits.add('entity-content');
        appendName(OPAQUE_CONTENT);
      }
      const child = element.children.at(index);
      if (!child || flagged.nodes.has(child)) continue;
      const isDeclarable = this.isDeclarableElement(child, content);
      if (!isDeclarable) sample.traits.add('undeclarable-child');
      appendName(isDeclarable ? child.name : OPAQUE_CONTENT);
      this.addElement(child, this.getChildSample(sample, child.name), member);
    }
    sample.addSequence({ names, occurrenceCount: 1, isComplete: flagged.isComplete(element) });

    const rule = flagged.values.get(element);
    const hasText = element.hasText && !rule;
    if (hasText) sample.textCount++;
    if (element.children.length > 0) {
      sample.parentCount++;
      if (hasText) sample.mixedCount++;
      if (rule) sample.traits.add('flagged');
      return;
    }
    const value = content.getTextValue(element);
    if (value.text === '' && value.isPadded) sample.traits.add('whitespace');
    if (rule) rejectValue(sample, sample.text, value, rule);
    else this.addValue(sample.text, value, element, '');
  }

  private addValue(values: ValueSample, value: ObservedValue, element: XmlElement, attributeName: Name): void {
    if (values.nonEmptyCount === 0 && value.text !== '')
      values.role = this.source.getFieldRole(createFieldKey(element.parent?.name ?? '', element.name, attributeName));
    // Not even the type of a secret is inferred.
    const isSecret = !value.isQuotable && isSecretName(attributeName || element.name);
    values.addValue(isSecret ? HIDDEN_VALUE : value, this.documentCount);
  }
}

function rejectValue(
  sample: ElementSample,
  values: ValueSample,
  { text, isPadded }: ObservedValue,
  rule: RuleId,
): void {
  sample.traits.add('flagged');
  values.hasMisspelling ||= rule === 'misspelt-value';
  // No type rejects whitespace that the validator collapses.
  if (text === '' || (text !== undefined && !isPadded)) values.rejectedValues.add(text);
}

/** Returns the expanded name of the QName in `attribute`. It is not declarable if the QName is invalid or unbound. */
function resolveTypeName(element: XmlElement, attribute: XmlAttribute, content: MemberDocument): Name {
  return element.scope.resolveName(content.getAttributeValue(element, attribute).text ?? '', false).name;
}
