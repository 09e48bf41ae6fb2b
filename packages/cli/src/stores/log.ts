import type { EventLog, Store } from '@tmailr-webhook/core';
import { createEventLog, tagOf } from '@tmailr-webhook/core/internal';

/**
 * A record does not say whether a sender or a receiver wrote it, so a replay always goes to its
 * tenant's lane. A sender needs that for its limit on each endpoint. A receiver polls every lane
 * and has one limit across them all, so to it the lane makes no difference.
 */
export function logOf(store: Store, name: string): EventLog {
  return createEventLog({ name, scope: tagOf(name) }, () => store, {
    laneOf: ({ tenant }) => tagOf(tenant),
    wake: () => undefined,
  });
}
