// Ages a store through its own write path, which is much quicker than a million requests.
import { randomUUID } from 'node:crypto';
import { encodeSummary, keyOf, newToken } from '../../dist/core/internal.js';

const NAME = 'tmailr';
const DAY_MS = 86_400_000;
const AT_ONCE = 1000;
const content = { meta: '{"headers":{}}', body: Buffer.from('{}'.padEnd(1024)) };

async function add(store, state, index) {
  const id = randomUUID();
  const type = 'message.received';
  const lease = { key: keyOf(NAME, undefined, id), token: newToken() };
  // Half of the pending events wait for a retry. The rest stand in 1,000 `orderBy` lines.
  const order = state === 'pending' && index % 2 ? `stuck-${index % 2000}` : '';
  const summary = encodeSummary({ id, type, receivedAt: new Date() });
  const entry = { ...lease, type, tenant: '', summary, content, lane: '', order, leaseMs: DAY_MS };
  if ((await store.enqueue(NAME, entry)) !== 'leased') return;
  await store.settle(
    NAME,
    state === 'done'
      ? { ...lease, to: 'done', retentionMs: 7 * DAY_MS, keep: false }
      : { ...lease, to: 'pending', delayMs: DAY_MS, lane: '', refund: false },
  );
}

export async function fill(store, state, count) {
  for (let start = 0; start < count; start += AT_ONCE) {
    const length = Math.min(AT_ONCE, count - start);
    await Promise.all(Array.from({ length }, (_, index) => add(store, state, start + index)));
  }
}
