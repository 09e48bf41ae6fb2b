import { inspect } from 'node:util';
import { redisStore } from '@tmailr-webhook/redis';
import { Cluster, Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { entry, finish, freshPrefix, keysOf, NONE, SCOPE, take, useServer } from './support.js';

describeRedis("redisStore and the user's client", () => {
  const suite = useServer();
  const connect = (options = {}, Client = Redis) =>
    suite.own(new Client(suite.server.url, options));
  const refusal = (text) =>
    expect.objectContaining({ code: 'invalid_options', message: expect.stringContaining(text) });

  it.each([undefined, null, 'redis://cache', {}, { isOpen: true, sendCommand() {}, evalSha() {} }])(
    'refuses %p as a client',
    (client) => expect(() => redisStore(client)).toThrow(refusal('ioredis')),
  );

  it.each([
    [{ prefix: '' }, '`prefix`'],
    [{ prefix: 'a{}b' }, '`prefix`'],
    [{ prefix: 'hooks\n' }, '`prefix`'],
    [{ prefix: 7 }, '`prefix`'],
    [{ migrate: 'false' }, '`migrate`'],
    [{ keyPrefix: 'app' }, '`keyPrefix`'],
    ['hooks', 'an object'],
    [null, 'an object'],
  ])('refuses the options %j', (options, named) => {
    expect(() => redisStore(connect({ lazyConnect: true }), options)).toThrow(refusal(named));
  });

  it('refuses a cluster whose keyPrefix turns hash tags off', () => {
    const seeds = [{ host: suite.server.host, port: suite.server.port }];
    const cluster = suite.own(new Cluster(seeds, { lazyConnect: true, keyPrefix: 'a{}:' }));
    expect(() => redisStore(cluster)).toThrow(refusal('keyPrefix'));
  });

  describe.each([
    ['ioredis 6', Redis],
    ['ioredis 5', Redis5],
  ])('%s', (_name, Client) => {
    it.each([
      { protocol: 2 },
      { protocol: 3, replyMapping: 'resp3' },
      { stringNumbers: true },
      { enableAutoPipelining: true },
      { lazyConnect: true },
      { keyPrefix: 'app:', db: 3 },
    ])('takes an event through its life with %j', async (options) => {
      const store = redisStore(connect(options, Client), { prefix: freshPrefix() });
      const content = { meta: '{"é":"😀"}', body: Buffer.from([0, 255, 13, 10, 0]) };
      expect(await store.enqueue(SCOPE, entry('a', { content }))).toBe('stored');
      expect(await store.dueLanes(SCOPE)).toEqual(['']);
      expect(await store.find(SCOPE, 'a')).toMatchObject({ dueAt: expect.any(Number) });
      expect(await take(store)).toMatchObject([{ key: 'a', attempts: 1, content }]);
      expect(await finish(store, 'a', { keep: true })).toBe(true);
      expect(await store.count(SCOPE)).toEqual({ ...NONE, done: 1 });
      expect(await store.list(SCOPE, { limit: 5 })).toEqual({
        rows: [expect.objectContaining({ state: 'done', hasContent: true })],
      });
      expect(await store.replay(SCOPE, 'a', '')).toBe(true);
      expect([await store.discard(SCOPE, 'a'), await store.discard(SCOPE, 'a')]).toEqual([
        true,
        false,
      ]);
      expect(await store.prune(SCOPE, 10)).toBe(0);
      expect(await store.warnings()).toEqual([]);
    });

    it('neither connects a lazy client early nor adds to it', async () => {
      const client = connect({ lazyConnect: true }, Client);
      const store = redisStore(client, { prefix: freshPrefix() });
      expect(client.status).toBe('wait');
      await client.connect();
      const shape = () => [Object.keys(client), client.eventNames(), inspect(client.options)];
      const before = shape();
      await store.enqueue(SCOPE, entry('a'));
      expect(shape()).toEqual(before);
    });
  });

  it('keeps every key under keyPrefix and prefix, and leaves none for a forgotten event', async () => {
    const store = redisStore(connect({ keyPrefix: 'app:', db: 5 }), { prefix: 'hooks' });
    const keys = async () => (await connect({ db: 5 }).keys('*')).sort();
    await store.enqueue(SCOPE, entry('a', { tenant: 'acme', order: 'o', leaseMs: 60_000 }));
    await store.enqueue(SCOPE, entry('b', { order: 'o' }));
    expect((await keys()).filter((key) => !key.startsWith('app:hooks:{'))).toEqual([]);
    await finish(store, 'a', { token: 'token-a', retentionMs: 0, keep: true });
    await store.discard(SCOPE, 'b');
    expect(await store.prune(SCOPE, 10)).toBe(1);
    expect(await keys()).toEqual(['app:hooks:{name:mail}', 'app:hooks:{store}']);
  });

  it('takes more records at once than Lua can unpack', async () => {
    const store = redisStore(connect(), { prefix: freshPrefix() });
    const keys = Array.from({ length: 9000 }, (_, n) => `k${n}`);
    await Promise.all(keys.map((key) => store.enqueue(SCOPE, entry(key))));
    expect(keysOf(await take(store, 10_000))).toEqual(keys);
    expect(await store.count(SCOPE)).toEqual({ ...NONE, running: 9000 });
  });

  it('finds a rare type page by page, in bounded scans', async () => {
    const store = redisStore(connect(), { prefix: freshPrefix() });
    const typeOf = (n) => (n % 1200 === 0 ? 'rare' : 'common');
    await Promise.all(
      Array.from({ length: 2500 }, (_, n) =>
        store.enqueue(SCOPE, entry(`k${n}`, { type: typeOf(n) })),
      ),
    );
    const pages = [];
    let cursor;
    do {
      const page = await store.list(SCOPE, { type: 'rare', limit: 10, cursor });
      pages.push(keysOf(page.rows));
      cursor = page.cursor;
    } while (cursor);
    expect(pages).toEqual([['k2400'], ['k1200'], ['k0']]);
  });

  it('with migrate: false, writes nothing until the store is set up', async () => {
    const [client, prefix] = [connect(), freshPrefix()];
    const store = redisStore(client, { prefix, migrate: false });
    await expect(store.enqueue(SCOPE, entry('a'))).rejects.toThrow('tmailr-webhook migrate');
    expect(await client.keys(`${prefix}*`)).toEqual([]);
    await redisStore(client, { prefix, migrate: false }).migrate();
    expect(await store.enqueue(SCOPE, entry('a'))).toBe('stored');
  });

  it.each(['{store}', '{name:mail}'])('refuses a newer format in %s', async (tag) => {
    const [client, prefix] = [connect(), freshPrefix()];
    await redisStore(client, { prefix }).enqueue(SCOPE, entry('a'));
    expect(await client.hget(`${prefix}:${tag}`, 'format')).toBe('1');
    await client.hset(`${prefix}:${tag}`, 'format', 2);
    const store = redisStore(client, { prefix });
    for (const call of [() => store.enqueue(SCOPE, entry('b')), () => take(store)]) {
      await expect(call()).rejects.toMatchObject({ code: 'unsupported_format' });
    }
    expect(await client.hget(`${prefix}:${tag}`, 'format')).toBe('2');
  });

  it('works for a user who may touch only the prefix, and may not ask for settings', async () => {
    const rules = ['on', '>pass', '~locked:*', '+@all', '-@dangerous'];
    await suite.server.command('acl', 'setuser', 'app', ...rules);
    const client = connect({ username: 'app', password: 'pass', enableReadyCheck: false });
    await expect(client.info()).rejects.toThrow('NOPERM');
    const store = redisStore(client, { prefix: 'locked' });
    expect(await store.warnings()).toEqual([]);
    expect(await store.enqueue(SCOPE, entry('a'))).toBe('stored');
  });
});
