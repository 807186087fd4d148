import { AnalysisHost } from '../analysis/host.ts';
import { FileFilter } from '../config/file-filter.ts';
import type { Project } from '../config/project.ts';
import { UsageError } from '../config/usage-error.ts';
import { nodeFileSystem } from '../indexing/node-file-system.ts';
import { createParserPoolOptions } from '../indexing/parser-pool.ts';
import { createWorkspaceSetup, type ProjectRequest, type WorkspaceSetup } from '../indexing/workspace-setup.ts';
import type { FileSystem } from '../util/file-system.ts';
import { CooperativeScheduler } from '../util/scheduler.ts';
import { parseConfigFlags, type ProjectFlags } from './flags.ts';
import { assertReadableDirectory, PathSelection } from './path-selection.ts';
import { createProgressBar } from './progress-bar.ts';

/** An indexed project and the paths that a command applies to. */
export interface ProjectSession {
  host: AnalysisHost;
  scheduler: CooperativeScheduler;
  fileSystem: FileSystem;
  selection: PathSelection;
  /** Equals `selection.paths`. */
  paths: string[];
  /** Reads `.xrep.json` again, after a change that does not affect which files are read. */
  reloadConfig(): void;
}

export interface SessionOptions {
  /** Index only the directory that is the one PATH argument, not the whole project. */
  readsOnlySelection?: boolean;
}

/**
 * Indexes the project of `pathArguments` and runs `action`, with a progress bar on a terminal.
 * Throws a `UsageError` if an argument or `.xrep.json` is invalid, or if no XML is found.
 */
export async function runInProject<T>(
  pathArguments: readonly string[],
  flags: ProjectFlags,
  action: (session: ProjectSession) => Promise<T>,
  { readsOnlySelection = false }: SessionOptions = {},
): Promise<T> {
  const fileSystem = nodeFileSystem;
  const config = parseConfigFlags(flags);
  const selection = new PathSelection(fileSystem, pathArguments, flags.root);
  const { root, paths, baseDirectory } = selection;
  const searchDirectory = readsOnlySelection ? paths[0] : root;
  assertReadableDirectory(fileSystem, searchDirectory);
  const request: ProjectRequest = {
    root,
    searchDirectory,
    explicitPaths: paths,
    flags: config,
    globBases: { include: config.include && baseDirectory, exclude: config.exclude && baseDirectory },
  };
  const loadSetup = (): WorkspaceSetup => {
    const setup = createWorkspaceSetup([request], fileSystem);
    if (setup.errors.length > 0) throw setup.errors[0];
    return setup;
  };

  const setup = loadSetup();
  const progressBar = await createProgressBar();
  const scheduler = new CooperativeScheduler(progressBar?.update);
  try {
    const host = await AnalysisHost.open(setup, scheduler, { fileSystem, parserPool: createParserPoolOptions(0) });
    assertFilesFound([...host.entries.keys()], getProject(host), config.include ?? []);
    const reloadConfig = (): void => void host.reconfigure(loadSetup());
    return await action({ host, scheduler, fileSystem, selection, paths, reloadConfig });
  } finally {
    progressBar?.stop();
  }
}

export function getProject({ setup }: AnalysisHost): Project {
  return setup.projects[0];
}

/** A run that reads nothing must not pass, since a mistyped path or glob would disable the check unnoticed. */
function assertFilesFound(files: string[], project: Project, includeFlags: string[]): void {
  const { spec } = project;
  for (const glob of includeFlags.filter((glob) => !glob.startsWith('!'))) {
    const filter = new FileFilter({ ...spec, options: { include: [glob], exclude: [] } });
    if (!files.some((file) => filter.isIncluded(project.toRelativePath(file))))
      throw new UsageError(`--include ${glob} matches no XML file`);
  }
  if (files.length > 0) return;
  const isFiltered = spec.options.include.length + spec.options.exclude.length > 0;
  throw new UsageError(
    `no XML files in ${spec.searchDirectory}${isFiltered ? ' match the options include and exclude' : ''}`,
  );
}
