import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { UsageError } from '../config/usage-error.ts';
import { addAcceptCommand } from './accept.ts';
import { addCheckCommand } from './check.ts';
import { addClusterCommand } from './cluster.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { addLspCommand } from './lsp.ts';
import { addSchemaCommand } from './schema.ts';
import { printNotice } from './terminal.ts';

const program = new Command('xrep')
  .description(
    "Learns the usual structure of a project's XML files, groups them, and reports likely mistakes. Needs no schema.",
  )
  .version(version)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();
for (const addCommand of [addCheckCommand, addAcceptCommand, addClusterCommand, addSchemaCommand, addLspCommand])
  addCommand(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A consumer such as `head` may close the pipe early. The exit status then still reflects the findings.
  if (error.code !== 'EPIPE') {
    printNotice(`cannot write the output: ${error.message}`);
    process.exitCode = EXIT_STATUS.failure;
  }
  process.exit();
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof UsageError) printNotice(error.message);
  else if (!(error instanceof CommanderError)) console.error('xrep:', error);
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT_STATUS.success : EXIT_STATUS.failure;
});
