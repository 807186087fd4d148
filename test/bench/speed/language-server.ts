/** Times the language server over LSP, on a copy of 10,000 generated files with keys and references. */
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { SERVER, spawnServer, TestClient } from '../../support/client.ts';
import { writeFiles } from '../../support/files.ts';
import { measureMilliseconds, printLatencies, sampleLatency } from './measurement.ts';
import {
  appendToRoot,
  createDocument,
  createEntity,
  createRecordList,
  DEFAULT_KIND_COUNT,
  generateSmallFiles,
  getFilePath,
  insertTypo,
  MEGABYTE,
} from './workspaces.ts';

const FILE_COUNT = 10_000;
const LONG_PATH = 'long/0.xml';
const SHORT_PATH = getFilePath(0);
const KEYSTROKE_COUNT = 200;
const SAVE_COUNT = 40;
/** Pause between saves, so that one sample does not include work that the previous save deferred. */
const SAVE_INTERVAL_MS = 200;
const KEYSTROKE_INTERVAL_MS = 150;

/** Starts a server on a copy of the workspace with three files of 2,000 lines added, and calls `measure` with its client. */
async function withServer({ kindCount = DEFAULT_KIND_COUNT, settings = {}, nodeArgs = [], extraFiles = {} }, measure) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'xrep-bench-')));
  cpSync(generateSmallFiles(FILE_COUNT, { kindCount, hasKeys: true }), root, { recursive: true });
  for (const seed of [0, 1, 2]) {
    const text = createRecordList(DEFAULT_KIND_COUNT, seed, { minLineCount: 2000 });
    writeFiles(root, { [`long/${seed}.xml`]: appendToRoot(text, createEntity(FILE_COUNT + seed, FILE_COUNT)) });
  }
  writeFiles(root, extraFiles);
  const client = new TestClient(root, spawnServer([...nodeArgs, SERVER, '--stdio']));
  try {
    const startupMs = await measureMilliseconds(() => client.initialize({ settings: { xrep: settings } }));
    console.log(`  first snapshot (${kindCount} kinds, ${JSON.stringify(settings)}): ${startupMs.toFixed(0)} ms`);
    await measure(client);
    assert.deepEqual(client.errorLogs, []);
  } finally {
    await client.server.stop();
    rmSync(root, { recursive: true });
  }
}

function readText(client, path) {
  return readFileSync(join(client.root, path), 'utf8');
}

/** Returns the position after the first `marker` that follows `startOffset` in `text`. */
function findPosition(text, marker, startOffset = 0) {
  const lines = text.slice(0, text.indexOf(marker, startOffset) + marker.length).split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
}

/** The edits of `createChange` alternately append a letter to the attribute name at `namePosition` and delete it. */
function createKeystrokes(text) {
  const { line, character } = findPosition(text, '="', text.length / 2);
  const start = { line, character: character - 2 };
  let isInserted = false;
  const createChange = () => {
    isInserted = !isInserted;
    return {
      range: { start, end: { line, character: start.character + (isInserted ? 0 : 1) } },
      text: isInserted ? 'q' : '',
    };
  };
  return { createChange, namePosition: { line, character: start.character - 1 } };
}

/** Opens the long file. `sampleFeatures` prints the latency of each feature after an edit to it. */
async function prepareTyping(client) {
  const text = readText(client, LONG_PATH);
  await client.openDocument(LONG_PATH);
  const { createChange, namePosition } = createKeystrokes(text);
  const typeCharacter = () => client.editDocument(LONG_PATH, createChange());
  const sampleRequest = (label, method, { line, character }) =>
    sampleLatency(`edit, then ${label}`, KEYSTROKE_COUNT, async () => {
      const [, result] = await Promise.all([typeCharacter(), client.requestAt(method, LONG_PATH, line, character)]);
      assert.ok(result && (result.items ?? result).length !== 0, `The response to ${label} is empty.`);
    });
  const sampleFeatures = async () => {
    await sampleLatency('edit to diagnostics', KEYSTROKE_COUNT, typeCharacter);
    await sampleRequest('hover', 'hover', namePosition);
    await sampleRequest('name completion', 'completion', findPosition(text, '    <l', text.lastIndexOf('<entity')));
    await sampleRequest('value completion', 'completion', findPosition(text, ' category="'));
    await sampleRequest('reference completion', 'completion', findPosition(text, ' target="'));
    await sampleRequest('Go to Definition', 'definition', findPosition(text, ' target="'));
  };
  return { typeCharacter, sampleFeatures };
}

