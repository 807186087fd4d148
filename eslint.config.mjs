import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Directories of server/src. Each imports only from those before it. */
const LAYERS = `protocol util xml summary trees vocabulary statistics clustering diagnostics features export config
  indexing analysis queries worker lsp cli`.split(/\s+/);
const FILE_SYSTEM = { regex: '^(node:)?fs', message: 'Only indexing/ imports node:fs.' };
const LSP = { regex: '^vscode($|-languageserver($|/))', message: 'Only lsp/ imports LSP types.' };

function restrictImports(files, patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

function restrictLayer(layer, index) {
  const forbiddenLayers = layer === 'cli' ? ['lsp'] : LAYERS.slice(index + 1);
  const layering = {
    regex: `\\.\\./(${forbiddenLayers.join('|')})/`,
    message: 'See the layer order in docs/architecture.md.',
  };
  return restrictImports(
    [`server/src/${layer}/**`],
    [layering, ...(layer === 'indexing' ? [] : [FILE_SYSTEM]), ...(layer === 'lsp' ? [] : [LSP])],
  );
}

const PROTOCOL_ONLY = { regex: 'server/src/(?!protocol/)', message: 'Import only server/src/protocol/.' };

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['{client,server,media,scripts}/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  LAYERS.map(restrictLayer),
  restrictImports(['client/**'], [PROTOCOL_ONLY]),
  restrictImports(
    ['media/**'],
    [PROTOCOL_ONLY, { regex: 'client/src/', message: 'Shared types belong in server/src/protocol/.' }],
  ),
);
