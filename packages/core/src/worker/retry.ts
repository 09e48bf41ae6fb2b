import { PermanentError, RetryLaterError, WebhookError } from '../errors.js';
import { MAX_SPAN_MS } from '../options/checks.js';
import type { RetryOptions } from '../options/types.js';

/** The wait before the next attempt, or `undefined` if the event is dead. */
export function retryDelay(
  { delaysMs, jitter }: Required<RetryOptions>,
  attempt: number,
  error: unknown,
): number | undefined {
  const scheduled = delaysMs[attempt - 1];
  if (scheduled === undefined || error instanceof PermanentError) return undefined;
  if (error instanceof WebhookError && error.code === 'schema_mismatch') return undefined;
  if (error instanceof RetryLaterError && error.delayMs >= 0) {
    return Math.ceil(Math.min(error.delayMs, MAX_SPAN_MS));
  }
  return Math.round(scheduled * (1 + jitter * (2 * Math.random() - 1)));
}

/**
 * Whether an event whose process died must be rerun apart from others like it. Any of them may be
 * the cause, and together they would use up each other's attempts. Most deaths are no event's
 * fault, so a first attempt is rerun with the rest, provided there are attempts to spare.
 */
export function isSuspect({ delaysMs }: Required<RetryOptions>, attempt: number): boolean {
  return attempt > 1 || delaysMs.length < 4;
}
