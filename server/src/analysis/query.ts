import type { CooperativeScheduler } from '../util/scheduler.ts';
import type { Snapshot } from './snapshot.ts';

/** First argument of each query of `queries/registry.ts`. */
export interface QueryContext {
  snapshot: Snapshot;
  /** Its `yieldToEventLoop` throws once the request is cancelled. */
  scheduler: CooperativeScheduler;
}
