import { redisStore } from '@tmailr-webhook/redis';
import { Cluster } from 'ioredis';
import { Cluster as Cluster5 } from 'ioredis5';
import { describeRedis, startRedisCluster } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import { entry, freshPrefix, keysOf, NONE, SCOPE, take, useServer } from './support.js';

describeRedis('redisStore on a cluster', () => {
  const args = ['--cluster-node-timeout', '3000', '--repl-diskless-sync-delay', '0'];
  const suite = useServer(() => startRedisCluster({ args }));
  const connect = (options = {}, Client = Cluster) =>
    suite.own(new Client(suite.server.seeds, options));
  const keysOn = (node, prefix) => node.command('keys', `*${prefix}:{name:*`);

  async function storeWithEvent(options = {}) {
    const prefix = freshPrefix();
    const store = redisStore(connect(options), { prefix });
    await store.enqueue(SCOPE, entry('a'));
    const held = await Promise.all(suite.server.nodes.map((node) => keysOn(node, prefix)));
    const keys = held.find((it) => it.length > 0);
    return { store, prefix, keys, home: suite.server.nodes[held.indexOf(keys)] };
  }

  it.each([
    ['ioredis 6', Cluster],
    ['ioredis 5', Cluster5],
  ])('spreads names over the nodes, with auto-pipelining on %s', async (name, Client) => {
    const options = { enableAutoPipelining: true, lazyConnect: true, keyPrefix: 'app:' };
    const prefix = name.replace(' ', '');
    const store = redisStore(connect(options, Client), { prefix });
    const scopes = ['', ...'abcdefgh'];
    await Promise.all(scopes.map((scope) => store.enqueue(scope, entry(scope, { order: 'o' }))));
    const taken = await Promise.all(scopes.map((scope) => take(store, 5, scope)));
    expect(keysOf(taken.flat())).toEqual(scopes);
    for (const node of suite.server.nodes) expect(await keysOn(node, prefix)).not.toEqual([]);
  });

  it('warns if any one master evicts', async () => {
    const last = suite.server.nodes[2];
    await last.command('config', 'set', 'maxmemory-policy', 'allkeys-lfu');
    const warnings = await redisStore(connect({ lazyConnect: true })).warnings();
    await last.command('config', 'set', 'maxmemory-policy', 'noeviction');
    expect(warnings).toEqual([expect.stringContaining('allkeys-lfu')]);
  });

  it('refuses to write while its slot is moving, and goes on once it has moved', async () => {
    const { store, keys, home } = await storeWithEvent({ maxRedirections: 3 });
    const target = suite.server.nodes.find((node) => node !== home);
    const slot = await home.command('cluster', 'keyslot', keys[0]);
    await target.command('cluster', 'setslot', slot, 'importing', home.id);
    await home.command('cluster', 'setslot', slot, 'migrating', target.id);
    for (const key of keys) {
      await home.command('migrate', target.host, target.port, key, 0, 5000);
      await expect(store.enqueue(SCOPE, entry('b'))).rejects.toMatchObject({
        code: 'store_unavailable',
      });
    }
    for (const node of new Set([target, ...suite.server.nodes])) {
      await node.command('cluster', 'setslot', slot, 'node', target.id);
    }
    expect(await store.enqueue(SCOPE, entry('c'))).toBe('stored');
    expect(keysOf(await take(store))).toEqual(['a', 'c']);
  });

  it('reads from the master under scaleReads, and follows a failover', async () => {
    const { prefix, home } = await storeWithEvent();
    const replica = await suite.server.addReplica(home);
    const client = connect({ scaleReads: 'slave' });
    const store = redisStore(client, { prefix });
    await until(async () => {
      await new Promise((done) => client.refreshSlotsCache(done));
      return client.nodes('slave').length === 1;
    });
    expect(await store.count(SCOPE)).toEqual({ ...NONE, pending: 1 });
    expect(await store.find(SCOPE, 'a')).toMatchObject({ state: 'pending' });
    expect(await replica.command('info', 'commandstats')).not.toContain('cmdstat_eval');

    await home.kill();
    await replica.command('cluster', 'failover', 'takeover');
    const answer = await until(() => store.enqueue(SCOPE, entry('b')).catch(() => false));
    expect(answer).toBe('stored');
    expect(keysOf(await take(store))).toEqual(['a', 'b']);
  }, 60_000);
});
