// Ages a store through its own write path, which is much quicker than a million requests.
import { randomUUID } from 'node:crypto';
import { keyOf, newToken, queueName } from '../../dist/core/internal.js';
import { encodeHeader, sumOf } from '../../dist/core/store/codec.js';

const NAME = 'tmailr';
const TYPE = 'message.received';
const DAY_MS = 86_400_000;
const AT_ONCE = 1000;
const content = { meta: '{"headers":{}}', body: Buffer.from('{}'.padEnd(1024)) };
const sum = sumOf(content.body);
const queue = queueName({ type: TYPE });

/** How each format stores an event and ends its lease. Format 1's store is the last release's. */
const FORMATS = {
  1: (store) => ({
    insert(entry, { id, type, receivedAt }) {
      const summary = JSON.stringify({ id, type, at: receivedAt.getTime() });
      return store.enqueue(NAME, { ...entry, type, tenant: '', summary, lane: '' });
    },
    settle: (settlement) => store.settle(NAME, { ...settlement, lane: '' }),
  }),
  2: (store) => ({
    insert: (entry, summary) =>
      store.queue.insert(NAME, { ...entry, ...encodeHeader(entry.key, summary), tags: [], queue }),
    settle: (settlement) => store.queue.settle(NAME, { ...settlement, queue }),
  }),
};

async function add({ insert, settle }, state, index) {
  const id = randomUUID();
  const lease = { key: keyOf(NAME, undefined, id), token: newToken() };
  // Half of the pending events wait for a retry. The rest share 1,000 order keys.
  const order = state === 'pending' && index % 2 ? `stuck-${index % 2000}` : '';
  const summary = { id, type: TYPE, receivedAt: new Date(), sum };
  if ((await insert({ ...lease, content, order, leaseMs: DAY_MS }, summary)) !== 'leased') return;
  await settle(
    state === 'done'
      ? { ...lease, to: 'done', retentionMs: 7 * DAY_MS, keep: false }
      : { ...lease, to: 'pending', delayMs: DAY_MS, refund: false },
  );
}

/** Calls `write` with each number below `count`, many at a time. */
export async function inBatches(count, write) {
  for (let start = 0; start < count; start += AT_ONCE) {
    const length = Math.min(AT_ONCE, count - start);
    await Promise.all(Array.from({ length }, (_, index) => write(start + index)));
  }
}

export function fill(store, state, count, format = 2) {
  const writer = FORMATS[format](store);
  return inBatches(count, (index) => add(writer, state, index));
}

/** Stores events that are due, dealing them to the tenants in turn. */
export function fillDue(store, count, type, tenants) {
  return inBatches(count, (index) => {
    const [id, tenant] = [randomUUID(), tenants[index % tenants.length]];
    const summary = { id, type, tenant, receivedAt: new Date(), sum };
    const header = encodeHeader(keyOf(NAME, tenant, id), summary);
    const place = { queue: queueName(summary), order: '', leaseMs: 0 };
    return store.queue.insert(NAME, { ...header, ...place, token: newToken(), tags: [], content });
  });
}
