import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { releasedEntry } from '../../../test/support/released.js';
import { describeRedis } from '../../../test/support/servers/redis.js';
import {
  change,
  dueQueues,
  entry,
  find,
  finish,
  hexKey,
  insert,
  keysOf,
  numbers,
  take,
  listAll,
  MINUTE,
  SCOPE,
  startRelay,
  useServer,
} from './support.js';

const released = require(releasedEntry('0.1.0', 'redis'));
const DONE = 1200;

/** Each run gets one reply further than the last, until one gets to the end. Gives their number. */
async function migrateWithCuts(suite, options, afterEachRun = async () => {}) {
  const relay = await startRelay(suite.server);
  let cuts = 0;
  for (let finished = false; !finished; cuts++) {
    const dying = suite.own(new Redis(relay.url, { ...options, retryStrategy: null }));
    relay.cutAt = () => false;
    await dying.ping();
    let replies = 0;
    relay.cutAt = () => replies++ === cuts;
    finished = await redisStore(dying)
      .migrate()
      .then(
        () => true,
        () => false,
      );
    await afterEachRun();
  }
  relay.close();
  return cuts;
}

describeRedis('redisStore on the keys of format 1', () => {
  const suite = useServer();
  let client, old;

  const put = (key, changes = {}, scope = SCOPE) =>
    old.enqueue(scope, {
      ...entry(key),
      type: 'mail',
      summary: `{"id":"${key}","at":5}`,
      lane: '',
      ...changes,
    });
  async function putEnded(key, ending, changes = {}) {
    await put(key, { leaseMs: MINUTE, ...changes });
    await old.settle(SCOPE, { key, token: `token-${key}`, ...ending });
  }
  const failed = (error) =>
    JSON.stringify([
      { attempt: 1, error: 'first' },
      { attempt: 2, error },
    ]);

  beforeEach(async () => {
    client = suite.own(new Redis(suite.server.url, { keyPrefix: 'app[1]:' }));
    await client.flushall();
    old = released.redisStore(client);
    const done = { to: 'done', retentionMs: MINUTE, keep: false };
    await Promise.all(
      Array.from({ length: DONE }, (_, n) =>
        putEnded(`k${n}`, done, { tenant: n % 2 ? 'acme' : '' }),
      ),
    );
    await putEnded('dead1', { to: 'dead', history: failed('same\0') }, { order: 'o' });
    await putEnded('dead2', { to: 'dead', history: failed('same\0') }, { tenant: 'acme' });
    await putEnded('suspect', {
      to: 'pending',
      lane: '#suspects',
      delayMs: 0,
      history: failed('\ud800'),
    });
    await put('running', { order: 'o', leaseMs: MINUTE });
    await put('behind', { order: 'o', tenant: 'acme' });
    await put('claim', { content: undefined, leaseMs: MINUTE });
    await put('elsewhere', {}, 'other');
  });

  async function expectWhole(store) {
    expect(await store.records.scopes()).toEqual([SCOPE, 'other']);
    expect(await store.records.count(SCOPE)).toEqual({
      pending: 2,
      running: 2,
      done: DONE,
      dead: 2,
      ignored: 0,
    });
    expect(await store.records.count(SCOPE, 'acme')).toEqual({
      pending: 1,
      running: 0,
      done: DONE / 2,
      dead: 1,
      ignored: 0,
    });
    expect(await listAll(store, { type: 'mail', since: 5, until: 6 })).toHaveLength(DONE + 6);
    const errors = await store.records.groups(SCOPE, { by: 'error', limit: 5 });
    expect(errors).toMatchObject([{ dead: 2 }, { pending: 1, sample: 'suspect' }]);

    expect(`${(await find(store, 'behind')).content.body}`).toBe('body of behind');
    expect(await dueQueues(store)).toEqual(['!mail||']);
    expect(await insert(store, 'claim', { token: 'copy' })).toBe('in_progress');
    const done = {
      key: 'running',
      token: 'token-running',
      to: 'done',
      retentionMs: 0,
      keep: false,
    };
    expect(await store.queue.settle(SCOPE, done)).toEqual({ applied: true, next: 'mail||acme' });
    const left = await client.keys('*');
    expect(
      left.filter((key) =>
        /}:(records|contents|expiry|lanes|(due|line|pending|running|done|dead):.*)$/.test(key),
      ),
    ).toEqual([]);
  }

  it('upgrades every name on first use, from several clients at once, and shuts 0.1.0 out', async () => {
    const stores = [1, 2, 3].map(() => redisStore(suite.own(client.duplicate())));
    await Promise.all(stores.map((store) => store.records.count('unused')));
    for (const scope of [SCOPE, 'other']) {
      await expect(put('late', {}, scope)).rejects.toMatchObject({ code: 'unsupported_format' });
    }
    await expect(released.redisStore(client).count('new')).rejects.toMatchObject({
      code: 'unsupported_format',
    });
    await expectWhole(redisStore(client, { migrate: false }));
  });

  it('goes on from wherever it was cut off', async () => {
    expect(await migrateWithCuts(suite, { keyPrefix: 'app[1]:' })).toBeGreaterThan(8);
    await expectWhole(redisStore(client, { migrate: false }));
  });

  it('upgrades on a full server, for a user who may touch only the prefix', async () => {
    const rules = ['on', '>pass', '~app\\[1\\]:tmailr-webhook:*', '+@all', '-@dangerous'];
    await suite.server.command('acl', 'setuser', 'app', ...rules);
    const user = { username: 'app', password: 'pass', enableReadyCheck: false };
    const store = redisStore(suite.own(client.duplicate(user)));
    await client.config('SET', 'maxmemory', 1);
    await store.migrate().finally(() => client.config('SET', 'maxmemory', 0));
    await expectWhole(store);
  });

  it.each(['', ':done:', ':pending:*', ':line:o'])(
    'keeps every record though "%s" was evicted',
    async (key) => {
      expect(await client.del(`tmailr-webhook:{name:mail}${key}`)).toBe(1);
      const store = redisStore(client);
      await store.records.count(SCOPE);
      await expectWhole(store);
    },
  );

  it('forgets an event whose content was evicted, so that a redelivery counts as new', async () => {
    expect(await client.hdel('tmailr-webhook:{name:mail}:contents', 'behind')).toBe(1);
    expect(await insert(redisStore(client), 'behind', { token: 'again' })).toBe('stored');
  });

  it('upgrades a name that a running 0.1.0 process began afterwards', async () => {
    const store = redisStore(client);
    await store.migrate();
    await put('a', {}, 'late');
    const reader = redisStore(client, { migrate: false });
    await expect(reader.records.count('late')).rejects.toThrow('tmailr-webhook migrate');
    expect(await insert(store, 'a', { token: 'copy' }, 'late')).toBe('duplicate');
    expect(await store.records.scopes()).toContain('late');
  });

  it('with migrate: false, names the command and changes nothing', async () => {
    await expect(redisStore(client, { migrate: false }).records.count(SCOPE)).rejects.toMatchObject(
      {
        code: 'store_unavailable',
        message: expect.stringContaining('tmailr-webhook migrate'),
      },
    );
    expect(await released.redisStore(client).count(SCOPE)).toMatchObject({ done: DONE });
  });
});

