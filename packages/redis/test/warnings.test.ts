import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { useServer } from './support.js';

describeRedis("redisStore's warnings", () => {
  const suite = useServer();
  const SAFE = { 'maxmemory-policy': 'noeviction', appendfsync: 'everysec', appendonly: 'yes' };

  it.each([
    [{}, []],
    [{ 'maxmemory-policy': 'volatile-lru' }, []],
    [{ 'maxmemory-policy': 'allkeys-lru' }, [/allkeys-lru.*noeviction/]],
    [{ appendfsync: 'no' }, [/appendfsync no.*everysec/]],
    [{ appendonly: 'no' }, [/no append-only file.*appendonly to yes/]],
    [{ appendonly: 'no', 'maxmemory-policy': 'allkeys-random' }, [/allkeys-random/, /append-only/]],
  ])('with %j', async (changes, expected) => {
    for (const [name, value] of Object.entries({ ...SAFE, ...changes })) {
      await suite.server.command('config', 'set', name, value);
    }
    for (const options of [{ protocol: 2 }, { protocol: 3, replyMapping: 'resp3' }]) {
      const store = redisStore(suite.own(new Redis(suite.server.url, options)));
      expect(await store.warnings()).toEqual(expected.map((text) => expect.stringMatching(text)));
    }
  });
});
