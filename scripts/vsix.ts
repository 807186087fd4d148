import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import manifest from '../package.json' with { type: 'json' };
import { ROOT } from './script.ts';

const MAX_VSIX_BYTES = 1_000_000;

export const VSIX = join(ROOT, `${manifest.name}-${manifest.version}.vsix`);

/** Packages `dist/` as `VSIX`. Throws if the result exceeds `MAX_VSIX_BYTES`. */
export async function buildVsix(): Promise<void> {
  await createVSIX({
    cwd: ROOT,
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { size } = await stat(VSIX);
  if (size > MAX_VSIX_BYTES) throw new Error(`${VSIX} has ${size} bytes, over the limit of ${MAX_VSIX_BYTES}.`);
}
