/** Returns the value at `fraction` of the sorted `values`, by the nearest-rank method. */
export function computePercentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
}

export async function measureMilliseconds(action: () => unknown): Promise<number> {
  const startTime = performance.now();
  await action();
  return performance.now() - startTime;
}

export function printLatencies(label: string, latencies: number[]): void {
  const formatPercentile = (fraction) => computePercentile(latencies, fraction).toFixed(1);
  console.log(
    `  ${label}: first ${latencies[0].toFixed(0)} ms, median ${formatPercentile(0.5)} ms, ` +
      `95th percentile ${formatPercentile(0.95)} ms (${latencies.length} samples)`,
  );
}

/** Runs `action` `sampleCount` times in sequence and prints its latencies. */
export async function sampleLatency(label, sampleCount, action): Promise<void> {
  const latencies = [];
  for (let index = 0; index < sampleCount; index++) {
    latencies.push(await measureMilliseconds(() => action(index)));
  }
  printLatencies(label, latencies);
}
