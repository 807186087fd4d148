import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mocha } from 'mocha';

/** The entry point that VS Code calls in its extension host. */
export async function run(): Promise<void> {
  const mocha = new Mocha({ ui: 'tdd', timeout: 90_000, slow: 5000, failZero: true });
  for (const file of readdirSync(__dirname)
    .filter((name) => name.endsWith('.test.js'))
    .sort())
    mocha.addFile(join(__dirname, file));
  const failureCount = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failureCount > 0) throw new Error(`${failureCount} of the editor tests failed.`);
  writeFileSync(process.env.XREP_PASSED_MARKER!, '');
}
