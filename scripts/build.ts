import { rm, writeFile } from 'node:fs/promises';
import { toJsonSchema } from '@valibot/to-json-schema';
import { build, type BuildOptions } from 'esbuild';
import { configSchema } from '../server/src/config/options.ts';
import { RULES } from '../server/src/diagnostics/registry.ts';
import { updateManifestRuleIds } from './manifest.ts';
import { createNotices } from './notices.ts';
import { runScript } from './script.ts';

const COMMON_OPTIONS = {
  bundle: true,
  metafile: true,
  sourcemap: process.argv.includes('--sourcemap'),
} satisfies BuildOptions;
/** The target is the Node.js version of VS Code. */
const NODE_OPTIONS = {
  ...COMMON_OPTIONS,
  outdir: 'dist',
  platform: 'node',
  target: 'node22',
  mainFields: ['module', 'main'],
} satisfies BuildOptions;

/** Bundled CommonJS libraries call `require` for built-in modules. */
const ESM_BANNER = '#!/usr/bin/env node\nconst require = process.getBuiltinModule;';

runScript(async () => {
  await rm('dist', { recursive: true, force: true });
  const results = await Promise.all([
    build({
      ...NODE_OPTIONS,
      entryPoints: {
        cli: 'server/src/cli/main.ts',
        server: 'server/src/lsp/main.ts',
        worker: 'server/src/worker/main.ts',
        reader: 'server/src/indexing/parser-worker.ts',
      },
      // The entry points share chunks, and a dynamic import is a chunk that is loaded on demand.
      format: 'esm',
      splitting: true,
      // Chunks stay beside the entry points, which the code locates through import.meta.dirname.
      chunkNames: 'chunk-[hash]',
      banner: { js: ESM_BANNER },
      // Otherwise esbuild turns each literal with \p into a RegExp constructor call, which is slow in a function body.
      supported: { 'regexp-unicode-property-escapes': true },
      // Identifiers are not minified, so that stack traces are readable.
      minifyWhitespace: !COMMON_OPTIONS.sourcemap,
    }),
    build({
      ...NODE_OPTIONS,
      // The language client is a bundle of its own, so that activation does not wait for it to be parsed.
      entryPoints: ['client/src/extension.ts', 'client/src/language-client.ts'],
      outdir: 'dist/client',
      external: ['vscode', './language-client'],
      supported: { 'dynamic-import': false },
      minify: !COMMON_OPTIONS.sourcemap,
    }),
    build({
      ...COMMON_OPTIONS,
      entryPoints: { explorer: 'media/src/explorer/main.tsx', overview: 'media/src/overview/main.tsx' },
      outdir: 'dist/webview',
      target: 'es2023',
      loader: { '.ttf': 'file' },
      minify: !COMMON_OPTIONS.sourcemap,
    }),
  ]);
  await writeFile('dist/package.json', JSON.stringify({ type: 'module' }));
  await writeFile('dist/client/package.json', JSON.stringify({ type: 'commonjs' }));
  await updateManifestRuleIds(Object.keys(RULES));
  await writeFile('dist/xrep.schema.json', JSON.stringify(toJsonSchema(configSchema), undefined, 2));
  await writeFile(
    'dist/third-party-notices.txt',
    await createNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
});
