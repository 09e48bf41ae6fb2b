import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, timeoutMs = 15_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Still false after ${timeoutMs} ms: ${check}`);
    await sleep(10);
  }
}

/** A promise that the test resolves when it chooses. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}
