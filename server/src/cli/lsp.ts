import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';

export function addLspCommand(program: Command): void {
  program
    .command('lsp')
    .description('run the language server on standard input and output, for editors other than VS Code')
    .option('--stdio', 'the default; accepted for clients that always pass it')
    .option('--clientProcessId <pid>', 'exit when this process ends')
    .action(async () => {
      // vscode-languageserver reads both flags from `process.argv`.
      process.argv.push('--stdio');
      await import(pathToFileURL(join(import.meta.dirname, 'server.js')).href);
    });
}
