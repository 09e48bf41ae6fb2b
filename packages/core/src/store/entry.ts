import type { WebhookEvent } from '../base/event.js';
import type { Entry } from './backend/index.js';
import { encodeContent, encodeHeader, type Provenance, type Retention } from './codec.js';
import { digest, keyOf, labelOf, newToken, queueName } from './keys.js';

/** @internal An event on its way into the store. */
export interface Submission extends Retention, Provenance {
  event: WebhookEvent;
  bodyIsPayload: boolean;
  action?: string;
  tags?: string[];
  orderKey?: string;
  /** Takes the place of `orderKey`. */
  latest?: { key: string; version?: number };
  /** See `Entry.replaces`. */
  replaces?: number;
}

/** @internal The event as a store takes it, with no lease. `trace` is the span that stores it. */
export function entryOf(name: string, submission: Submission, trace?: string): Entry {
  const { event, bodyIsPayload, tags = [], orderKey, latest, replaces } = submission;
  const { id, type, tenant, receivedAt } = event;
  // Not `{ ...submission, id }`: V8 is slow to add keys after a spread, which cost 14% of receiving.
  const summary = Object.assign({ id, type, tenant, receivedAt }, submission);
  const order = latest ? `#${digest(['latest', tenant, latest.key])}` : labelOf(orderKey);
  return Object.assign(encodeHeader(keyOf(name, tenant, id), summary), {
    token: newToken(),
    tags: tags.map(labelOf),
    content: encodeContent(event, { bodyIsPayload, ordered: order !== '', trace }),
    queue: queueName(summary),
    order,
    version: latest && (latest.version ?? ('arrival' as const)),
    replaces,
    leaseMs: 0,
  });
}
