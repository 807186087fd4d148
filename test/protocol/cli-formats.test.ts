import { join } from 'node:path';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { runCheck, runCli } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { BASE, BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

const PROJECT = {
  ...createIdenticalFiles(300, BOOK, 'data'),
  'data/a, 100% #1.xml': `\r\n${TYPO}`,
  'data/b.xml': TYPO,
  'data/empty.xml': '',
  'data/unclosed.xml': '<book>',
};

test('text groups identical findings, and ends with a count for each rule', () => {
  const { stdout, status } = runCli(['check', 'data'], { cwd: createTempDirectory(PROJECT) });
  expect(stdout.replaceAll('\\', '/').split('\n')).toEqual([
    expect.stringMatching(/^data\/a, 100% #1\.xml:2:8: warning: .*<titel>.*<title>.* \[misspelt-element\]$/),
    '    also: data/b.xml:1:8',
    expect.stringMatching(/^ {4}the usual way: data\/\d+\.xml:1:8$/),
    expect.stringMatching(/^data\/unclosed\.xml:1:\d+: warning: .* \[syntax-error\]$/),
    'data/empty.xml: skipped: empty',
    '',
    '3 findings in 3 of 304 files; 2 skipped.',
    '  2  misspelt-element',
    '  1  syntax-error',
    '',
  ]);
  expect(status).toBe(1);
});

test.skipIf(process.platform === 'win32')('control characters in a file name are escaped (not on Windows)', () => {
  const cwd = createTempDirectory({ ...BASE, '\x1b[2J\n::error::.xml': TYPO });
  expect(runCli(['check'], { cwd }).stdout).toMatch(/^\\u001b\[2J\\u000a::error::\.xml:1:8: /);
  expect(runCli(['check', '--format', 'github'], { cwd }).stdout).toMatch(
    /^::warning file=\\u001b\[2J%0A%3A%3Aerror%3A%3A\.xml,/,
  );
});

test('github prints one workflow command for each finding, with paths from the working directory', () => {
  const { stdout, status } = runCli(['check', 'data', '--format', 'github', '--rules', 'syntax-error=information'], {
    cwd: createTempDirectory(PROJECT),
  });
  expect(stdout.split('\n').filter((line) => line.startsWith('::'))).toEqual([
    expect.stringMatching(
      /^::warning file=data\/a%2C 100%25 #1\.xml,line=2,endLine=2,col=8,endColumn=13,title=XRep misspelt-element::.*<titel>.*%0AThe usual way: data\/\d+\.xml:1$/,
    ),
    expect.stringMatching(/^::warning file=data\/b\.xml,line=1,/),
    expect.stringMatching(/^::notice file=data\/unclosed\.xml,line=1,/),
  ]);
  expect(status).toBe(1);
});

test('SARIF is valid, and has rule help, fingerprints, a link to the example and the skipped files', () => {
  const cwd = createTempDirectory(PROJECT);
  const log = JSON.parse(runCli(['check', 'data', '--format', 'sarif'], { cwd }).stdout);
  // One of the schema's patterns is not a valid Unicode-mode regular expression.
  const validateLog = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
  validateLog(log);
  expect(validateLog.errors).toBeNull();
  expect(validateLog({ ...log, runs: [{}] })).toBe(false);

  const [{ tool, results, invocations }] = log.runs;
  const message = { text: expect.stringMatching(/\w/) };
  expect(tool.driver.rules.map(({ id }) => id)).toContain('misspelt-element');
  for (const rule of tool.driver.rules)
    expect(rule).toMatchObject({ shortDescription: message, fullDescription: message, help: message });
  const physicalLocation = {
    artifactLocation: { uri: 'data/a%2C%20100%25%20%231.xml' },
    region: { startLine: 2, startColumn: 8, endColumn: 13 },
  };
  expect(results[0]).toMatchObject({
    ruleId: 'misspelt-element',
    level: 'warning',
    message: { text: expect.stringContaining('[The usual way](1)') },
    locations: [{ physicalLocation }],
    relatedLocations: [{ id: 1 }],
    partialFingerprints: { 'xrep/v1': runCheck(join(cwd, 'data')).findings[0].fingerprint },
  });
  expect(invocations[0].toolExecutionNotifications[0]).toMatchObject({ message: { text: 'Skipped: empty' } });
});

test('a fingerprint is unique, and independent of line numbers, counts and arguments', () => {
  const root = createTempDirectory({ ...createIdenticalFiles(300, `<shelf>${BOOK}${BOOK}</shelf>`), '.xrep.json': '' });
  const listFingerprints = (directory: string) => runCheck(directory).findings.map(({ fingerprint }) => fingerprint);
  writeFiles(root, { 'new/a.xml': `<shelf>${TYPO}${TYPO}</shelf>`, 'new/b.xml': `<shelf>${TYPO}${BOOK}</shelf>` });
  const fingerprints = listFingerprints(root);
  expect(new Set(fingerprints).size).toBe(3);
  writeFiles(root, { 'new/a.xml': `<shelf>\n${BOOK}\n${TYPO}\n${TYPO}</shelf>` });
  expect(listFingerprints(join(root, 'new'))).toEqual(fingerprints);
});
