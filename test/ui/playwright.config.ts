import { defineConfig } from '@playwright/test';

export default defineConfig({
  globalSetup: './package-extension.ts',
  outputDir: '../../out/ui',
  workers: 1,
  reporter: 'list',
  forbidOnly: true,
  // code-server occasionally takes 50 s to start a webview, before the extension's page is loaded.
  timeout: 180_000,
  expect: { timeout: 75_000 },
});