describeRedis('redisStore on the keys of format 2', () => {
  const suite = useServer();
  const KEYS = numbers(DONE).map(hexKey);
  const running = { token: 'worker', leaseMs: MINUTE };
  let client, old, before;

  async function contents(store) {
    const rows = await listAll(store);
    const found = await Promise.all(keysOf(rows).map((key) => find(store, key)));
    return {
      // Format 2 counted nothing as ignored.
      counts: { ignored: 0, ...(await store.records.count(SCOPE)) },
      found: found.map((row) => ({ ...row, content: `${row.content?.meta} ${row.content?.body}` })),
      tagged: keysOf(await listAll(store, { tag: 'vip' })),
      groups: await store.records.groups(SCOPE, { by: 'error', limit: 5 }),
      pauses: [...(await store.values.read(SCOPE, 'pauses')).values],
      counters: await store.counters.read(SCOPE, 's', 0, 1),
    };
  }

  beforeEach(async () => {
    client = suite.own(new Redis(suite.server.url));
    await client.flushall();
    old = require(releasedEntry('0.2.0', 'redis')).redisStore(client);
    await Promise.all(
      KEYS.map(async (key, n) => {
        await insert(old, key, { ...running, tags: n % 100 ? [] : ['vip'] });
        await finish(old, key, { keep: n % 2 === 0, retentionMs: n % 3 ? MINUTE : 0 });
      }),
    );
    await insert(old, 'ran', { ...running, order: 'idle', version: 7 });
    await finish(old, 'ran');
    await insert(old, 'dead', running);
    await finish(old, 'dead', { to: 'dead', error: 'e' });
    await insert(old, 'stepped', { ...running, order: 'busy', version: 1 });
    await old.queue.renew(SCOPE, { key: 'stepped', ...running, history: '[{"step":1}]' });
    for (const version of [2, 3]) await insert(old, `v${version}`, { order: 'busy', version });
    await old.values.swap(SCOPE, 'pauses', [{ key: 'all', to: '{}' }]);
    const counter = { series: 's', at: 0, name: 'n', count: 2, firstAt: 1, lastAt: 2, note: '' };
    await old.counters.add(SCOPE, [counter], MINUTE);
    before = await contents(old);
  });

  async function expectWhole(store) {
    expect(await contents(store)).toEqual(before);
    await expect(insert(old, 'late')).rejects.toMatchObject({ code: 'unsupported_format' });
    expect(keysOf(await store.queue.superseded(SCOPE, 'stepped', 10))).toEqual(['v2']);
    await insert(store, 'stale', { order: 'idle', version: 6 });
    expect(await take(store)).toMatchObject([{ key: 'stale', superseded: true }]);
    expect(await store.prune(SCOPE, DONE)).toBe(DONE / 3);
    expect(await change(store, KEYS[2], 'replayed')).toBe(true);
    const left = await client.keys('*');
    expect(left.filter((key) => /}:(events|contents|batch-expiry)$/.test(key))).toEqual([]);
  }

  it('upgrades whole from several clients at once, on a full server', async () => {
    await client.config('SET', 'maxmemory', 1);
    const stores = numbers(3).map(() => redisStore(suite.own(client.duplicate())));
    await Promise.all(stores.map((store) => store.migrate())).finally(() =>
      client.config('SET', 'maxmemory', 0),
    );
    await expectWhole(redisStore(client, { migrate: false }));
  });

  it('goes on from wherever it was cut off', async () => {
    expect(await migrateWithCuts(suite, {})).toBeGreaterThan(8);
    await expectWhole(redisStore(client, { migrate: false }));
  });

  it('never lets 0.2.0 take a record that has moved for a new event', async () => {
    const answers = new Set();
    const kept = KEYS.filter((_, n) => n % 30 === 1);
    await migrateWithCuts(suite, {}, async () => {
      const copies = kept.map((key) => insert(old, key).catch(({ code }) => code));
      for (const answer of await Promise.all(copies)) answers.add(answer);
    });
    expect([...answers]).toEqual(['duplicate', 'unsupported_format']);
  });

  it("keeps every record though the name's own hash was evicted", async () => {
    expect(await client.del('tmailr-webhook:{name:mail}')).toBe(1);
    await expectWhole(redisStore(client));
  });

  it('keeps every payload in the upgrade, and counts them towards `maxKeptBytes` afterwards', async () => {
    const { size } = await find(old, KEYS[0]);
    const store = redisStore(client, { maxKeptBytes: 10 * size });
    const kept = async () =>
      (await listAll(store, { state: 'done' })).filter((row) => row.size > 0);
    expect(await kept()).toHaveLength(DONE / 2);
    await finish(store, 'stepped', { keep: true });
    expect(await kept()).toHaveLength(10);
  });

  it('is left as it is by `check`', async () => {
    await redisStore(client, { migrate: false }).check();
    expect(await insert(old, 'late')).toBe('stored');
  });
});
