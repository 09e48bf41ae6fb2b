// Looking after the store, which every engine does whether or not it runs events.
import { sleep } from '../base/time.js';
import { restoreSpares } from '../store/spares.js';
import type { Chore } from './policy.js';
import type { Shared } from './records.js';

const PRUNE_STEP = 1000;
/** Leaves the database to the events for a moment. */
const BETWEEN_STEPS_MS = 20;
const MAX_BETWEEN_ROUNDS_MS = 60_000;
const FLUSH_MS = 3000;

/**
 * Deletes what has expired, in steps, and clears up after routes whose process died. The first time, it
 * also checks the server's settings.
 */
export function pruning({ store, settings, reporter }: Shared): Chore {
  const { scope, retentionMs, pollMs } = settings;
  let hasChecked = false;
  return async (signal, leftMs) => {
    const deadline = performance.now() + leftMs;
    try {
      if (!hasChecked) for (const warning of await store.warnings()) reporter.warnOnce(warning);
      hasChecked = true;
      while (!signal.aborted && performance.now() < deadline) {
        if ((await store.prune(scope, PRUNE_STEP, retentionMs)) < PRUNE_STEP) break;
        await sleep(BETWEEN_STEPS_MS, undefined, { ref: false });
      }
      if (!signal.aborted) await restoreSpares(store, settings);
    } catch (error) {
      reporter.storeError(error);
    }
    return Math.min(Math.max(retentionMs, pollMs), MAX_BETWEEN_ROUNDS_MS);
  };
}

/** Writes the counters. A drain does that itself, once its events have ended. */
export function flushing({ reporter }: Shared): Chore {
  return () => reporter.flush({ routine: true }).then(() => FLUSH_MS);
}
