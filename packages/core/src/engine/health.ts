// A store that answers reads may still refuse every event: its disk is full, or it is a read-only
// replica. So a health check also makes a write like an event's, under a scope that nobody uses, and
// takes it back. That is how a process that a load balancer has taken out finds that it can return.
import { randomBytes } from 'node:crypto';
import { describeError } from '../base/describe-error.js';
import { oneAtATime, within } from '../base/time.js';
import type { Entry } from '../store/backend/index.js';
import { insertPastClaims } from '../store/claims.js';
import type { Store } from '../store/contract.js';
import { digest, newToken } from '../store/keys.js';
import { deleteHidden, HIDDEN } from '../store/spares.js';
import { tooSlow } from '../store/timed-write.js';
import type { Engine } from './engine.js';

export interface Health {
  /** False when the store is down or would refuse an event, and after `close` has been called. */
  ok: boolean;
  /** Whether the store answers at all. */
  store: 'up' | 'down';
  /** How long the oldest event that could run has waited, lapsed leases included. */
  overdueMs: number;
  /** Why it is not ok. It can name your database's host, so keep it out of a public answer. */
  reason?: string;
}

const MAX_PROBE_BYTES = 1024 * 1024;

function probeEntry(key: string): Entry {
  const header = { key: digest(key), type: '', tenant: '', receivedAt: Date.now(), summary: '{}' };
  return { ...header, token: newToken(), tags: [], queue: '', order: '', leaseMs: 0 };
}

/** Takes a claim and releases it, as a request in route mode does. */
async function probeWithClaim(store: Store, leaseMs: number): Promise<void> {
  const entry = { ...probeEntry('claim'), leaseMs };
  const inserted = await insertPastClaims(store, { scope: HIDDEN, retentionMs: 1 }, entry);
  const { key, token } = entry;
  if (inserted === 'leased') await store.queue.settle(HIDDEN, { key, token, to: 'released' });
}

/** Stores an event and deletes it. A full store may have room for a claim, and none for a body. */
async function probeWithEvent(store: Store, bytes: number): Promise<void> {
  const content = { meta: '{}', body: randomBytes(Math.min(bytes, MAX_PROBE_BYTES)) };
  const entry = { ...probeEntry('event'), queue: '||', content };
  await store.queue.insert(HIDDEN, entry);
  await deleteHidden(store, entry.key);
}

export class HealthCheck {
  /** Whether this process stores events, as a worker and a receiver in route mode do not. */
  storesEvents = false;
  /** The size of the last event that the store refused, until it takes another. */
  refusedBytes?: number;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Reads only, which is all that the gauges need. */
  readonly lag = async (): Promise<Health> => {
    const { settings, scheduler } = this.#engine;
    try {
      const { now, queues, lapsedAt } = await within(
        settings.storeTimeoutMs,
        this.#engine.look(),
        tooSlow,
      );
      const oldest = queues
        .filter(({ queue }) => !scheduler.isThrottled(queue))
        .reduce((at, { dueAt }) => Math.min(at, dueAt), lapsedAt ?? now);
      return { ok: true, store: 'up', overdueMs: Math.max(0, now - oldest) };
    } catch (error) {
      return { ok: false, store: 'down', overdueMs: 0, reason: describeError(error).message };
    }
  };

  /** Never rejects, and takes `storeTimeoutMs` at most. */
  async check(): Promise<Health> {
    const deadline = performance.now() + this.#engine.settings.storeTimeoutMs;
    // One after the other, so that a pool need not open a second connection.
    const health = await this.lag();
    if (!health.ok) return health;
    return within(deadline - performance.now(), this.#probe(), tooSlow).then(
      () => health,
      (error) => ({ ...health, ok: false, reason: describeError(error).message }),
    );
  }

  readonly #probe = oneAtATime(async (): Promise<void> => {
    const { store, settings, scheduler } = this.#engine;
    // `check` says whether the store would refuse an event, and whether this process lacks its key.
    if (this.storesEvents || scheduler.hasMetEncrypted) await store.check?.();
    if (this.refusedBytes === undefined) return probeWithClaim(store, settings.storeTimeoutMs);
    await probeWithEvent(store, this.refusedBytes);
  });
}
