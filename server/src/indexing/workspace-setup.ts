import { basename } from 'node:path';
import type { ClusteringOptions } from '../clustering/types.ts';
import { mergeOptions, type Config } from '../config/options.ts';
import { Project, type ProjectSpec } from '../config/project.ts';
import type { Granularity } from '../protocol/index.ts';
import type { FileSystem } from '../util/file-system.ts';
import { ConfigError, readConfig } from './config-file.ts';

/** A project root with the options that the editor or the command line supplies. */
export interface ProjectRequest extends Omit<ProjectSpec, 'label' | 'options'> {
  /** `.xrep.json` takes precedence over these. */
  settings?: Config;
  /** These take precedence over `.xrep.json`. */
  flags?: Config;
}

export interface WorkspaceSetup {
  projects: Project[];
  /** All projects are clustered together. Each clustering option comes from the first `.xrep.json` that sets it. */
  clustering: ClusteringOptions;
  granularity: Granularity;
  /** Whether a `.xrep.json` sets `granularity`, so that the editor setting has no effect. */
  isGranularityFixed: boolean;
  /** A project whose `.xrep.json` is invalid uses only its `settings` and `flags`. */
  errors: ConfigError[];
}

export function createWorkspaceSetup(requests: ProjectRequest[], fileSystem: FileSystem): WorkspaceSetup {
  const uniqueRequests = [...new Map(requests.map((request) => [request.root, request])).values()];
  const errors: ConfigError[] = [];
  const configs = uniqueRequests.map(({ root }): Config => {
    try {
      return readConfig(fileSystem, root);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      errors.push(error);
      return {};
    }
  });
  const labels = createLabels(uniqueRequests.map(({ root }) => root));
  const projects = uniqueRequests.map(
    ({ settings = {}, flags = {}, ...spec }, index) =>
      new Project({ ...spec, label: labels[index], options: mergeOptions(settings, configs[index], flags) }),
  );
  const { settings = {}, flags = {} } = uniqueRequests.at(0) ?? {};
  const { distance, clusters, granularity } = mergeOptions(settings, ...configs.toReversed(), flags);
  return {
    projects,
    clustering: { distance, clusters: clusters ?? undefined },
    granularity,
    isGranularityFixed: configs.some((config) => config.granularity !== undefined),
    errors,
  };
}

function createLabels(roots: string[]): string[] {
  if (roots.length === 1) return [''];
  const names = roots.map((root) => basename(root));
  return names.map((name, index) => (names.indexOf(name) === index ? `${name}/` : `${name} (${index + 1})/`));
}
