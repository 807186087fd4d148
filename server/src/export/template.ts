import { generalizeName } from '../clustering/wildcards.ts';
import { escapeSnippetText } from '../features/markup/escaping.ts';
import { MarkupWriter } from '../features/markup/markup-writer.ts';
import type { IndexedDocument } from '../summary/indexed-document.ts';
import { findMinBy, findMostFrequent } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import { parseDocument } from '../xml/parser.ts';
import { TEMPLATE_PARAMETERS, type TemplateParameters } from './parameters.ts';
import { readUsableMembers, type UsableMember } from './samples/read-members.ts';
import { SampleCollector } from './samples/sample-collector.ts';
import type { ExportSource, NewFileAnalysis } from './source.ts';
import {
  findUsualDeclarations,
  findUsualExtension,
  findUsualFileName,
  findUsualProlog,
} from './template/file-conventions.ts';
import { TemplateBuilder } from './template/template-builder.ts';

export interface Template {
  /** In LSP snippet syntax, with a tab stop for each value. */
  snippet: string;
  /** The snippet with the default of each tab stop. */
  text: string;
  /** With its leading dot, such as `.csproj` or `.object-meta.xml`. */
  fileExtension: string;
  /** The file name that most members have, such as `pom.xml`. */
  fileName: string | undefined;
  /** `IndexedDocument.path` of the member that the template follows. */
  examplePath: string;
}

interface Candidate extends NewFileAnalysis, Pick<Template, 'snippet' | 'text' | 'examplePath'> {}

/**
 * Returns the smallest template found whose defaults join `source.cluster` with no listed finding or, if there is none,
 * the one that comes closest. Returns undefined if no member is readable or the root element cannot be written.
 * @param activePath `IndexedDocument.path` of a member, whose root element the template gets.
 */
export async function createTemplate(
  source: ExportSource,
  { activePath }: { activePath?: string } = {},
  parameters = TEMPLATE_PARAMETERS,
): Promise<Template | undefined> {
  const members = selectMembersByRoot(source, activePath);
  const collector = new SampleCollector(source);
  const sampledMembers = await sampleMembers(source, members, collector, parameters);
  const candidates: Candidate[] = [];
  for (const candidate of generateCandidates(source, sampledMembers, collector, parameters)) {
    candidates.push(candidate);
    if (computeCandidateCost(candidate) === 0) break;
  }
  const best = findMinBy(candidates, computeCandidateCost);
  if (!best) return undefined;
  const paths = members.map(({ path }) => path);
  const { snippet, text, examplePath } = best;
  return { snippet, text, examplePath, fileExtension: findUsualExtension(paths), fileName: findUsualFileName(paths) };
}

/** Returns the members, nearest first, that have the root of the member at `activePath` or else the most frequent root. */
function selectMembersByRoot({ cluster }: ExportSource, activePath: string | undefined): IndexedDocument[] {
  const members = cluster.members.map(({ document }) => document);
  const getRootName = ({ summary }: IndexedDocument): Name => generalizeName(cluster.model, '', summary.names[0]);
  const activeMember = members.find(({ path }) => path === activePath);
  const rootName = activeMember ? getRootName(activeMember) : findMostFrequent(members.map(getRootName))![0];
  return members.filter((member) => getRootName(member) === rootName);
}

/** Adds the first of `members` to `collector`, and returns those that it has added. */
async function sampleMembers(
  source: ExportSource,
  members: readonly IndexedDocument[],
  collector: SampleCollector,
  { maxSampledMemberCount, maxSampledTextLength }: TemplateParameters,
): Promise<UsableMember[]> {
  const sampledMembers: UsableMember[] = [];
  let textLength = 0;
  for await (const member of readUsableMembers(source, members)) {
    collector.addMember(member.content, member.flagged);
    sampledMembers.push(member);
    textLength += member.content.document.text.length;
    if (sampledMembers.length >= maxSampledMemberCount || textLength >= maxSampledTextLength) break;
  }
  return sampledMembers;
}

/** Yields analyzed templates: for each exemplar, from the smallest to the fullest, each followed by its repairs. */
function* generateCandidates(
  source: ExportSource,
  sampledMembers: readonly UsableMember[],
  collector: SampleCollector,
  parameters: TemplateParameters,
): Generator<Candidate> {
  const contents = sampledMembers.map(({ content }) => content);
  const exemplars = sampledMembers
    .toSorted((a, b) => a.findingCount - b.findingCount)
    .slice(0, parameters.maxExemplarCount);
  if (exemplars.length === 0) return;
  const pooledValues = collector.poolAttributeValues();
  const prolog = findUsualProlog(contents);
  for (const { member, content: exemplar } of exemplars) {
    const rootSample = collector.documentSample.children.get(exemplar.document.roots[0].name)!;
    const rootDeclarations = findUsualDeclarations(exemplar, contents);
    for (const minItemShare of parameters.minItemShares) {
      const builder = new TemplateBuilder(
        { exemplar, rootSample, rootDeclarations, pooledValues, minItemShare },
        parameters,
      );
      for (let repairCount = 0; repairCount <= parameters.maxRepairCount; repairCount++) {
        const root = builder.buildTree();
        const [markup, snippetMarkup] = (['text', 'snippet'] as const).map((format) =>
          new MarkupWriter({ format, preferredPrefixes: builder.prefixes }).writeElement(root),
        );
        if (markup === undefined) break;
        const text = `${prolog}${markup}\n`;
        const analysis = source.analyzeNewFile(text, member);
        yield {
          ...analysis,
          text,
          snippet: `${escapeSnippetText(prolog)}${snippetMarkup}\n`,
          examplePath: member.path,
        };
        if (!analysis.isMember || !builder.repairFindings(parseDocument(text), analysis.findings)) break;
      }
    }
  }
}

/** Membership matters more than any count of findings. */
function computeCandidateCost({ isMember, findings }: Candidate): number {
  return Number(!isMember) + findings.length / (findings.length + 1);
}
