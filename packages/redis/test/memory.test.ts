import { inspect } from 'node:util';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import { entry, finish, keysOf, MINUTE, NONE, SCOPE, take, useServer } from './support.js';

describeRedis('redisStore when Redis runs out of memory', () => {
  const suite = useServer();
  let client, store;
  const evict = async (name) =>
    expect(await client.del(`tmailr-webhook:{name:${SCOPE}}${name}`)).toBe(1);

  beforeEach(async () => {
    client = suite.own(new Redis(suite.server.url));
    await client.config('SET', 'maxmemory', 0, 'maxmemory-policy', 'noeviction');
    await client.flushall();
    store = redisStore(client);
  });

  it('refuses new events whole, and lets everything else go on', async () => {
    for (const key of ['a', 'b', 'c', 'd']) await store.enqueue(SCOPE, entry(key, { order: 'o' }));
    await store.enqueue(SCOPE, entry('lapsed', { leaseMs: 1 }));
    await client.config('SET', 'maxmemory', 1);
    store = redisStore(client);

    const error = await store.enqueue(SCOPE, entry('new', { order: 'o' })).catch((it) => it);
    expect(error).toMatchObject({ code: 'store_unavailable' });
    expect(error.message).toContain('OOM');
    expect(inspect(error, { depth: null })).not.toContain('body of');
    expect(await store.find(SCOPE, 'new')).toBeUndefined();
    expect(await store.enqueue(SCOPE, entry('a', { token: 'copy' }))).toBe('duplicate');

    const lease = { token: 'worker', leaseMs: MINUTE };
    await until(async () => (await store.reclaim(SCOPE, { ...lease, limit: 5 })).length === 1);
    expect(keysOf(await take(store))).toEqual(['a']);
    expect(await store.extend(SCOPE, { key: 'a', ...lease })).toBe(true);
    expect(await finish(store, 'a', { retentionMs: 0 })).toBe(true);
    expect(keysOf(await take(store))).toEqual(['b']);
    expect(await store.settle(SCOPE, { key: 'b', token: 'worker', to: 'dead' })).toBe(true);
    expect(await store.replay(SCOPE, 'b', '')).toBe(true);
    expect(await store.discard(SCOPE, 'c')).toBe(true);
    expect(await store.prune(SCOPE, 10)).toBe(1);
    expect(keysOf((await store.list(SCOPE, { limit: 9 })).rows)).toEqual(['b', 'lapsed', 'd']);

    await client.config('SET', 'maxmemory', 0);
    expect(await store.enqueue(SCOPE, entry('new'))).toBe('stored');
  });

  it('warns once of a policy that evicts', async () => {
    expect(await store.warnings()).toEqual([]);
    await client.config('SET', 'maxmemory-policy', 'allkeys-lru');
    expect(await store.warnings()).toEqual([expect.stringMatching(/allkeys-lru.*noeviction/)]);
  });

  it.each([':records', ':contents'])(
    'takes redeliveries as new once %s is evicted',
    async (key) => {
      const keys = Array.from({ length: 300 }, (_, n) => `k${n}`);
      await Promise.all(keys.map((it) => store.enqueue(SCOPE, entry(it))));
      await store.enqueue(SCOPE, entry('first', { order: 'o' }));
      await evict(key);

      expect(await store.enqueue(SCOPE, entry('k7', { token: 'again' }))).toBe('stored');
      await store.enqueue(SCOPE, entry('second', { order: 'o' }));
      const taken = [...(await take(store, 2)), ...(await take(store, 2))];
      expect(keysOf(taken)).toEqual(['k7', 'second']);
      expect(await store.dueLanes(SCOPE)).toEqual([]);
      expect(await store.count(SCOPE)).toEqual({ ...NONE, running: 2 });
    },
  );

  it.each(['', ':due:', ':lanes', ':leases', ':line:o', ':pending:'])(
    'still runs every event once the key "%s" is evicted',
    async (key) => {
      await store.enqueue(SCOPE, entry('a', { order: 'o', leaseMs: 1 }));
      await store.enqueue(SCOPE, entry('b', { order: 'o' }));
      await store.enqueue(SCOPE, entry('c'));
      await evict(key);

      const ran = [];
      await until(async () => {
        const taken = await store.reclaim(SCOPE, { token: 'worker', leaseMs: MINUTE, limit: 5 });
        if ((await store.dueLanes(SCOPE)).length > 0) taken.push(...(await take(store)));
        for (const { key } of taken) ran.push(await finish(store, key).then(() => key));
        await store.prune(SCOPE, 10);
        return ran.length === 3;
      });
      expect(ran.filter((it) => it !== 'c')).toEqual(['a', 'b']);
      expect(await store.count(SCOPE)).toEqual({ ...NONE, done: 3 });
    },
  );
});

describeRedis('a backlog of large events', () => {
  const suite = useServer();

  test('is taken in full and in order, a few to a script', async () => {
    const client = suite.own(new Redis(suite.server.url));
    const store = redisStore(client);
    const content = { meta: '{}', body: Buffer.alloc(3 * 1024 * 1024) };
    const keys = [...'abcdefgh'];
    await take(store);
    for (const key of keys) await store.enqueue(SCOPE, entry(key, { content }));

    await client.config('RESETSTAT');
    expect(keysOf(await take(store, 7))).toEqual(keys.slice(0, 7));
    expect(await client.info('commandstats')).toContain('cmdstat_evalsha:calls=3,');
    expect(await store.count(SCOPE)).toMatchObject({ running: 7, pending: 1 });
  });
});
