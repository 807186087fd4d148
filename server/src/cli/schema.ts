import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { createExportSource } from '../analysis/export-source.ts';
import type { FileCluster } from '../analysis/model.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import { UsageError } from '../config/usage-error.ts';
import { ExportError } from '../export/source.ts';
import { isGeneratedSchema } from '../export/xsd/schema-files.ts';
import { formatCount } from '../protocol/format.ts';
import { describeFileError, type FileSystem } from '../util/file-system.ts';
import { addProjectOptions, type ProjectFlags } from './flags.ts';
import { runInProject, type ProjectSession } from './project-session.ts';
import { escapeControlCharacters, printLines } from './terminal.ts';

interface SchemaFlags extends ProjectFlags {
  output: string;
}

/** Enough for the XML declaration and the comment that `isGeneratedSchema` looks for. */
const HEADER_BYTE_COUNT = 256;

export function addSchemaCommand(program: Command): void {
  const command = program
    .command('schema')
    .description("write an XML Schema for a file's cluster")
    .argument('<file>', 'a member of the cluster')
    .requiredOption('-o, --output <schema>', 'the .xsd file to write; schemas for further namespaces go beside it');
  addProjectOptions(command).action(async (file: string, flags: SchemaFlags) => {
    const lines = await runInProject([file], flags, (session) => exportSchema(session, file, flags.output));
    printLines(lines.map(escapeControlCharacters));
  });
}

/** Writes the schema files, after checking every destination, and returns the lines of the report. */
async function exportSchema(session: ProjectSession, fileArgument: string, output: string): Promise<string[]> {
  const { host, scheduler, fileSystem, paths } = session;
  if (fileSystem.getStatus(paths[0])?.type === 'directory')
    throw new UsageError(`${fileArgument} is a directory; name one file of the cluster`);
  if (fileSystem.getStatus(dirname(resolve(output)))?.type !== 'directory')
    throw new UsageError(`--output ${output}: the directory ${dirname(output)} does not exist`);
  const snapshot = await host.check(scheduler);
  const cluster = findFileCluster(snapshot, paths[0], fileArgument);
  assertReplaceableOutput(fileSystem, output, snapshot, cluster);

  const { createSchema } = await import('../export/schema.ts');
  const { files, memberCount, flaggedMemberCount } = await createSchema(
    createExportSource(snapshot, cluster, scheduler),
    basename(output),
  ).catch((error: unknown) => {
    throw error instanceof ExportError ? new UsageError(error.message) : error;
  });
  const destinations = files.map(({ fileName, text }) => ({ path: join(dirname(output), fileName), text }));
  for (const { path } of destinations.slice(1)) assertReplaceableCompanion(fileSystem, path);
  // The output is last, so that it never imports a companion that could not be written.
  for (const { path, text } of destinations.toReversed()) {
    try {
      fileSystem.writeFile(resolve(path), Buffer.from(text));
    } catch (error) {
      throw new UsageError(`cannot write ${path}: ${describeFileError(error)}`);
    }
  }

  const lines = [`Schema of ${cluster.model.name}, from ${formatCount(memberCount, 'file')}:`];
  lines.push(...destinations.map(({ path }) => `  ${path}`));
  if (flaggedMemberCount > 0)
    lines.push(`It leaves out what xrep check lists in ${formatCount(flaggedMemberCount, 'file')}.`);
  return lines;
}

/** Returns the kind of `file` or, at granularity `variant`, its variant. */
function findFileCluster({ model, granularity }: Snapshot, file: string, fileArgument: string): FileCluster {
  const assignedFile = model.files.get(file);
  if (!assignedFile) throw new UsageError(`${fileArgument} is not an XML file of the project`);
  const { entry, assignment } = assignedFile;
  if (entry.skipReason !== undefined) throw new UsageError(`${fileArgument} is in no cluster: ${entry.skipReason}`);
  if (!assignment?.isMember)
    throw new UsageError(`${fileArgument} is in no cluster, and a schema needs several files of one kind`);
  const kind = model.getKind(assignment.cluster.id)!;
  const variants = granularity === 'variant' ? model.getVariants(kind) : [];
  return variants.find(({ members }) => members.some(({ document }) => document.file === file)) ?? kind;
}

/** Keeps a mistyped `output` from replacing a member, or an XML file of the project that is not a schema. */
function assertReplaceableOutput(
  fileSystem: FileSystem,
  output: string,
  { model }: Snapshot,
  cluster: FileCluster,
): void {
  const type = fileSystem.getStatus(resolve(output))?.type;
  if (type === undefined) return;
  if (type !== 'file') throw new UsageError(`--output ${output} is not a regular file`);
  const aliases = [resolve(output), fileSystem.getRealPath(resolve(output))!];
  const isMember = cluster.members.some(({ document }) => aliases.includes(document.file));
  if (isMember || aliases.some((file) => model.files.has(file) && extname(file).toLowerCase() !== '.xsd'))
    throw new UsageError(`--output ${output} is one of the project's XML files; name another file`);
}

function assertReplaceableCompanion(fileSystem: FileSystem, path: string): void {
  const type = fileSystem.getLinkStatus(resolve(path))?.type;
  if (type === undefined) return;
  let header: string;
  try {
    header = type === 'file' ? Buffer.from(fileSystem.readFileHead(resolve(path), HEADER_BYTE_COUNT)).toString() : '';
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${describeFileError(error)}`);
  }
  if (!isGeneratedSchema(header))
    throw new UsageError(
      `the schema needs the companion ${path}, which exists and is not XRep's; move it or change --output`,
    );
}
