/** Display formatting shared by the command line, the language server, the extension client and the webviews. */

/** Progress of an indexing run. */
export interface Progress {
  stage: 'finding' | 'reading' | 'clustering' | 'checking';
  done: number;
  /** 0 during the `finding` stage. */
  total: number;
}

/** Formats `value` with English digit grouping: `12,345`. */
export function formatNumber(value: number): string {
  // The first toLocaleString call loads ICU data, which takes about 15 ms of a command line run.
  return Number.isSafeInteger(value) ? String(value).replace(/\B(?=(\d{3})+$)/g, ',') : value.toLocaleString('en');
}

/** Formats `count` with the matching noun: `1 file`, `1,200 files`. */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** Formats `distance` with two decimals. A positive distance is never rounded to `0.00`. */
export function formatDistance(distance: number): string {
  return (distance > 0 ? Math.max(distance, 0.01) : 0).toFixed(2);
}

/** Formats `part / total` as an integer percentage. Returns `0%` only for 0, and `100%` only if `part` reaches `total`. */
export function formatPercentage(part: number, total = 1): string {
  if (part <= 0) return '0%';
  const percentage = Math.round((100 * part) / total);
  if (percentage === 0) return '<1%';
  return `${part < total ? Math.min(percentage, 99) : percentage}%`;
}

/** Formats `progress` without a trailing ellipsis: `Reading 200 of 1,200 files`. */
export function formatProgress({ stage, done, total }: Progress): string {
  if (stage === 'finding') return `Finding XML files${done > 0 ? `: ${formatNumber(done)}` : ''}`;
  if (stage === 'clustering') return `Clustering ${formatCount(total, 'file')}`;
  return `${stage === 'reading' ? 'Reading' : 'Checking'} ${formatNumber(done)} of ${formatCount(total, 'file')}`;
}

/** Splits a slash-separated `path`. `directory` is empty for a top-level file. */
export function splitPath(path: string): { directory: string; fileName: string } {
  const slashIndex = path.lastIndexOf('/');
  return { directory: path.slice(0, Math.max(slashIndex, 0)), fileName: path.slice(slashIndex + 1) };
}

/** Truncates `text` to `maxLength` UTF-16 code units, including the ellipsis, without splitting a surrogate pair. */
export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Joins the non-empty `parts` with a middle dot. */
export function joinLabelParts(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** Escapes `$(name)`, which VS Code renders as an icon in labels. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

/**
 * Returns a short directory label for each of `paths`: the last directory name, preceded by those that distinguish
 * the file from others with the same name and label.
 */
export function abbreviateDirectories(paths: string[]): string[] {
  const files = paths.map(splitPath).map(({ directory, fileName }) => ({ fileName, segments: directory.split('/') }));
  const filesByName = Map.groupBy(files, ({ fileName }) => fileName);
  return files.map((file) => {
    const { segments } = file;
    const lastIndex = segments.length - 1;
    const differingIndexes = filesByName
      .get(file.fileName)!
      .filter((other) => other !== file && other.segments.at(-1) === segments[lastIndex])
      .map((other) => segments.findIndex((segment, index) => segment !== other.segments[index]));
    const shownIndexes = new Set([...differingIndexes, lastIndex]);
    return segments
      .map((segment, index) => (shownIndexes.has(index) ? segment : '…'))
      .filter((segment, index, all) => segment !== '…' || (index > 0 && all[index - 1] !== '…'))
      .join('/');
  });
}
