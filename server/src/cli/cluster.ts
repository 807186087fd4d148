import type { Command } from 'commander';
import { listSkippedFiles } from './check-report.ts';
import { formatClusterReport, type ClusterTextOptions } from './cluster-text.ts';
import type { ClusterReport } from './cluster-report.ts';
import { addProjectOptions, createFormatOption, type ProjectFlags } from './flags.ts';
import { runInProject, type ProjectSession } from './project-session.ts';
import { printJson, printLines } from './terminal.ts';

interface ClusterFlags extends ProjectFlags, ClusterTextOptions {
  format: 'text' | 'json';
}

export function addClusterCommand(program: Command): void {
  const command = program
    .command('cluster')
    .description('group the XML files of a directory by structure')
    .argument('[directory]', 'the directory to read; by default --root, else the working directory')
    .option('--trees', "draw each cluster's representative tree")
    .option('--members', 'list every file of each cluster')
    .addOption(createFormatOption(['text', 'json']));
  addProjectOptions(command).action(runCluster);
}

async function runCluster(directory: string | undefined, flags: ClusterFlags): Promise<void> {
  const report = await runInProject([directory ?? flags.root ?? '.'], flags, createClusterReport, {
    readsOnlySelection: true,
  });
  if (flags.format === 'json') printJson((await import('./cluster-json.ts')).createClusterJson(report));
  else printLines(formatClusterReport(report, flags));
}

async function createClusterReport({ host, scheduler, selection }: ProjectSession): Promise<ClusterReport> {
  const model = await host.cluster(scheduler);
  const { granularity, clustering } = host.setup;
  return {
    model,
    clusters: granularity === 'variant' && !clustering.clusters ? model.getLeafClusters() : model.kinds,
    skipped: listSkippedFiles(model, selection),
    getPath: ({ file }) => selection.toOutputPath(file),
  };
}