/**
 * Saves a closed file that has a typo, and returns the time until its diagnostics arrive and the time until the complete
 * snapshot. Each save changes the file's references and moves the finding; with `changesStructure`, also the elements.
 */
async function saveFile(client, kindCount, saveIndex, changesStructure) {
  const index = 2 * kindCount;
  const path = getFilePath(index);
  const text = '\n'.repeat(saveIndex % 2) + insertTypo(createDocument(0, changesStructure ? 1e6 + saveIndex : 1e6));
  const previousDiagnostics = client.diagnostics.get(path);
  const { revision } = client;
  const startTime = performance.now();
  writeFiles(client.root, { [path]: appendToRoot(text, createEntity(index, FILE_COUNT - 1 - saveIndex * 7)) });
  await client.notifyChanged(path);
  await client.waitUntil(() => client.diagnostics.get(path) !== previousDiagnostics || client.revision > revision);
  assert.notEqual(client.diagnostics.get(path), previousDiagnostics, `Saving ${path} published no diagnostics.`);
  const findingsMs = performance.now() - startTime;
  await client.waitUntil(() => client.revision > revision);
  return { findingsMs, snapshotMs: performance.now() - startTime };
}

export function measureTyping(settings = {}) {
  return withServer({ settings }, async (client) => (await prepareTyping(client)).sampleFeatures());
}

export async function measureSaving(kindCounts = [DEFAULT_KIND_COUNT, 1], settings = {}) {
  for (const kindCount of kindCounts) {
    await withServer({ kindCount, settings }, async (client) => {
      await client.openDocument(getFilePath(kindCount));
      for (const changesStructure of [true, false]) {
        const samples = [];
        for (let saveIndex = 0; saveIndex < SAVE_COUNT; saveIndex++) {
          await setTimeout(SAVE_INTERVAL_MS);
          samples.push(await saveFile(client, kindCount, saveIndex, changesStructure));
        }
        const label = `saved ${changesStructure ? 'structure' : 'values'}`;
        printLatencies(
          `${label} to findings`,
          samples.map(({ findingsMs }) => findingsMs),
        );
        printLatencies(
          `${label} to the complete snapshot`,
          samples.map(({ snapshotMs }) => snapshotMs),
        );
      }
    });
  }
}

export function measureViews() {
  return withServer({}, async (client) => {
    await sampleLatency('overview', 10, () => client.sendRequest('xrep/overview'));
    const kindIds = (await client.sendRequest('xrep/overview')).kinds.map(({ id }) => id);
    await sampleLatency('variants of all kinds', 10, () => client.sendRequest('xrep/variants', { kindIds }));
    await client.openDocument(SHORT_PATH);
    const uri = client.toUri(SHORT_PATH);
    const clusterId = (await client.getPlacement(SHORT_PATH)).cluster.id;
    await sampleLatency('representative with overlay', 10, () =>
      client.sendRequest('xrep/representative', { clusterId, overlay: { uri } }),
    );
    await sampleLatency('a page of members', 10, () => client.listFiles({ of: 'cluster', id: clusterId }, 200));
    await sampleLatency('similar files', 10, () => client.listFiles({ of: 'similar', uri }, 50));
    const [path] = client.getFilesWithDiagnostics();
    const { line, character } = (await client.openDocument(path))[0].range.start;
    await sampleLatency('quick fixes', 10, () => client.requestAt('codeAction', path, line, character));
  });
}

