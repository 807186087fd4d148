/** Checks the schema and the template of every cluster in the directories given as arguments. */
import { cpSync, mkdtempDisposableSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { createExportSource } from '../../../server/src/analysis/export-source.ts';
import { AnalysisHost } from '../../../server/src/analysis/host.ts';
import type { FileCluster } from '../../../server/src/analysis/model.ts';
import { IDENTITY_RULES } from '../../../server/src/export/samples/flagged-nodes.ts';
import { createSchema } from '../../../server/src/export/schema.ts';
import type { ExportSource } from '../../../server/src/export/source.ts';
import { createTemplate } from '../../../server/src/export/template.ts';
import { nodeFileSystem } from '../../../server/src/indexing/node-file-system.ts';
import { createWorkspaceSetup } from '../../../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../../../server/src/util/scheduler.ts';
import { EntityTable } from '../../../server/src/xml/references.ts';
import { listDistinctNodes, misspellName } from './misspell.ts';
import { validateTexts } from './xmllint.ts';

const MEASURES = {
  valid: 'members without a listed finding that validate',
  flagged: 'members with a listed finding, other than on a key or a reference, that do not validate',
  element: 'misspelt element names that do not validate',
  attribute: 'misspelt attribute names that do not validate',
  heldOut: 'members that validate against a schema of the other members',
  template: 'templates that join their cluster with no listed finding',
};
type Measure = keyof typeof MEASURES;
/** A failure of these is a defect, and sets the exit status. */
const GUARANTEES: readonly Measure[] = ['valid', 'template'];
const MAX_MISSPELT_FILE_COUNT = 20;
/** Every member whose index is a multiple of this is held out, in clusters with at least this many members. */
const HOLDOUT_STRIDE = 10;

const { values: flags, positionals: directories } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, verbose: { type: 'boolean' } },
});
if (directories.length === 0) {
  console.error('Usage: npm run bench:export -- [--only schema|template] [--verbose] DIRECTORY...');
  process.exit(2);
}

const scheduler = new CooperativeScheduler();
const results: { workspace: string; measure: Measure; isPassed: boolean }[] = [];
for (const directory of directories) await checkWorkspace(directory);
printResults();

async function checkWorkspace(directory: string): Promise<void> {
  using copy = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'xrep-'));
  cpSync(directory, copy.path, { recursive: true });
  const setup = createWorkspaceSetup([{ root: copy.path }], nodeFileSystem);
  const host = await AnalysisHost.open(setup, scheduler, { fileSystem: nodeFileSystem });
  const snapshot = await host.check(scheduler);
  const workspace = basename(directory);
  for (const cluster of snapshot.model.kinds) {
    const source = createExportSource(snapshot, cluster);
    const recordResult: ResultRecorder = (measure, failure) => {
      results.push({ workspace, measure, isPassed: failure === undefined });
      if (failure === undefined) return;
      if (GUARANTEES.includes(measure)) process.exitCode = 1;
      if (flags.verbose || GUARANTEES.includes(measure))
        console.error(`${workspace} | ${cluster.model.name} | ${measure} | ${failure}`);
    };
    if (flags.only !== 'template') await checkSchema(source, recordResult);
    if (flags.only !== 'schema') await checkTemplates(source, cluster, host, recordResult);
  }
}

/** `failure` is undefined if the check passed. */
type ResultRecorder = (measure: Measure, failure: string | undefined) => void;

