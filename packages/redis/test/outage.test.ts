import { once } from 'node:events';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis, startRedis } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import {
  find,
  finish,
  freshPrefix,
  insert,
  keysOf,
  MINUTE,
  NONE,
  SCOPE,
  startRelay,
  take,
  useServer,
} from './support.js';

describeRedis('redisStore through outages', () => {
  const suite = useServer();
  let client, store;

  beforeEach(async () => {
    client = suite.own(new Redis(suite.server.url, { retryStrategy: () => 20 }));
    store = redisStore(client, { prefix: freshPrefix() });
    await insert(store, 'a');
  });

  it.each([
    ['SCRIPT FLUSH', () => client.script('FLUSH'), ['a', 'b']],
    ['FLUSHALL', () => client.flushall(), ['b']],
    ['SIGKILL and a restart', () => suite.server.restart(), ['a', 'b']],
  ])('goes on after %s', async (_name, upset, expected) => {
    await upset();
    expect(await insert(store, 'b')).toBe('stored');
    expect(keysOf(await take(store))).toEqual(expected);
  });

  it('sets itself up later if Redis is down at first use', async () => {
    await suite.server.kill();
    const options = { retryStrategy: () => 20, enableOfflineQueue: false };
    const late = redisStore(suite.own(new Redis(suite.server.url, options)));
    await expect(late.records.count(SCOPE)).rejects.toMatchObject({ code: 'store_unavailable' });
    await suite.server.restart();
    expect(await until(() => late.records.count(SCOPE).catch(() => false))).toEqual(NONE);
  });

  it('gives up on a frozen server, and sends it no payload until it answers', async () => {
    jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'performance'] });
    suite.server.freeze();
    try {
      for (const [sent, key] of ['b', 'c'].entries()) {
        const outcome = insert(store, key).catch((error) => error);
        await until(() => client.commandQueue.length > sent);
        jest.advanceTimersByTime(10_000);
        expect(await outcome).toMatchObject({ code: 'store_unavailable' });
      }
    } finally {
      jest.useRealTimers();
      suite.server.thaw();
    }
    expect(await insert(store, 'd')).toBe('stored');
    expect(keysOf(await take(store))).toEqual(['a', 'b', 'd']);
  });

  it('gives the same answer when a reply is lost and the driver resends', async () => {
    const relay = await startRelay(suite.server);
    const cut = suite.own(new Redis(relay.url, { retryStrategy: () => 10 }));
    const resending = redisStore(cut, { prefix: freshPrefix() });
    await insert(resending, 'a');
    const twice = async (call) => {
      relay.cutAt = (reply) => !reply.includes('NOSCRIPT') && Boolean((relay.cutAt = () => false));
      const [answer] = await Promise.all([call(), once(cut, 'reconnecting')]);
      return answer;
    };

    expect(await twice(() => insert(resending, 'b'))).toBe('stored');
    expect(await twice(() => take(resending, 1))).toMatchObject([{ key: 'a', attempts: 1 }]);
    expect(await twice(() => finish(resending, 'a'))).toBe(true);
    expect(await resending.records.count(SCOPE)).toEqual({ ...NONE, pending: 1, done: 1 });

    const discard = { ...(await find(resending, 'b')), to: 'discarded', retentionMs: 0 };
    expect(await twice(() => resending.records.change(SCOPE, [discard]))).toEqual([true]);
    const swap = { key: 'k', to: '1' };
    expect(await twice(() => resending.values.swap(SCOPE, 'set', [swap]))).toEqual([true]);
    const counter = { series: 's', at: 0, name: 'n', count: 2, firstAt: 1, lastAt: 2, note: '' };
    await twice(() => resending.counters.add(SCOPE, [counter], MINUTE));
    expect(await resending.counters.read(SCOPE, 's', 0, 1)).toEqual([counter]);
    relay.close();
  });

  it('leaves a demoted master for the one that has its address', async () => {
    const demoted = await startRedis();
    const relay = await startRelay(demoted);
    try {
      const moving = redisStore(suite.own(new Redis(relay.url)), { prefix: freshPrefix() });
      await insert(moving, 'before');
      await demoted.command('replicaof', suite.server.host, suite.server.port);
      relay.target = suite.server;
      await expect(insert(moving, 'refused')).rejects.toThrow('READONLY');
      expect(await until(() => insert(moving, 'after').catch(() => false))).toBe('stored');
    } finally {
      relay.close();
      await demoted.stop();
    }
  });
});
