import { formatProgress, type Progress } from '../protocol/format.ts';

/** A run that ends within this time shows no bar. */
const DELAY_MS = 400;

export interface ProgressBar {
  update(progress: Progress): void;
  /** Removes the bar from the terminal. */
  stop(): void;
}

/** Returns undefined if standard error is not a terminal. */
export async function createProgressBar(): Promise<ProgressBar | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = await import('cli-progress');
  const bar = new SingleBar(
    { format: '{bar} {label}', barsize: 24, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  return {
    update(progress) {
      if (performance.now() < DELAY_MS) return;
      const percentage = progress.total > 0 ? (100 * progress.done) / progress.total : 0;
      const payload = { label: formatProgress(progress) };
      if (bar.isActive) bar.update(percentage, payload);
      else bar.start(100, percentage, payload);
    },
    stop: () => bar.stop(),
  };
}
