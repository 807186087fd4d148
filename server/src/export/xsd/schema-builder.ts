import { WILDCARD } from '../../clustering/types.ts';
import { createUniqueName } from '../../features/markup/prefix-allocator.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { compareText, getLocalName, getNamespace, type Name, XSD_NAMESPACE } from '../../xml/names.ts';
import { isDeclarableName, toNcName, XSI_NAMESPACE } from '../name-syntax.ts';
import type { SchemaParameters } from '../parameters.ts';
import type { ElementSample } from '../samples/element-sample.ts';
import { ValueSample } from '../samples/value-sample.ts';
import { ANY_NUMBER, createChoice, EXACTLY_ONCE, inferParticle } from './content-particles.ts';
import type {
  AttributeDeclaration,
  ComplexType,
  ElementDeclaration,
  Particle,
  SchemaDocument,
  SimpleTypeDefinition,
  WildcardParticle,
} from './schema-model.ts';
import { hasBuiltInInstanceType, TypeGraph, type OpenContent } from './type-graph.ts';
import { inferValueType } from './value-types.ts';

const ANY_TYPE = createName(XSD_NAMESPACE, 'anyType');

/** Returns one schema document for each target namespace. The first is that of the first of `roots`. */
export function buildSchemaDocuments(
  roots: ReadonlyMap<Name, ElementSample>,
  parameters: SchemaParameters,
): SchemaDocument[] {
  return new SchemaBuilder(new TypeGraph(roots, parameters), parameters).buildDocuments();
}

class SchemaBuilder {
  private readonly graph: TypeGraph;
  private readonly parameters: SchemaParameters;
  private readonly documents = new Map<string, SchemaDocument>();
  private readonly usedTypeNames: Set<Name>;
  private readonly complexTypeNames = new Map<ElementSample, Name>();
  /** By namespace, preferred name and definition. */
  private readonly simpleTypeNames = new Map<string, Name>();
  /** An attribute in a namespace is global, so it has one type on all elements. */
  private readonly globalAttributeValues = new Map<Name, ValueSample>();

  constructor(graph: TypeGraph, parameters: SchemaParameters) {
    this.graph = graph;
    this.parameters = parameters;
    this.usedTypeNames = new Set(graph.instanceTypeBases.keys());
  }

  buildDocuments(): SchemaDocument[] {
    const { types, globalElements, instanceTypeBases } = this.graph;
    for (const name of globalElements.keys()) this.getDocument(getNamespace(name));
    const complexSamples = [...types.keys()].filter((type) => this.needsComplexType(type));
    // The most frequent type of a name gets the plain type name.
    for (const type of complexSamples.toSorted((a, b) => b.occurrenceCount - a.occurrenceCount))
      this.complexTypeNames.set(type, this.allocateTypeName(types.get(type)!, type.name, type.parentName));

    for (const [name, type] of globalElements)
      this.getDocument(getNamespace(name)).elements.push(this.declareElement(name, type));
    const complexTypes = new Map(complexSamples.map((type) => [type, this.buildComplexType(type)]));
    const derivedTypes = Array.from(instanceTypeBases, ([name, base]) => deriveType(name, complexTypes.get(base)!));
    for (const type of [...complexTypes.values(), ...derivedTypes])
      this.getDocument(getNamespace(type.name)).complexTypes.push(type);
    for (const [name, values] of [...this.globalAttributeValues].sort(([a], [b]) => compareText(a, b))) {
      const typeName = this.declareValueType(values, getNamespace(name), name, '');
      this.getDocument(getNamespace(name)).attributes.push({ name, typeName, isRequired: false });
    }
    for (const { simpleTypes } of this.documents.values()) simpleTypes.sort((a, b) => compareText(a.name, b.name));
    return [...this.documents.values()];
  }

  private getDocument(namespace: string): SchemaDocument {
    return getOrInsertComputed(this.documents, namespace, () => ({
      namespace,
      elements: [],
      attributes: [],
      complexTypes: [],
      simpleTypes: [],
    }));
  }

