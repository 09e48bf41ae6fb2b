import type { Reporter } from '../observe/reporter.js';
import type { EngineSettings } from '../options/engine-settings.js';
import type { Store } from '../store/contract.js';
import { repeat } from './repeat.js';

const PRUNE_STEP = 1000;
const BETWEEN_STEPS_MS = 20;
const MAX_BETWEEN_ROUNDS_MS = 60_000;

/** Checks the server's settings once, then prunes in small steps. Returns a function to stop. */
export function startUpkeep(
  store: Store,
  settings: EngineSettings,
  reporter: Reporter,
): () => void {
  let checked = false;
  return repeat(async () => {
    try {
      if (!checked) for (const warning of await store.warnings()) reporter.warnOnce(warning);
      checked = true;
      if ((await store.prune(settings.scope, PRUNE_STEP)) >= PRUNE_STEP) return BETWEEN_STEPS_MS;
    } catch (error) {
      reporter.storeError(error);
    }
    return Math.min(Math.max(settings.retentionMs, settings.pollMs), MAX_BETWEEN_ROUNDS_MS);
  });
}
