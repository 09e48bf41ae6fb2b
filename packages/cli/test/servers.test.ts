import { Redis } from 'ioredis';
import { closing } from '../../../test/support/cleanup.js';
import { post, signed } from '../../../test/support/http.js';
import { releasedEntry } from '../../../test/support/released.js';
import { describeMysql, startMysql } from '../../../test/support/servers/mysql.js';
import { describePostgres, startPostgres } from '../../../test/support/servers/postgres.js';
import {
  describeRedis,
  startRedis,
  startRedisCluster,
} from '../../../test/support/servers/redis.js';
import { expectError, json, listen, run } from './support.js';

const TABLE = ['--table', 'hooks'];

for (const [name, describeServer, startServer, flags] of [
  ['Redis', describeRedis, startRedis, ['--prefix', 'hooks']],
  ['Redis Cluster', describeRedis, startRedisCluster, ['--cluster']],
  ['PostgreSQL', describePostgres(), startPostgres, TABLE],
  ['MySQL', describeMysql(), startMysql, TABLE],
]) {
  describeServer(name, () => {
    let server;
    beforeAll(async () => void (server = await startServer()), 120_000);
    afterAll(() => server?.stop());

    test('migrate, listen and events reach it, and say so when it is gone', async () => {
      const store = ['--store', server.url, ...flags];
      expectError(await run(['events', 'list', ...store]), /holds no webhook store/);
      await json(['migrate', ...store]);
      expect(await json(['events', 'list', ...store])).toEqual({ items: [] });

      const listener = await listen(store);
      expect((await post(listener.listening, signed({ id: 'evt_1' }))).said).toBe('200 accepted');
      const env = { TMAILR_WEBHOOK_STORE: server.url };
      // It only records, so nothing could run a replay.
      expectError(await run(['events', 'replay', 'evt_1', ...flags], { env }), /needs a worker/);
      expect(await json(['events', 'discard', 'evt_1', ...flags], { env })).toEqual({
        discarded: 1,
      });

      await server.kill();
      const refused = await post(listener.listening, signed({ id: 'evt_2' }));
      expect(refused.said).toBe('503 store_unavailable');
      expect(await listener.stop('SIGTERM')).toMatchObject({ code: 0 });
      expectError(await run(['events', 'list', ...store]), /Cannot use \w+:\/\/127\.0\.0\.1:\d+/);
    }, 60_000);
  });
}

describeRedis('a Redis that could lose events', () => {
  let server;
  beforeAll(async () => void (server = await startRedis()), 120_000);
  afterAll(() => server?.stop());

  test('is refused with the setting to change, and left alone, until the loss is accepted', async () => {
    const store = ['--store', server.url];
    expect((await run(['migrate', '--check', ...store])).stdout).toContain('ready for events');
    await server.command('config', 'set', 'appendfsync', 'everysec');
    for (const command of [['migrate'], ['migrate', '--check'], ['listen', '--port', '0']]) {
      const refused = await run([...command, ...store]);
      expectError(refused, /appendfsync always.*--accept-loss/);
      expect(refused.stderr.match(/appendfsync always/g)).toHaveLength(1);
      if (command[0] === 'migrate') expect(await server.command('dbsize')).toBe(0);
    }
    await json(['migrate', '--accept-loss', ...store]);
    expect(await json(['events', 'list', ...store])).toEqual({ items: [] });
  });
});

describeRedis('a Redis that the last release wrote', () => {
  let server;
  beforeAll(async () => void (server = await startRedis()), 120_000);
  afterAll(() => server?.stop());

  test('fails the check, as a SQL store does, until it has been upgraded', async () => {
    const client = new Redis(server.url);
    closing({ close: () => client.disconnect() });
    await require(releasedEntry('0.2.0', 'redis')).redisStore(client).migrate();
    const migrate = (...flags) => run(['migrate', '--store', server.url, ...flags]);
    await server.command('config', 'set', 'appendfsync', 'everysec');
    expectError(await migrate('--check'), /appendfsync always/);
    await server.command('config', 'set', 'appendfsync', 'always');
    expectError(await migrate('--check'), /an earlier release wrote it/);
    expect(await migrate()).toMatchObject({ code: 0, stdout: `${server.url} is up to date.\n` });
    expect(await migrate('--check')).toMatchObject({ code: 0 });
  });
});

describeRedis('a Redis with a password', () => {
  let server;
  beforeAll(async () => void (server = await startRedis()), 120_000);
  afterAll(() => server?.stop());

  test('is reached with it, and neither it nor a wrong one is printed', async () => {
    await server.command('config', 'set', 'requirepass', 'hunter/2');
    const migrate = (password) =>
      run(['migrate', '--store', server.url.replace('//', `//:${password}@`)]);
    expect(await migrate('hunter%2F2')).toMatchObject({
      code: 0,
      stdout: `${server.url} is up to date.\n`,
    });
    expectError(await migrate('hunter3'), /^(?!.*hunter).*WRONGPASS/);
  });
});
