// A fresh copy of an ignored event takes that event's place. In route mode it does so with a claim, which
// has no content and is deleted if the route fails or its process dies. But the ignored event has had its
// 2xx, and must not be lost with the claim.
//
// So such a claim is preceded by a write-ahead copy of the event, its spare, in a scope that no log shows.
// Completing the claim deletes the spare, and releasing it puts the event back as ignored. After a crash,
// `restoreSpares` does the same. A spare is an ignored record whose only tag is the scope that it came
// from, and that is part of the stored format.
import type { Entry, Inserted, Label } from './backend/index.js';
import { readableSummary } from './codec.js';
import type { Claim, IdempotencyStore, Store } from './contract.js';
import { digest, keyOf, labelOf, newToken } from './keys.js';
import { erasedAmong } from './sweep-state.js';
import { storeTime } from './values.js';

/** No receiver or sender can have this scope, so no log shows it. The health check writes here too. */
export const HIDDEN: Label = '';
const STEP = 200;

interface Settings {
  name: string;
  scope: Label;
  retentionMs: number;
  leaseMs?: number;
}

/** The entry that stores an event as ignored. It takes no other record's place. */
export function ignoredEntry(entry: Entry, retentionMs: number): Entry {
  return {
    ...entry,
    replaces: undefined,
    finished: { state: 'ignored', history: '', retentionMs },
  };
}

/** Each claim has its own, so that no delivery deletes a spare on which another relies. */
const spareKeyOf = ({ key, token }: Claim): string => digest([key, token]);

export async function deleteHidden({ records }: Store, key: string): Promise<void> {
  const [row] = await records.find(HIDDEN, [key], false);
  if (!row) return;
  const { seq, state } = row;
  await records.change(HIDDEN, [{ key, seq, state, to: 'discarded', retentionMs: 1 }]);
}

async function isErased({ values }: Store, scope: Label, key: string): Promise<boolean> {
  return (await erasedAmong(values, scope, [key])).has(key);
}

/** It keeps the retention that its receiver gave it, whichever process puts it back. */
function putBack(store: Store, { scope, retentionMs }: Settings, entry: Entry): Promise<Inserted> {
  const own = readableSummary(entry).retentionMs;
  return store.queue.insert(scope, ignoredEntry(entry, own ?? retentionMs));
}

/** The store's four methods, which also keep a spare for each claim whose entry `replaces` a record. */
export function withSpares(store: Store, settings: Settings): IdempotencyStore {
  const replacing = ({ entry }: Claim) => (entry?.replaces === undefined ? undefined : entry);
  return {
    async claim(claim, leaseMs) {
      const entry = replacing(claim);
      if (!entry) return store.claim(claim, leaseMs);
      const spare = { ...entry, key: spareKeyOf(claim), tags: [settings.scope] };
      store.servesRoutes?.(HIDDEN);
      await store.queue.insert(HIDDEN, ignoredEntry(spare, settings.retentionMs));
      const result = await store.claim(claim, leaseMs);
      if (result !== 'claimed') await deleteHidden(store, spare.key);
      return result;
    },
    renew: (claim, leaseMs) => store.renew(claim, leaseMs),
    async complete(claim, retentionMs) {
      const isDone = await store.complete(claim, retentionMs);
      if (isDone && replacing(claim)) await deleteHidden(store, spareKeyOf(claim));
      return isDone;
    },
    async release(claim) {
      const isFreed = await store.release(claim);
      const entry = replacing(claim);
      if (!entry) return isFreed;
      // If another process ended this claim, the event may have been put back and erased since.
      const isGone = !isFreed && (await isErased(store, settings.scope, entry.key));
      const inserted = isGone ? 'duplicate' : await putBack(store, settings, entry);
      // While another claim has the key, the spare stays, since that claim may fail too.
      if (inserted === 'stored' || inserted === 'duplicate')
        await deleteHidden(store, spareKeyOf(claim));
      return isFreed;
    },
  };
}

/**
 * Puts back the events whose spares a crash has left behind, and deletes the spares of erased events. With
 * no `leaseMs`, a spare whose event is in its place is left alone.
 */
export async function restoreSpares(store: Store, settings: Settings): Promise<void> {
  const { name, scope, leaseMs = Infinity } = settings;
  if ((await store.records.count(HIDDEN)).ignored === 0) return;
  // Nothing else would delete those of a name that is no longer used.
  await store.prune(HIDDEN, STEP);
  const { rows } = await store.records.list(HIDDEN, { tag: scope, oldestFirst: true, limit: STEP });
  const writtenBy = (await storeTime(store.values, scope)) - leaseMs;
  for (const row of rows) {
    const [spare] = await store.records.find(HIDDEN, [row.key], true);
    // It has gone meanwhile, or is for a process that has its `encryptionKey`.
    if (!spare || (spare.size > 0 && !spare.content)) continue;
    const { id, tenant, tags = [] } = readableSummary(spare);
    const key = keyOf(name, tenant, id);
    if (await isErased(store, scope, key)) {
      await deleteHidden(store, spare.key);
      continue;
    }
    const { type, receivedAt, summary, content } = spare;
    const header = { key, type, tenant: spare.tenant, receivedAt, summary };
    const rest = { token: newToken(), tags: tags.map(labelOf), queue: '', order: '', leaseMs: 0 };
    const inserted = await putBack(store, settings, { ...header, ...rest, content });
    // The claim of a younger spare may still be on its way to the store, to replace that duplicate.
    const isSpent = inserted === 'duplicate' && (spare.finishedAt ?? 0) <= writtenBy;
    if (inserted === 'stored' || isSpent) await deleteHidden(store, spare.key);
  }
}
