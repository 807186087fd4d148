import { setImmediate } from 'node:timers/promises';
import type { Progress } from '../protocol/format.ts';

const TIME_SLICE_MS = 40;

/** Divides long synchronous work into time slices. Between slices it reports progress and checks for cancellation. */
export class CooperativeScheduler {
  private readonly onProgress: ((progress: Progress) => void) | undefined;
  private readonly signal: AbortSignal | undefined;
  private sliceEndTime = performance.now() + TIME_SLICE_MS;

  constructor(onProgress?: (progress: Progress) => void, signal?: AbortSignal) {
    this.onProgress = onProgress;
    this.signal = signal;
  }

  get shouldYield(): boolean {
    return performance.now() > this.sliceEndTime;
  }

  /** Lets pending messages be handled and starts a new time slice. Throws `signal.reason` if `signal` is aborted. */
  async yieldToEventLoop(stage: Progress['stage'], done: number, total: number): Promise<void> {
    this.onProgress?.({ stage, done, total });
    await setImmediate();
    this.signal?.throwIfAborted();
    this.sliceEndTime = performance.now() + TIME_SLICE_MS;
  }
}
