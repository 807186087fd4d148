/** The components of an inferred schema. Type names are expanded names. */
import type { Name } from '../../xml/names.ts';

/** The global components of one target namespace. */
export interface SchemaDocument {
  namespace: string;
  elements: ElementDeclaration[];
  attributes: AttributeDeclaration[];
  complexTypes: ComplexType[];
  simpleTypes: SimpleType[];
}

export interface ElementDeclaration {
  name: Name;
  typeName: Name;
  isNillable: boolean;
}

export interface AttributeDeclaration {
  name: Name;
  /** Undefined in a reference to a global declaration. */
  typeName: Name | undefined;
  isRequired: boolean;
}

export interface ComplexType {
  name: Name;
  content:
    | { kind: 'simple'; typeName: Name }
    | { kind: 'elements'; particle: Particle | undefined; isMixed: boolean }
    /** Equal to the complex type `baseName`. It exists to be named by `xsi:type`. */
    | { kind: 'derived'; baseName: Name; isSimple: boolean; isMixed: boolean };
  attributes: AttributeDeclaration[];
  allowsAnyAttribute: boolean;
}

export type SimpleType = { name: Name } & SimpleTypeDefinition;

export type SimpleTypeDefinition =
  | { kind: 'enumeration'; values: string[] }
  | { kind: 'pattern'; pattern: string }
  | { kind: 'union'; memberTypeNames: Name[] };

export interface Occurrence {
  minOccurs: number;
  /** `Infinity` for unbounded. */
  maxOccurs: number;
}

export type Particle = ElementParticle | GroupParticle | WildcardParticle;

export interface ElementParticle extends Occurrence {
  kind: 'element';
  name: Name;
  /** Undefined in a reference to a global declaration. */
  declaration?: ElementDeclaration;
}

export interface GroupParticle extends Occurrence {
  kind: 'sequence' | 'choice' | 'all';
  particles: Particle[];
}

export interface WildcardParticle extends Occurrence {
  kind: 'any';
  /** Undefined for any namespace. */
  namespaces: string[] | undefined;
  processContents: 'lax' | 'skip';
  /** A sentence for the reader of the schema. */
  reason: string;
}
