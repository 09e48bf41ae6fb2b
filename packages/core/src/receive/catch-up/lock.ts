import { sleep } from '../../base/time.js';
import type { Engine } from '../../engine/engine.js';
import { newToken } from '../../store/keys.js';
import { CATCH_UP } from '../../store/sweep-state.js';

const RETRY_MS = 100;

/**
 * Runs `work` while this process holds its name's sweep lock, a shared value that expires unless it is
 * renewed. If another holds it, this waits or gives `undefined`. The lock only saves the provider's
 * quota: two sweeps at once would still run nothing twice.
 */
export async function withSweepLock<T>(
  { store, settings }: Engine,
  { waits, signal }: { waits: boolean; signal: AbortSignal },
  work: () => Promise<T>,
): Promise<T | undefined> {
  const own = JSON.stringify(newToken());
  const swap = async (from?: string, to?: string) => {
    const change = { key: 'lock', from, to, ttlMs: settings.leaseMs };
    return (await store.values.swap(settings.scope, CATCH_UP, [change]))[0];
  };
  while (!(await swap(undefined, own))) {
    if (!waits) return undefined;
    await sleep(RETRY_MS, undefined, { signal });
  }
  // A lock that cannot be renewed or freed expires.
  const renewing = setInterval(() => void swap(own, own).catch(() => false), settings.leaseMs / 3);
  renewing.unref();
  try {
    return await work();
  } finally {
    clearInterval(renewing);
    await swap(own, undefined).catch(() => false);
  }
}
