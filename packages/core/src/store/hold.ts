import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import type { Settlement, Tag } from './backend.js';

/** @internal The lease behind a running event, through which a SQL transaction marks it done. */
export interface Hold {
  scope: Tag;
  /** What to write in the user's transaction. It must apply to a record that is still running. */
  completion(): Settlement;
  /** The store sets this once that has committed. */
  committed: boolean;
}

const HOLD = Symbol.for('tmailr-webhook.hold');

/** @internal */
export function attachHold(event: WebhookEvent, hold: Hold): void {
  Object.defineProperty(event, HOLD, { value: hold });
}

/** @internal */
export function holdOf(event: WebhookEvent): Hold {
  const hold = (event as { [HOLD]?: Hold } | undefined)?.[HOLD];
  if (hold) return hold;
  throw new WebhookError(
    'lease_lost',
    'This event holds no lease. Pass the very object that your route or handler was given, not a copy.',
  );
}
