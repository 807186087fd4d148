import { OPTION_NAMES, validateConfig, type Config } from '../config/options.ts';
import type { ProjectRequest } from '../indexing/workspace-setup.ts';
import { toDocumentKey } from './uris.ts';

const XML_LANGUAGE_IDS: ReadonlySet<unknown> = new Set(['xml', 'xsl', 'xslt', 'xsd', 'svg', 'xaml']);

type Section = Record<string, unknown>;

export interface Settings {
  projects: ProjectRequest[];
  /** Options of the documents that are outside every project. */
  externalConfig: Config;
  problems: 'workspace' | 'openFiles';
  isCompletionEnabled: boolean;
  codeLens: boolean;
  /** One message for each invalid setting, which keeps its default. */
  validationErrors: Set<string>;
}

/** Returns a section of the client's settings, for the workspace folder `scopeUri` or else for the window. */
export type SectionReader = (section: 'xrep' | 'files', scopeUri?: string) => Promise<unknown>;

export const DEFAULT_SETTINGS: Settings = {
  projects: [],
  externalConfig: {},
  problems: 'workspace',
  isCompletionEnabled: true,
  codeLens: true,
  validationErrors: new Set(),
};

export async function readSettings(readSection: SectionReader, workspaceFolderUris: string[]): Promise<Settings> {
  const validationErrors = new Set<string>();
  const readProject = async (uri: string): Promise<ProjectRequest> => {
    const [xrep, files] = await Promise.all([readSection('xrep', uri), readSection('files', uri)]);
    return {
      root: toDocumentKey(uri)!,
      settings: parseOptions(toSection(xrep), validationErrors),
      editorGlobs: parseEditorGlobs(toSection(files)),
    };
  };
  const [window, projects] = await Promise.all([
    readSection('xrep').then(toSection),
    Promise.all(workspaceFolderUris.filter(toDocumentKey).map(readProject)),
  ]);
  return {
    projects,
    externalConfig: parseOptions(window, validationErrors),
    problems: window.problems === 'openFiles' ? 'openFiles' : 'workspace',
    isCompletionEnabled: window.completion !== false,
    codeLens: window.codeLens !== false,
    validationErrors,
  };
}

export function toSection(value: unknown): Section {
  return typeof value === 'object' && value !== null ? (value as Section) : {};
}

/** Returns the valid options of `section`, and adds a message to `validationErrors` for each invalid one. */
function parseOptions(section: Section, validationErrors: Set<string>): Config {
  const config: Config = {};
  for (const name of OPTION_NAMES) {
    if (section[name] === undefined) continue;
    const result = validateConfig({ [name]: section[name] });
    if ('config' in result) Object.assign(config, result.config);
    else validationErrors.add(`XRep ignores the setting xrep.${name}: ${result.message}`);
  }
  return config;
}

function parseEditorGlobs({ exclude, associations }: Section): ProjectRequest['editorGlobs'] {
  const selectGlobs = (table: unknown, isSelected: (value: unknown) => boolean): string[] =>
    Object.entries(toSection(table)).flatMap(([glob, value]) => (glob && isSelected(value) ? [glob] : []));
  return {
    // VS Code anchors `files.exclude` at the workspace folder, even if a glob has no slash.
    hidden: selectGlobs(exclude, (value) => value === true).map((glob) => `/${glob.replace(/^\.?\//, '')}`),
    associated: selectGlobs(associations, (languageId) => XML_LANGUAGE_IDS.has(languageId)),
  };
}
