import { expect, onTestFinished } from 'vitest';
import { TestClient } from './client.ts';

/** Returns an initialized client. When the test ends, it stops the server and fails if the server logged an error. */
export function startClient(root, options = {}, server = undefined) {
  const client = new TestClient(root, server);
  onTestFinished(async () => {
    await client.server.stop();
    expect(client.errorLogs).toEqual([]);
  });
  return client.initialize(options);
}

/** Formats the JSON output of `xrep check` as `TestClient.listProblems` does. */
export function formatProblems({ findings }) {
  return findings.map(({ path, line, column, rule, message }) => `${path}:${line}:${column} ${rule} ${message}`).sort();
}
