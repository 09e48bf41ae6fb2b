import { killExamples, message, runExample, startExample } from '../support/examples.js';
import { post, signed } from '../support/http.js';
import { describeRedis, startRedis } from '../support/servers/redis.js';

describeRedis('the koa-redis example', () => {
  let redis;
  beforeAll(async () => (redis = await startRedis()));
  afterAll(() => killExamples().then(() => redis?.stop()));

  it('stores in the web process, and handles in a worker that has no secret', async () => {
    const env = { REDIS_URL: redis.url };
    const web = await startExample('koa-redis', { env });
    const send = async (id) => (await post(web.url, signed(message(id)))).said;
    expect(await send('evt_early')).toBe('200 accepted');
    expect(await send('evt_early')).toBe('200 duplicate');

    const worker = runExample('koa-redis/worker.ts', {
      env: { ...env, TMAILR_WEBHOOK_SECRET: undefined },
    });
    await worker.printed(/Filed 'Subject of evt_early'/);
    expect(await send('evt_late')).toBe('200 accepted');
    await worker.printed(/Filed 'Subject of evt_late'/);

    expect([await web.stop(), await worker.stop()]).toEqual([0, 0]);
    expect(worker.output().match(/Filed/g)).toHaveLength(2);
    expect(web.output()).not.toContain('Filed');
  });
});
