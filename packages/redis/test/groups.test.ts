import { memoryStore } from '@tmailr-webhook/core';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { finish, insert, keysOf, listAll, MINUTE, SCOPE, useServer } from './support.js';

describeRedis('more groups than one call tallies', () => {
  const suite = useServer();

  /** Each event has a type of its own, and one of 600 tenants. Some are dead, and some wait for a retry. */
  async function add(store, n) {
    const labels = { type: `type-${n}`, tenant: n % 600 ? `tenant-${n % 600}` : '' };
    const isWaiting = n % 7 < 3;
    await insert(store, `${n}`, { ...labels, token: 'worker', leaseMs: isWaiting ? 0 : MINUTE });
    const retry = { to: 'pending', delayMs: MINUTE, queue: '', refund: false };
    const ending = n % 7 === 6 ? { to: 'dead' } : retry;
    if (!isWaiting) await finish(store, `${n}`, { ...ending, error: 'e', history: '' });
  }

  it('are ranked and summed as the memory store does it', async () => {
    const stores = [redisStore(suite.own(new Redis(suite.server.url))), memoryStore()];
    const [found, expected] = await Promise.all(
      stores.map(async (store) => {
        await Promise.all(Array.from({ length: 1400 }, (_, n) => add(store, n)));
        const groups = await Promise.all([
          store.records.groups(SCOPE, { by: 'tenant', limit: 100 }),
          store.records.groups(SCOPE, { by: 'type', limit: 1000 }),
        ]);
        return groups
          .flat()
          .map(({ label, pending, dead, failing }) => [label, pending, dead, failing]);
      }),
    );
    expect(found).toHaveLength(1100);
    expect(found).toEqual(expected);
  });
});

describeRedis('more running records than one command reads', () => {
  const suite = useServer();

  /** Most are running, and some of those are claims. The rest are pending. */
  const add = (store, n) =>
    insert(store, `${n}`, {
      type: `type-${n % 3}`,
      tenant: ['', 'a', 'ab'][n % 4] ?? 'b',
      receivedAt: 1000 + (n % 50),
      leaseMs: n % 10 ? MINUTE + (n % 17) : 0,
      ...(n % 10 === 1 && { content: undefined }),
    });

  it('are listed, counted and grouped as the memory store does it', async () => {
    const stores = [redisStore(suite.own(new Redis(suite.server.url))), memoryStore()];
    const [found, expected] = await Promise.all(
      stores.map(async (store) => {
        await Promise.all(Array.from({ length: 5500 }, (_, n) => add(store, n)));
        const list = async (query) => keysOf(await listAll(store, { limit: 500, ...query }));
        const groups = async (query) =>
          (await store.records.groups(SCOPE, { limit: 9, ...query })).map(
            ({ label, pending, running }) => [label, pending, running],
          );
        return [
          await store.records.count(SCOPE),
          await store.records.count(SCOPE, 'a'),
          await store.records.count(SCOPE, ''),
          await list({}),
          await list({ state: 'running', tenant: 'a', oldestFirst: true }),
          await list({ type: 'type-1', since: 1010, until: 1020 }),
          await groups({ by: 'tenant' }),
          await groups({ by: 'type' }),
          await groups({ by: 'type', tenant: 'a' }),
          await groups({ by: 'type', tenant: '' }),
        ];
      }),
    );
    expect(found[0]).toMatchObject({ running: 4950, pending: 550 });
    expect(found).toEqual(expected);
  });
});