  private needsComplexType(type: ElementSample): boolean {
    return (
      type.children.size > 0 ||
      type.traits.has('entity-content') ||
      type.traits.has('undeclarable-attribute') ||
      type.attributes.keys().some(isDeclaredAttribute) ||
      type.instanceTypeNames.values().some((name) => this.graph.instanceTypeBases.has(name))
    );
  }

  private declareElement(name: Name, type: ElementSample): ElementDeclaration {
    const complexTypeName = this.complexTypeNames.get(type);
    const typeName = hasBuiltInInstanceType(type)
      ? createName(XSD_NAMESPACE, complexTypeName || type.instanceTypeNames.has(ANY_TYPE) ? 'anyType' : 'anySimpleType')
      : (complexTypeName ?? this.declareTextType(type));
    return { name, typeName, isNillable: type.traits.has('nillable') };
  }

  private buildComplexType(type: ElementSample): ComplexType {
    return {
      name: this.complexTypeNames.get(type)!,
      content: this.buildContent(type),
      attributes: [...type.attributes.keys()]
        .filter(isDeclaredAttribute)
        .map((name) => this.declareAttribute(type, name))
        .sort((a, b) => Number(b.isRequired) - Number(a.isRequired) || compareText(a.name, b.name)),
      allowsAnyAttribute: type.traits.has('undeclarable-attribute'),
    };
  }

  private buildContent(type: ElementSample): ComplexType['content'] {
    const openContent = this.graph.getOpenContent(type);
    // A mixed type with `xs:all` cannot be extended.
    const isUnordered = this.graph.isProse(type) || (type.textCount > 0 && type.instanceTypeNames.size > 0);
    let particle: Particle | undefined;
    if (openContent) particle = this.buildOpenParticle(type, openContent);
    else if (type.children.size > 0)
      particle = isUnordered
        ? createChoice(type.children.keys(), ANY_NUMBER)
        : inferParticle([...type.sequences.values()], this.parameters);
    // An empty content type does not even allow whitespace.
    else if (type.textCount > 0 || type.traits.has('whitespace') || type.text.rejectedValues.size > 0)
      return { kind: 'simple', typeName: this.declareTextType(type) };
    if (particle) this.declareLocalElements(type, particle);
    return { kind: 'elements', particle, isMixed: type.textCount > 0 };
  }

  private buildOpenParticle(type: ElementSample, { leadingNames, processContents }: OpenContent): Particle {
    const wildcard: WildcardParticle = { kind: 'any', processContents, ...describeWildcard(type), ...ANY_NUMBER };
    const elements = leadingNames.map((name): Particle => ({ kind: 'element', name, ...EXACTLY_ONCE }));
    return { kind: 'sequence', particles: [...elements, wildcard], ...EXACTLY_ONCE };
  }

  private declareLocalElements(type: ElementSample, particle: Particle): void {
    if (particle.kind === 'any') return;
    if (particle.kind !== 'element') {
      for (const nested of particle.particles) this.declareLocalElements(type, nested);
      return;
    }
    const childType = this.graph.getChildType(type, particle.name);
    if (this.graph.isLocalChild(type, particle.name))
      particle.declaration = this.declareElement(particle.name, childType);
  }

  private declareAttribute(type: ElementSample, name: Name): AttributeDeclaration {
    const { completeCount, values } = type.attributes.get(name)!;
    const isRequired =
      completeCount === type.completeAttributeListCount && completeCount >= this.parameters.minRequiredOccurrenceCount;
    if (!getNamespace(name))
      return {
        name,
        typeName: this.declareValueType(values, this.graph.types.get(type)!, name, type.name),
        isRequired,
      };
    getOrInsertComputed(this.globalAttributeValues, name, () => new ValueSample()).addSample(values);
    return { name, typeName: undefined, isRequired };
  }

  private declareTextType(type: ElementSample): Name {
    const namespace = this.graph.types.get(type)!;
    const isAlwaysEmpty = type.text.nonEmptyCount === 0 && type.text.emptyCount >= this.parameters.minTypedValueCount;
    return isAlwaysEmpty
      ? this.declareEmptyType(namespace)
      : this.declareValueType(type.text, namespace, type.name, type.parentName);
  }

