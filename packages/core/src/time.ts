import { setTimeout as sleep } from 'node:timers/promises';

const CHECK_MS = 5;

/** @internal Settles as `work` does, or rejects with `late()` after `ms`. `work` goes on. */
export function within<T>(ms: number, work: T | PromiseLike<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(late()), ms);
    Promise.resolve(work).then(
      (value) => {
        clearTimeout(timer);
        resolve(value);
      },
      (error: Error) => {
        clearTimeout(timer);
        reject(error);
      },
    );
  });
}

/** Waits, keeping the process alive, until `condition` holds or `timeoutMs` has passed. */
export async function waitUntil(
  condition: () => boolean,
  timeoutMs: number = Infinity,
): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (!condition() && performance.now() < deadline) await sleep(CHECK_MS);
}
