import { DOMImplementation, XMLSerializer, type Element, type Node } from '@xmldom/xmldom';
import { compareText, getLocalName, getNamespace, XML_NAMESPACE, type Name, XSD_NAMESPACE } from '../../xml/names.ts';
import { XMLNS_NAMESPACE } from '../name-syntax.ts';
import { GENERATED_MARKER, type SchemaLocation } from './schema-files.ts';
import type {
  AttributeDeclaration,
  ComplexType,
  ElementDeclaration,
  Particle,
  SchemaDocument,
  SimpleType,
} from './schema-model.ts';

const INDENT_UNIT = '  ';

/** Attributes in order. An undefined one is omitted. */
type Attributes = Record<string, string | undefined>;

/**
 * Returns the text of `schema`.
 * @param locations By namespace, for every schema of the export.
 * @param isMain Whether to import every other schema, and not only those that `schema` refers to.
 */
export function serializeSchema(
  schema: SchemaDocument,
  locations: ReadonlyMap<string, SchemaLocation>,
  isMain: boolean,
): string {
  const root = new SchemaSerializer(schema, locations).createSchemaElement(isMain);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${GENERATED_MARKER} from the files of one cluster. Exporting again replaces this file. -->`,
    new XMLSerializer().serializeToString(root),
    '',
  ].join('\n');
}

class SchemaSerializer {
  private readonly schema: SchemaDocument;
  private readonly locations: ReadonlyMap<string, SchemaLocation>;
  private readonly document = new DOMImplementation().createDocument(null, '');
  /** The children of each element, which `appendIndented` attaches once the depth is known. */
  private readonly pendingChildren = new Map<Node, readonly Node[]>();
  private readonly referencedNamespaces = new Set<string>();
  /** A reference to a name in no namespace is only possible without a default namespace. */
  private usesDefaultNamespace = false;

  constructor(schema: SchemaDocument, locations: ReadonlyMap<string, SchemaLocation>) {
    this.schema = schema;
    this.locations = locations;
  }

  createSchemaElement(isMain: boolean): Element {
    const { namespace } = this.schema;
    let sections = this.createSections();
    if (namespace && namespace !== XML_NAMESPACE && !this.referencedNamespaces.has('')) {
      this.usesDefaultNamespace = true;
      sections = this.createSections();
    }
    const root = this.createElement('schema', {});
    root.setAttributeNS(XMLNS_NAMESPACE, 'xmlns:xs', XSD_NAMESPACE);
    for (const referenced of [...this.referencedNamespaces].sort(compareText)) {
      const prefix = this.getPrefix(referenced);
      if (referenced && referenced !== XML_NAMESPACE)
        root.setAttributeNS(XMLNS_NAMESPACE, prefix ? `xmlns:${prefix}` : 'xmlns', referenced);
    }
    if (namespace) {
      root.setAttribute('targetNamespace', namespace);
      root.setAttribute('elementFormDefault', 'qualified');
    }
    const imports = [...this.locations]
      .filter(([imported]) => imported !== namespace && (isMain || this.referencedNamespaces.has(imported)))
      .map(([imported, { fileName }]) =>
        this.createElement('import', {
          namespace: imported || undefined,
          schemaLocation: encodeURIComponent(fileName),
        }),
      );
    for (const section of [imports, ...sections].filter((nodes) => nodes.length > 0)) {
      if (root.firstChild) root.appendChild(this.document.createTextNode('\n'));
      for (const node of section) this.appendIndented(root, node, 1);
    }
    root.appendChild(this.document.createTextNode('\n'));
    return root;
  }

  /** Returns the top-level components, in the groups that blank lines separate. */
  private createSections(): Element[][] {
    const { elements, attributes, complexTypes, simpleTypes } = this.schema;
    return [
      elements.map((element) => this.createElement('element', this.getDeclarationAttributes(element))),
      attributes.map((attribute) => this.createAttribute(attribute)),
      ...complexTypes.map((type) => [this.createComplexType(type)]),
      ...simpleTypes.map((type) => [this.createSimpleType(type)]),
    ];
  }

  private createComplexType({ name, content, attributes, allowsAnyAttribute }: ComplexType): Element {
    let children: Node[] = attributes.map((attribute) => this.createAttribute(attribute));
    if (allowsAnyAttribute) children.push(this.createElement('anyAttribute', { processContents: 'skip' }));
    if (content.kind === 'elements') {
      children = [...(content.particle ? this.createParticle(content.particle) : []), ...children];
    } else {
      const base = this.qualifyName(content.kind === 'simple' ? content.typeName : content.baseName);
      const wrapperName = content.kind === 'simple' || content.isSimple ? 'simpleContent' : 'complexContent';
      children = [this.createElement(wrapperName, {}, [this.createElement('extension', { base }, children)])];
    }
    const mixed = content.kind !== 'simple' && content.isMixed ? 'true' : undefined;
    return this.createElement('complexType', { name: getLocalName(name), mixed }, children);
  }

  private createParticle(particle: Particle): Node[] {
    const { minOccurs, maxOccurs } = particle;
    const occurrence = {
      minOccurs: minOccurs === 1 ? undefined : String(minOccurs),
      maxOccurs: maxOccurs === 1 ? undefined : maxOccurs === Infinity ? 'unbounded' : String(maxOccurs),
    };
    if (particle.kind === 'element') {
      const { name, declaration } = particle;
      const identity = declaration ? this.getDeclarationAttributes(declaration) : { ref: this.qualifyName(name) };
      return [this.createElement('element', { ...identity, ...occurrence })];
    }
    if (particle.kind === 'any') {
      const { namespaces, processContents, reason } = particle;
      const namespace = namespaces?.map((listed) => listed || '##local').join(' ');
      return [
        this.document.createComment(` ${reason} `),
        this.createElement('any', { namespace, processContents, ...occurrence }),
      ];
    }
    return [
      this.createElement(
        particle.kind,
        occurrence,
        particle.particles.flatMap((nested) => this.createParticle(nested)),
      ),
    ];
  }

  private getDeclarationAttributes({ name, typeName, isNillable }: ElementDeclaration): Attributes {
    return { name: getLocalName(name), type: this.qualifyName(typeName), nillable: isNillable ? 'true' : undefined };
  }

  private createAttribute({ name, typeName, isRequired }: AttributeDeclaration): Element {
    const identity = typeName
      ? { name: getLocalName(name), type: this.qualifyName(typeName) }
      : { ref: this.qualifyName(name) };
    return this.createElement('attribute', { ...identity, use: isRequired ? 'required' : undefined });
  }

  private createSimpleType(type: SimpleType): Element {
    const name = getLocalName(type.name);
    if (type.kind === 'union') {
      const memberTypes = type.memberTypeNames.map((typeName) => this.qualifyName(typeName)).join(' ');
      return this.createElement('simpleType', { name }, [this.createElement('union', { memberTypes })]);
    }
    const values = type.kind === 'pattern' ? [type.pattern] : type.values;
    const facets = values.map((value) => this.createElement(type.kind, { value }));
    return this.createElement('simpleType', { name }, [
      this.createElement('restriction', { base: 'xs:token' }, facets),
    ]);
  }

  private qualifyName(name: Name): string {
    const namespace = getNamespace(name);
    if (namespace === XSD_NAMESPACE && !this.locations.has(namespace)) return `xs:${getLocalName(name)}`;
    this.referencedNamespaces.add(namespace);
    const prefix = this.getPrefix(namespace);
    return prefix ? `${prefix}:${getLocalName(name)}` : getLocalName(name);
  }

  private getPrefix(namespace: string): string {
    if (namespace === XSD_NAMESPACE) return 'xs';
    return this.usesDefaultNamespace && namespace === this.schema.namespace
      ? ''
      : this.locations.get(namespace)!.prefix;
  }

  private createElement(localName: string, attributes: Attributes, children: readonly Node[] = []): Element {
    const element = this.document.createElementNS(XSD_NAMESPACE, `xs:${localName}`);
    for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
    this.pendingChildren.set(element, children);
    return element;
  }

  private appendIndented(parent: Node, node: Node, depth: number): void {
    const createLineBreak = (): Node => this.document.createTextNode(`\n${INDENT_UNIT.repeat(depth)}`);
    parent.appendChild(createLineBreak());
    parent.appendChild(node);
    for (const child of this.pendingChildren.get(node) ?? []) this.appendIndented(node, child, depth + 1);
    if (node.firstChild) node.appendChild(createLineBreak());
  }
}
