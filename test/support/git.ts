import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';

/** An environment in which git reads no user or system configuration, and inherits no repository from a hook. */
export const GIT_ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.org',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.org',
};

/** Returns the standard output. Throws if git fails. */
export function runGit(directory: string, ...gitArguments: string[]): string {
  const options = { cwd: directory, env: GIT_ENVIRONMENT, encoding: 'utf8', stdio: 'pipe' } as const;
  return execFileSync('git', ['-c', `core.excludesFile=${devNull}`, ...gitArguments], options);
}
