import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI_PATH, runCli } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { runGit } from '../support/git.ts';
import { BOOK, createIdenticalFiles, createTempDirectory, TYPO } from '../support/temp-directory.ts';

test('the pre-commit hook of docs/command-line.md rejects only commits with a new finding', () => {
  const [, hookCommands] = /```sh\n#!\/bin\/sh\n(.*?)```/s.exec(readFileSync('docs/command-line.md', 'utf8'))!;
  const binDirectory = createTempDirectory({ xrep: `#!/bin/sh\nexec "${process.execPath}" "${CLI_PATH}" "$@"\n` });
  const root = createTempDirectory({ ...createIdenticalFiles(100, BOOK), 'old.xml': BOOK.replace('author', 'auhtor') });
  const commitFiles = (files = {}) => {
    writeFiles(root, files);
    runGit(root, 'add', '--all');
    runGit(root, 'commit', '--allow-empty', '--message', 'Change');
  };
  runGit(root, 'init');
  commitFiles();
  writeFiles(root, {
    '.git/hooks/pre-commit': `#!/bin/sh\nPATH="$(cd "${binDirectory}" && pwd):$PATH"\n${hookCommands}`,
  });
  for (const file of [join(binDirectory, 'xrep'), join(root, '.git/hooks/pre-commit')]) chmodSync(file, 0o755);

  commitFiles();
  runGit(root, 'rm', 'books/0.xml');
  commitFiles({ 'README.md': 'Books', '-new book.xml': BOOK });
  expect(() => commitFiles({ 'new/größe 1.xml': TYPO })).toThrow('größe 1.xml:1:8: warning: <titel>');
  expect(runCli(['check', '--fix', 'new'], { cwd: root }).status).toBe(0);
  commitFiles();
  expect(runGit(root, 'show', 'HEAD:new/größe 1.xml')).toBe(BOOK);
});
