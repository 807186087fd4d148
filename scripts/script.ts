import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
export const SAMPLE = resolve(ROOT, 'test/sample');

/** Runs `main`. If it rejects, prints the error message without a stack trace and exits with status 1. */
export function runScript(main: () => Promise<void>): void {
  main().catch((error: Error) => {
    console.error(error.message);
    process.exit(1);
  });
}
