import { Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';

/** Bounds how long a request waits on the store. */
export class TimedWrites {
  readonly #deadlines = new Deadlines();
  readonly #storeError: (error: unknown) => void;

  constructor(storeError: (error: unknown) => void) {
    this.#storeError = storeError;
  }

  /**
   * Waits for a write until `deadline`, on the `performance.now()` clock. Any failure is reported,
   * and thrown as `store_unavailable`. A write that lands after that is given to `undo`.
   */
  run<T>(deadline: number, write: () => Promise<T>, undo: (result: T) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      let failed = false;
      const fail = (cause: unknown): void => {
        if (failed) return;
        failed = true;
        this.#deadlines.clear(timeout);
        this.#storeError(cause);
        reject(
          new WebhookError('store_unavailable', 'The event could not be stored. Try again.', {
            cause,
          }),
        );
      };
      const land = (result: T): void => {
        this.#deadlines.clear(timeout);
        if (failed) undo(result);
        else resolve(result);
      };
      const timeout = this.#deadlines.set(deadline, () => {
        fail(
          new WebhookError(
            'store_unavailable',
            'The store did not answer within `storeTimeoutMs`.',
          ),
        );
      });
      try {
        Promise.resolve(write()).then(land, fail);
      } catch (error) {
        fail(error);
      }
    });
  }
}
