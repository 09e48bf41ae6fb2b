import { setTimeout as sleep } from 'node:timers/promises';

/** How long a store waits for a lock, a connection or an answer before it gives up. */
export const PATIENCE_MS = 10_000;

/** Repeats `attempt`, after a short random pause, while it fails in a way that left no trace. */
export async function retrying<Result>(
  isTransient: (error: unknown) => boolean,
  attempt: () => Result | Promise<Result>,
): Promise<Result> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, 32)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isTransient(error) || performance.now() > deadline) throw error;
    }
    await sleep(Math.random() * pauseMs);
  }
}

/** A driver's error code, or `''`. */
export function codeOf(error: unknown): string {
  return String((error as { code?: string | number } | undefined)?.code ?? '');
}
