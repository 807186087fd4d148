import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ROOT } from './script.ts';

/** Writes `ruleIds` to the schema of the `xrep.rules` setting in package.json, if they differ. */
export async function updateManifestRuleIds(ruleIds: string[]): Promise<void> {
  const path = join(ROOT, 'package.json');
  const manifest = JSON.parse(await readFile(path, 'utf8'));
  const { propertyNames } = manifest.contributes.configuration.properties['xrep.rules'];
  if (isDeepStrictEqual(propertyNames.enum, ruleIds)) return;
  propertyNames.enum = ruleIds;
  await writeFile(path, `${JSON.stringify(manifest, undefined, 2)}\n`);
}
