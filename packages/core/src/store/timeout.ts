import { WebhookError } from '../errors.js';
import { within } from '../time.js';

const timedOut = (): Error =>
  new WebhookError('store_unavailable', 'The store did not answer within `storeTimeoutMs`.');

/**
 * Waits for a write until `deadline`, on the `performance.now()` clock. Any failure is reported,
 * and thrown as `store_unavailable`. A write that lands after that is given to `undo`.
 */
export async function writeBy<T>(
  deadline: number,
  write: () => Promise<T>,
  report: (error: unknown) => void,
  undo: (result: T) => void,
): Promise<T> {
  let writing: Promise<T> | undefined;
  try {
    // Whole milliseconds, so that Node keeps these timers in a few lists.
    return await within(
      Math.max(1, Math.ceil(deadline - performance.now())),
      (writing = write()),
      timedOut,
    );
  } catch (cause) {
    if (writing)
      Promise.resolve(writing)
        .then(undo)
        .catch(() => undefined);
    report(cause);
    throw new WebhookError('store_unavailable', 'The event could not be stored. Try again.', {
      cause,
    });
  }
}
