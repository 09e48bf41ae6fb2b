import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { recordingLogger } from '../../../test/support/http';
import { describeRedis, startRedis } from '../../../test/support/servers/redis';
import { until } from '../../../test/support/wait';
import { start } from './support';

describeRedis('a store in trouble', () => {
  let redis, client;
  beforeEach(async () => {
    redis = await startRedis();
    client = new Redis(redis.url, { maxRetriesPerRequest: 0 }).on('error', () => {});
  });
  afterEach(() => {
    client.disconnect();
    return redis.stop();
  });

  it.each([
    ['hangs', 'freeze', 'thaw'],
    ['is down', 'kill', 'restart'],
  ])('gives a 503 page while it %s', async (_, breakIt, mendIt) => {
    const logger = recordingLogger();
    const app = await start({ store: redisStore(client) }, { logger });
    await app.deliver({ id: 'e1' }, 'acme');
    const [event] = (await app.get()).events;

    await redis[breakIt]();
    const answers = await Promise.all([
      app.get(),
      app.as('acme').get(event),
      app.change(event, 'discard'),
      app.change('?', 'replay-dead'),
    ]);
    for (const { status, words } of answers) {
      expect(status).toBe(503);
      expect(words).toContain('The store is unavailable');
    }
    const cause = logger.lines[0].err.message;
    expect(answers[0].words).toContain(cause);
    expect(answers[1].words).not.toContain(cause);

    await redis[mendIt]();
    await until(async () => (await app.get(event)).status === 200);
  });
});
