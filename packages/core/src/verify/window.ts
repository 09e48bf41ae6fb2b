import { isRecord } from '../base/checks.js';
import { invalidOptions, WebhookError } from '../base/errors.js';
import type { Scheme, SchemeClock, SigningTime } from './schemes/scheme.js';

const DEFAULT_TOLERANCE_SECONDS = 300;
const LAST_DATE = 8.64e15;
const DAY_MS = 86_400_000;

export function resolveTolerance(value: unknown): number {
  if (value === undefined) return DEFAULT_TOLERANCE_SECONDS;
  if (typeof value === 'number' && Number.isFinite(value) && value >= 0) return value;
  throw invalidOptions('toleranceSeconds must be a finite number, 0 or more. The default is 300.');
}

/** For how long one signed request passes, and so for how long a captured one could be sent again. */
export function signatureWindowMs(verifier: { scheme: Scheme; toleranceSeconds: number }): number {
  return Math.ceil((2 * verifier.toleranceSeconds + (verifier.scheme.graceSeconds ?? 0)) * 1000);
}

function checkedTime(value: unknown): number {
  if (typeof value === 'number' && value >= 0 && value <= LAST_DATE) return value;
  throw invalidOptions('now must be Unix milliseconds, or a function that returns them.');
}

// Looked up at each call, so that a test's fake timers apply.
const systemClock = () => Date.now();

/** For a scheme's `verify` that is called with no clock, as by a scheme that wraps it. */
export const defaultClock = (): SchemeClock => ({
  now: systemClock(),
  toleranceSeconds: DEFAULT_TOLERANCE_SECONDS,
});

/** The clock that is returned throws rather than give a time that is not one. */
export function resolveClock(now: unknown): () => number {
  if (now === undefined) return systemClock;
  if (typeof now === 'function') return () => checkedTime((now as () => unknown)());
  const fixed = checkedTime(now);
  return () => fixed;
}

/** Returns when the request was signed, or throws if that is outside the window. */
export function checkWindow(
  time: SigningTime,
  now: number,
  toleranceSeconds: number,
  graceSeconds = 0,
): Date {
  // A user's scheme that answers with a boolean or a promise has not refused, and must not pass.
  if (!isRecord(time) || !('seconds' in time || 'milliseconds' in time)) {
    throw invalidOptions(
      "A scheme's verify must throw to refuse, and return { seconds }, { milliseconds } or undefined.",
    );
  }
  const precise = 'milliseconds' in time;
  const signedAt = precise ? time.milliseconds : time.seconds * 1000;
  const age = precise ? (now - signedAt) / 1000 : Math.floor(now / 1000) - time.seconds;
  const oldest = toleranceSeconds + graceSeconds;
  if (!precise && time.expires !== undefined && now / 1000 > time.expires) {
    const hint = 'The request was delayed or replayed, or one of the two clocks is off.';
    throw new WebhookError('timestamp_too_old', 'The signature has expired.', { hint });
  }
  // Written as the passing case, so that NaN fails.
  if (age >= -toleranceSeconds && age <= oldest) return new Date(signedAt);

  if (age < 0) {
    const hint =
      Math.abs(signedAt / 1000 - now) < DAY_MS
        ? 'The timestamp is in milliseconds, but this scheme signs Unix seconds.'
        : `The timestamp is ${-age} seconds ahead of this clock, and ${toleranceSeconds} are allowed. One of the two clocks is off.`;
    throw new WebhookError('timestamp_too_new', 'The timestamp is in the future.', { hint });
  }
  const hint =
    Math.abs(signedAt * 1000 - now) < DAY_MS
      ? 'The timestamp is in seconds, but this scheme signs Unix milliseconds.'
      : `The timestamp is ${age} seconds behind this clock, and ${oldest} are allowed. The request was delayed or replayed, or one of the two clocks is off.`;
  throw new WebhookError('timestamp_too_old', 'The timestamp is too old.', { hint });
}