/** Types in a file of 40 MB as VS Code does, with a code action request after each edit, and hovers in a small file. */
export function measureLargeDocument() {
  const text = createRecordList(DEFAULT_KIND_COUNT + 1, 0, { minLength: 40 * MEGABYTE });
  const options = { nodeArgs: ['--max-old-space-size=2048'], extraFiles: { 'large.xml': text } };
  return withServer(options, async (client) => {
    await client.openDocument(SHORT_PATH);
    const openMs = await measureMilliseconds(() => client.openDocument('large.xml'));
    console.log(`  opening the 40 MB file to diagnostics: ${openMs.toFixed(0)} ms`);
    const { createChange, namePosition } = createKeystrokes(text);
    const hoverLatencies = [];
    const diagnosticLatencies = [];
    const sampleHover = async () => {
      hoverLatencies.push(await measureMilliseconds(() => client.requestAt('hover', SHORT_PATH, 0, 2)));
      await setTimeout(KEYSTROKE_INTERVAL_MS);
    };
    for (let wordIndex = 0; wordIndex < 5; wordIndex++) {
      let [version, editTime, cancellation] = [0, 0, undefined];
      for (let letterIndex = 0; letterIndex < 9; letterIndex++) {
        cancellation?.cancel();
        cancellation = new CancellationTokenSource();
        [version, editTime] = [await client.sendChange('large.xml', createChange()), performance.now()];
        const { line, character } = namePosition;
        client.requestAt('codeAction', 'large.xml', line, character, { token: cancellation.token }).catch(() => {});
        await sampleHover();
      }
      while (client.diagnostics.get('large.xml').version !== version) await sampleHover();
      diagnosticLatencies.push(performance.now() - editTime);
    }
    printLatencies('hover in a small file', hoverLatencies);
    printLatencies('last keystroke in the 40 MB file to diagnostics', diagnosticLatencies);
    if (process.platform === 'linux') console.log(`  peak memory: ${readMemory(client, 'VmHWM')} MB`);
  });
}

/** Returns a field of the server's `/proc` status, in megabytes. */
function readMemory(client, field) {
  const status = readFileSync(`/proc/${client.server.pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024);
}

function readCpuMilliseconds(client) {
  const [, userTicks, systemTicks] = /\) (?:\S+ ){11}(\d+) (\d+)/.exec(
    readFileSync(`/proc/${client.server.pid}/stat`, 'utf8'),
  );
  return (Number(userTicks) + Number(systemTicks)) * 10;
}

export function measureSustainedLoad() {
  return withServer({}, async (client) => {
    const { typeCharacter, sampleFeatures } = await prepareTyping(client);
    console.log('  while another file is saved without pause:');
    let isSaving = true;
    const saving = (async () => {
      for (let saveIndex = 0; isSaving; saveIndex++)
        await saveFile(client, DEFAULT_KIND_COUNT, saveIndex % SAVE_COUNT, true);
    })();
    await sampleFeatures();
    isSaving = false;
    await saving;

    const paths = Array.from({ length: 2000 }, (_, offset) => {
      const index = 1000 + offset;
      const text = appendToRoot(createDocument(index % DEFAULT_KIND_COUNT, -index), createEntity(index, FILE_COUNT));
      writeFiles(client.root, { [getFilePath(index)]: text });
      return getFilePath(index);
    });
    const { revision } = client;
    const burstMs = await measureMilliseconds(() =>
      client.waitForModelUpdate(() => Promise.all(paths.map((path) => client.notifyChanged(path)))),
    );
    await setTimeout(2000);
    console.log(`  2,000 files changed: ${burstMs.toFixed(0)} ms, snapshots: ${client.revision - revision}`);

    if (process.platform !== 'linux') return console.log('  memory and idle time are measured on Linux only');
    const memorySamples = [];
    for (let editCount = 1; editCount <= 10_000; editCount++) {
      await typeCharacter();
      if (editCount % 2000 === 0) memorySamples.push(readMemory(client, 'VmRSS'));
    }
    console.log(`  memory after each 2,000 of 10,000 edits: ${memorySamples.join(', ')} MB`);
    // V8 compacts its heap for some time after the last activity.
    await setTimeout(30_000);
    const startCpuMs = readCpuMilliseconds(client);
    await setTimeout(10_000);
    console.log(`  CPU time in 10 idle seconds: ${readCpuMilliseconds(client) - startCpuMs} ms`);
  });
}
