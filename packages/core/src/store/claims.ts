// Route mode's four methods, on a built-in store. A claim is a running record with no content, leased
// to one request. If its process dies the lease lapses, and the next insert or prune frees the key.
import type { Entry, Fenced, Inserted, Label, Lease } from './backend/index.js';
import { encodeHeader } from './codec.js';
import type { Claim, IdempotencyStore, Inbox } from './contract.js';

type Parts = Pick<Inbox, 'queue' | 'transactions'>;

const STEP = 500;
/** For a claim made by hand, which says nothing of retention. */
const WEEK_MS = 7 * 86_400_000;

/** A claim that this process has made. */
export interface OwnClaim {
  /** Whether its route is still running, or its outcome is on the way to the store. */
  readonly isLive: boolean;
}

const ownClaims = new WeakMap<object, Map<string, OwnClaim>>();

/**
 * This process's claims, by key. After a stall, or a step of the store's clock, a live one looks lapsed,
 * and must not be taken over. `place` is a built-in store's queue, or else the user's own store.
 */
export function ownClaimsOn(place: object): Map<string, OwnClaim> {
  const claims = ownClaims.get(place) ?? new Map<string, OwnClaim>();
  ownClaims.set(place, claims);
  return claims;
}

/** Revokes each lease, unless a user's transaction has committed it or is still open. See `Transactions`. */
export async function fence(
  { transactions }: Partial<Parts>,
  scope: Label,
  leases: Lease[],
): Promise<Fenced[]> {
  if (!transactions || leases.length === 0) return leases.map(() => 'revoked');
  return transactions.fence(
    scope,
    leases.map(({ key, token }) => ({ key, token })),
  );
}

/** Frees the claims whose process died, or makes them done if its transaction had committed. */
export async function endLapsedClaims(
  store: Parts,
  scope: Label,
  retentionMs: number,
): Promise<void> {
  const own = ownClaimsOn(store.queue);
  for (let more = true; more;) {
    const lapsed = await store.queue.lapsed(scope, 'claims', STEP);
    const claims = lapsed.filter(({ key }) => !own.get(key)?.isLive);
    const fenced = await fence(store, scope, claims);
    const ended = await Promise.all(
      claims.flatMap(({ key, token }, index) => {
        if (fenced[index] === 'open') return [];
        return store.queue.settle(
          scope,
          fenced[index] === 'committed'
            ? { key, token, to: 'done', retentionMs, keep: false }
            : { key, token, to: 'released', ifLapsed: true },
        );
      }),
    );
    more = lapsed.length === STEP && ended.length > 0;
  }
}

/** Inserts an entry, first ending a lapsed claim that has its key. */
export function insertPastClaims(
  store: Parts,
  { scope, retentionMs }: { scope: Label; retentionMs: number },
  entry: Entry,
  deadline?: number,
): Promise<Exclude<Inserted, 'lapsed'>> {
  return store.queue.insert(scope, entry, { deadline }).then((inserted) => {
    if (inserted !== 'lapsed') return inserted;
    return (
      endLapsedClaims(store, scope, retentionMs)
        .then(() => store.queue.insert(scope, entry, { deadline }))
        // Still there: its route is running here, or its transaction is open and may yet commit.
        .then((again) => (again === 'lapsed' ? 'in_progress' : again))
    );
  });
}

function claimEntry({ key, token, event, entry }: Claim, leaseMs: number): Entry {
  const { id, type, tenant, receivedAt } = event;
  const header = entry ?? encodeHeader(key, { id, type, tenant, receivedAt });
  return { tags: [], ...header, token, content: undefined, queue: '', order: '', leaseMs };
}

export function claimsOn(store: Parts): IdempotencyStore {
  const { queue } = store;
  return {
    async claim(claim, leaseMs) {
      const { scope = '', retentionMs = WEEK_MS, deadline } = claim;
      const entry = claimEntry(claim, leaseMs);
      const inserted = await insertPastClaims(store, { scope, retentionMs }, entry, deadline);
      if (inserted === 'leased') return 'claimed';
      return inserted === 'stored' ? 'duplicate' : inserted;
    },
    renew: ({ scope = '', key, token }, leaseMs) => queue.renew(scope, { key, token, leaseMs }),
    async complete({ scope = '', key, token, entry }, retentionMs) {
      const content = entry?.content;
      const keep = content !== undefined;
      return (await queue.settle(scope, { key, token, to: 'done', retentionMs, keep, content }))
        .applied;
    },
    release: async ({ scope = '', key, token }) =>
      (await queue.settle(scope, { key, token, to: 'released' })).applied,
  };
}
