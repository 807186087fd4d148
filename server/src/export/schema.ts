import { compareText } from '../xml/names.ts';
import { SCHEMA_PARAMETERS } from './parameters.ts';
import { readUsableMembers } from './samples/read-members.ts';
import { SampleCollector } from './samples/sample-collector.ts';
import { ExportError, type ExportSource } from './source.ts';
import { buildSchemaDocuments } from './xsd/schema-builder.ts';
import { assignSchemaLocations } from './xsd/schema-files.ts';

export { isGeneratedSchema } from './xsd/schema-files.ts';

export interface SchemaFile {
  /** Without a directory. */
  fileName: string;
  text: string;
}

export interface ExportedSchema {
  /** The main schema, followed by its companions, one for each further namespace. They belong in one directory. */
  files: SchemaFile[];
  memberCount: number;
  /** How many members are left out, in part or wholly, and so need not validate. */
  flaggedMemberCount: number;
}

/**
 * Infers an XML Schema 1.0 that accepts every member of `source.cluster` without a listed finding. The nodes that
 * listed findings report are no evidence. Rejects with `ExportError` if no member is usable.
 */
export async function createSchema(
  source: ExportSource,
  mainFileName: string,
  parameters = SCHEMA_PARAMETERS,
): Promise<ExportedSchema> {
  const { members, model } = source.cluster;
  const collector = new SampleCollector(source);
  const documents = members.map(({ document }) => document).sort((a, b) => compareText(a.path, b.path));
  let flaggedMemberCount = members.length;
  for await (const { content, flagged, findingCount } of readUsableMembers(source, documents)) {
    if (findingCount === 0) flaggedMemberCount--;
    if (collector.isDeclarableElement(content.document.roots[0], content)) collector.addMember(content, flagged);
  }
  if (collector.documentCount === 0) {
    throw new ExportError(
      `No schema can be inferred for "${model.name}": each member is unreadable, or its root element has an undeclared prefix or a namespace from an external entity.`,
    );
  }

  const roots = [...collector.documentSample.children].sort(
    ([nameA, a], [nameB, b]) => b.occurrenceCount - a.occurrenceCount || compareText(nameA, nameB),
  );
  const schemas = buildSchemaDocuments(new Map(roots), parameters);
  const namespaces = schemas.map(({ namespace }) => namespace);
  const locations = assignSchemaLocations(namespaces, mainFileName, model.prefixes);
  // Only an export evaluates xmldom.
  const { serializeSchema } = await import('./xsd/serializer.ts');
  const files = schemas.map((schema, index) => ({
    fileName: locations.get(schema.namespace)!.fileName,
    text: serializeSchema(schema, locations, index === 0),
  }));
  return { files, memberCount: members.length, flaggedMemberCount };
}
