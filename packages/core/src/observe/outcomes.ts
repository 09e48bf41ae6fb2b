import type { RejectionCode, WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';

export interface EventOutcome {
  event: WebhookEvent;
}

export interface AttemptOutcome extends EventOutcome {
  /** Always 1 in route mode, where the sender does the counting. */
  attempt: number;
  /** Absent when the process that ran the attempt died. */
  durationMs?: number;
}

export interface FailureOutcome extends AttemptOutcome {
  error: unknown;
}

export type AlertKind = 'rejections' | 'handler_failures' | 'store_errors';

/** What `on` reports, by name. */
export interface Outcomes {
  /** Stored, or in route mode claimed. */
  accepted: EventOutcome;
  duplicate: EventOutcome;
  ignored: EventOutcome;
  /** A request was refused, with a 4xx or a 5xx. */
  rejected: { code: RejectionCode; status: number; error: WebhookError };
  done: AttemptOutcome;
  /** An attempt failed. In route mode the sender retries, so there is no `delayMs`. */
  retry: FailureOutcome & { delayMs?: number };
  dead: FailureOutcome;
  storeError: { error: unknown };
  alert: { kind: AlertKind; failures: number; windowMs: number };
}

/** Adds a listener, and returns a function that removes it. A listener's errors are only logged. */
export type On<Reported = Outcomes> = <Name extends keyof Reported>(
  name: Name,
  listener: (outcome: Reported[Name]) => unknown,
) => () => void;
