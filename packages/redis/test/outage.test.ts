import { once } from 'node:events';
import net from 'node:net';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import { entry, finish, freshPrefix, keysOf, NONE, SCOPE, take, useServer } from './support.js';

describeRedis('redisStore through outages', () => {
  const suite = useServer();
  let client, store;

  beforeEach(async () => {
    client = suite.own(new Redis(suite.server.url, { retryStrategy: () => 20 }));
    store = redisStore(client, { prefix: freshPrefix() });
    await store.enqueue(SCOPE, entry('a'));
  });

  it.each([
    ['SCRIPT FLUSH', () => client.script('FLUSH'), ['a', 'b']],
    ['FLUSHALL', () => client.flushall(), ['b']],
    ['SIGKILL and a restart', () => suite.server.restart(), ['a', 'b']],
  ])('goes on after %s', async (_name, upset, expected) => {
    await upset();
    expect(await store.enqueue(SCOPE, entry('b'))).toBe('stored');
    expect(keysOf(await take(store))).toEqual(expected);
  });

  it('sets itself up later if Redis is down at first use', async () => {
    await suite.server.kill();
    const options = { retryStrategy: () => 20, enableOfflineQueue: false };
    const late = redisStore(suite.own(new Redis(suite.server.url, options)));
    await expect(late.count(SCOPE)).rejects.toMatchObject({ code: 'store_unavailable' });
    await suite.server.restart();
    expect(await until(() => late.count(SCOPE).catch(() => false))).toEqual(NONE);
  });

  it('gives up on a frozen server, and sends it no payload until it answers', async () => {
    jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'performance'] });
    suite.server.freeze();
    try {
      for (const [sent, key] of ['b', 'c'].entries()) {
        const outcome = store.enqueue(SCOPE, entry(key)).catch((error) => error);
        await until(() => client.commandQueue.length > sent);
        jest.advanceTimersByTime(10_000);
        expect(await outcome).toMatchObject({ code: 'store_unavailable' });
      }
    } finally {
      jest.useRealTimers();
      suite.server.thaw();
    }
    expect(await store.enqueue(SCOPE, entry('d'))).toBe('stored');
    expect(keysOf(await take(store))).toEqual(['a', 'b', 'd']);
  });

  it('gives the same answer when a reply is lost and the driver resends', async () => {
    let loseNext = false;
    const relay = net.createServer((near) => {
      const far = net.connect(suite.server.port, suite.server.host);
      near.pipe(far);
      far.on('data', (reply) => {
        if (!loseNext || reply.includes('NOSCRIPT')) return near.write(reply);
        loseNext = false;
        near.destroy();
      });
      for (const end of [near, far]) end.on('error', () => {});
      near.on('close', () => far.destroy());
    });
    await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
    const cut = suite.own(new Redis(relay.address().port, '127.0.0.1'));
    const resending = redisStore(cut, { prefix: freshPrefix() });
    await resending.enqueue(SCOPE, entry('a'));
    const twice = async (call) => {
      loseNext = true;
      const [answer] = await Promise.all([call(), once(cut, 'reconnecting')]);
      return answer;
    };

    expect(await twice(() => resending.enqueue(SCOPE, entry('b')))).toBe('stored');
    expect(await twice(() => take(resending, 1))).toMatchObject([{ key: 'a', attempts: 1 }]);
    expect(await twice(() => finish(resending, 'a'))).toBe(true);
    expect(await resending.count(SCOPE)).toEqual({ ...NONE, pending: 1, done: 1 });
    relay.close();
  });
});