  /** Returns the type of the `values` of the attribute or element `name`, which belongs to the element `ownerName`. */
  private declareValueType(values: ValueSample, namespace: string, name: Name, ownerName: Name): Name {
    const valueType = inferValueType(values, this.parameters);
    if (valueType.kind === 'string') return createName(XSD_NAMESPACE, 'string');
    if (valueType.kind === 'enumeration') return this.declareSimpleType(valueType, namespace, name, ownerName);
    const { name: lexicalName, pattern } = valueType.type;
    const typeName = pattern
      ? this.declareSimpleType({ kind: 'pattern', pattern }, namespace, lexicalName)
      : createName(XSD_NAMESPACE, lexicalName);
    if (!valueType.allowsEmpty) return typeName;
    const memberTypeNames = [typeName, this.declareEmptyType(namespace)];
    return this.declareSimpleType({ kind: 'union', memberTypeNames }, namespace, `${lexicalName}OrEmpty`);
  }

  private declareEmptyType(namespace: string): Name {
    return this.declareSimpleType({ kind: 'enumeration', values: [''] }, namespace, 'Empty');
  }

  private declareSimpleType(
    definition: SimpleTypeDefinition,
    namespace: string,
    name: Name,
    ownerName: Name = '',
  ): Name {
    return getOrInsertComputed(
      this.simpleTypeNames,
      JSON.stringify([namespace, getLocalName(name), definition]),
      () => {
        const typeName = this.allocateTypeName(
          namespace,
          name,
          ownerName,
          definition.kind === 'enumeration' && ownerName ? 'Value' : 'Type',
        );
        this.getDocument(namespace).simpleTypes.push({ ...definition, name: typeName });
        return typeName;
      },
    );
  }

  /** Returns `NameType` or, if that is taken, `OwnerNameType`, with a number if that is taken too. */
  private allocateTypeName(namespace: string, name: Name, ownerName: Name, suffix = 'Type'): Name {
    const plainName = createName(namespace, toNcName(toPascalCase(name) + suffix));
    const ownedName = createName(namespace, toNcName(toPascalCase(ownerName) + toPascalCase(name) + suffix));
    const isTaken = (candidate: Name): boolean => this.usedTypeNames.has(candidate);
    const typeName = createUniqueName(isTaken(plainName) || name === WILDCARD ? ownedName : plainName, isTaken);
    this.usedTypeNames.add(typeName);
    return typeName;
  }
}

function describeWildcard({ traits, children }: ElementSample): Pick<WildcardParticle, 'namespaces' | 'reason'> {
  if (traits.has('undeclarable-child'))
    return { namespaces: undefined, reason: 'Some children have a name or an xsi:type that a schema cannot declare.' };
  if (traits.has('entity-content'))
    return { namespaces: undefined, reason: 'Entity references here may expand to elements.' };
  const namespaces = [...new Set(children.keys().map(getNamespace))].sort(compareText);
  // The attribute is a list, so it cannot hold a namespace with whitespace.
  const isListable = namespaces.every((namespace) => !/\s/.test(namespace));
  return { namespaces: isListable ? namespaces : undefined, reason: 'The names of these children are keys.' };
}

function deriveType(name: Name, { name: baseName, content }: ComplexType): ComplexType {
  const isMixed = content.kind === 'elements' && content.isMixed;
  return {
    name,
    content: { kind: 'derived', baseName, isSimple: content.kind === 'simple', isMixed },
    attributes: [],
    allowsAnyAttribute: false,
  };
}

function isDeclaredAttribute(name: Name): boolean {
  return isDeclarableName(name) && getNamespace(name) !== XSI_NAMESPACE;
}

function createName(namespace: string, localName: string): Name {
  return namespace ? `{${namespace}}${localName}` : localName;
}

function toPascalCase(name: Name): string {
  if (name === WILDCARD) return 'Entry';
  return getLocalName(name).replace(/(?:^|[-_.]+)(\p{L})/gu, (_, letter: string) => letter.toUpperCase());
}
