import { existsSync, readFileSync } from 'node:fs';

/** Reads a tab-separated file with a header row. A file that does not exist has no rows. */
export function readTable(file: string): Record<string, string>[] {
  if (!existsSync(file)) return [];
  const [header, ...rows] = readFileSync(file, 'utf8')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((column, index) => [column, row[index] ?? ''])));
}