async function checkSchema(source: ExportSource, recordResult: ResultRecorder): Promise<void> {
  const members = await Promise.all(
    source.cluster.members.map(async (member) => {
      const { text, findings } = (await source.readMember(member.document))!;
      return { member, path: member.document.path, text: removeUnknownEntities(text), findings };
    }),
  );
  members.sort((a, b) => (a.path < b.path ? -1 : 1));
  const { files } = await createSchema(source, 'schema.xsd');
  validateTexts(
    files,
    members.map(({ text }) => text),
  ).forEach((error, index) => {
    const { path, findings } = members[index];
    if (findings.length === 0) recordResult('valid', error && `${path}: ${error}`);
    else if (findings.some(({ rule }) => !IDENTITY_RULES.has(rule)))
      recordResult('flagged', error ? undefined : `${path}: ${[...new Set(findings.map(({ rule }) => rule))]}`);
  });

  const cleanMembers = members.filter(({ findings }) => findings.length === 0);
  const stride = Math.ceil(cleanMembers.length / MAX_MISSPELT_FILE_COUNT);
  for (const kind of ['element', 'attribute'] as const) {
    const mutants = cleanMembers.flatMap(({ path, text }, index) => {
      const nodes = index % stride === 0 ? listDistinctNodes(text, kind) : [];
      // A multiplicative hash spreads the choice over the nodes, and is the same in every run.
      const node = nodes[(Math.imul(index + 1, 0x9e3779b1) >>> 8) % nodes.length];
      return node ? { description: `${path}: ${node.qualifiedName}`, text: misspellName(text, node) } : [];
    });
    validateTexts(
      files,
      mutants.map(({ text }) => text),
    ).forEach((error, index) => recordResult(kind, error ? undefined : mutants[index].description));
  }

  if (cleanMembers.length < HOLDOUT_STRIDE) return;
  const heldOut = cleanMembers.filter((_, index) => index % HOLDOUT_STRIDE === 0);
  const remainingMembers = members.filter((member) => !heldOut.includes(member)).map(({ member }) => member);
  const partial = await createSchema(
    { ...source, cluster: { ...source.cluster, members: remainingMembers } },
    'schema.xsd',
  );
  validateTexts(
    partial.files,
    heldOut.map(({ text }) => text),
  ).forEach((error, index) => recordResult('heldOut', error && `${heldOut[index].path}: ${error}`));
}

/** For each root of `cluster`, saves the template with its defaults, analyzes the workspace again and deletes the file. */
async function checkTemplates(
  source: ExportSource,
  cluster: FileCluster,
  host: AnalysisHost,
  recordResult: ResultRecorder,
): Promise<void> {
  const documents = cluster.members.map(({ document }) => document);
  for (const [active] of Map.groupBy(documents, ({ summary }) => summary.names[0]).values()) {
    const template = await createTemplate(source, { activePath: active.path });
    if (!template) return recordResult('template', `${active.path}: no template`);
    const exampleFile = documents.find(({ path }) => path === template.examplePath)!.file;
    const file = join(dirname(exampleFile), `from-template${template.fileExtension}`);
    writeFileSync(file, template.text);
    await host.refresh(new Set([file]), scheduler);
    const { model, findings } = await host.check(scheduler);
    const [assignment, exampleAssignment] = [file, exampleFile].map((path) => model.files.get(path)?.assignment);
    const problems = (findings.get(file) ?? [])
      .filter(({ severity }) => severity !== 'hint')
      .map(({ message }) => message);
    if (!assignment?.isMember || assignment.cluster.id !== exampleAssignment?.cluster.id)
      problems.push('It is not a member.');
    recordResult('template', problems.length > 0 ? `${problems.join(' ')}\n${template.text}` : undefined);
    rmSync(file);
    await host.refresh(new Set([file]), scheduler);
  }
}

/** xmllint cannot validate a reference to an entity whose declaration it does not have. */
function removeUnknownEntities(text: string): string {
  const entities = new EntityTable(text);
  return text.replace(/&[^\s#&;<]+;/g, (reference) =>
    entities.expandReferences(reference) === undefined ? '' : reference,
  );
}

function printResults(): void {
  const rows = [...Map.groupBy(results, ({ workspace }) => workspace), ['all', results] as const].map(
    ([workspace, workspaceResults]) => {
      const cells = Object.keys(MEASURES).map((measure) => {
        const checks = workspaceResults.filter((result) => result.measure === measure);
        return [measure, `${checks.filter(({ isPassed }) => isPassed).length}/${checks.length}`];
      });
      return [workspace, Object.fromEntries(cells)];
    },
  );
  console.table(Object.fromEntries(rows));
  for (const [measure, description] of Object.entries(MEASURES)) console.log(`${measure}: ${description}`);
}
