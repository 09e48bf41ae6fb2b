import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import { freshPrefix, insert, SCOPE, useServer } from './support.js';

describeRedis("redisStore's signals", () => {
  const suite = useServer();
  const connect = (options = {}, Client = Redis) =>
    suite.own(new Client(suite.server.url, { retryStrategy: () => 20, ...options }));
  const subscribers = async () =>
    `${await suite.server.command('client', 'list', 'type', 'pubsub')}`.split('id=').length - 1;
  let stops;

  function listen(store, scope = SCOPE) {
    const heard = [];
    stops.push(store.signals.listen(scope, (message) => heard.push(message)));
    return heard;
  }
  const reaches = (store, heard, message, scope = SCOPE) =>
    until(() => store.signals.notify(scope, message).then(() => heard.includes(message)));

  beforeEach(() => void (stops = []));
  afterEach(async () => {
    for (const stop of stops) stop();
    await until(async () => (await subscribers()) === 0);
  });

  it('reach only their own name, prefix and database, over one connection for each client', async () => {
    const [client, prefix] = [connect(), freshPrefix()];
    const stores = [
      redisStore(client, { prefix }),
      redisStore(client),
      redisStore(connect({ db: 1 }), { prefix }),
    ];
    const heard = stores.map((store) => listen(store));
    const otherName = listen(stores[0], 'other');
    await until(() => [...heard, otherName].every((messages) => messages.includes('')));
    expect(await subscribers()).toBe(2);

    await reaches(redisStore(connect(), { prefix }), heard[0], 'work');
    await reaches(stores[2], heard[2], 'last');
    expect([...heard[1], ...heard[2], ...otherName]).not.toContain('work');
  });

  it.each([
    [
      'its subscriber is cut off',
      Redis,
      () => suite.server.command('client', 'kill', 'type', 'pubsub'),
    ],
    ['Redis restarts', Redis, () => suite.server.restart()],
    ['Redis restarts under ioredis 5', Redis5, () => suite.server.restart()],
  ])('say that some were missed, and go on, after %s', async (_name, Client, upset) => {
    const store = redisStore(connect({}, Client), { prefix: freshPrefix() });
    const heard = listen(store);
    await until(() => heard.length === 1);
    await upset();
    await until(() => heard.length === 2);
    expect(heard).toEqual(['', '']);
    await reaches(store, heard, 'work');
  });

  /** Runs a receiver in a process of its own, which ends its client and never closes the receiver. */
  async function runProgram(driver, options, ending) {
    const program = `
      const { Redis } = require(${JSON.stringify(require.resolve(driver))});
      const { createReceiver } = require('@tmailr-webhook/core');
      const { redisStore } = require('./dist');
      const client = new Redis('${suite.server.url}', ${JSON.stringify(options)});
      client.on('error', () => {});
      const store = redisStore(client, { prefix: 'locked' });
      createReceiver({ secret: 'a-secret-for-these-tests-only', store, handlers: { '*'() {} }, logger: false });
      // Redis resets a connection that has a command behind its QUIT, and the answer can be lost.
      const end = () => store.signals.notify('', 'work').then(() => client.${ending}()?.catch(() => {}));
      ${options.username ? 'store.migrate().then(() => setTimeout(end, 200));' : "store.signals.listen('', (message) => message || end());"}
    `;
    const cwd = `${__dirname}/..`;
    return promisify(execFile)(process.execPath, ['-e', program], { cwd, timeout: 20_000 });
  }

  it.each([
    ['ioredis', 'quit'],
    ['ioredis5', 'disconnect'],
  ])('let a program on %s exit after `%s`', async (driver, ending) => {
    expect(await runProgram(driver, {}, ending)).toEqual({ stdout: '', stderr: '' });
  });

  describe('for a user who may not use channels', () => {
    const user = { username: 'app', password: 'pass', enableReadyCheck: false };
    const refusals = async () =>
      /NOPERM:count=(\d+)/.exec(await suite.server.command('info', 'errorstats'))?.[1];

    beforeAll(() => {
      const rules = ['on', '>pass', '~locked:*', 'resetchannels', '+@all', '-@dangerous'];
      return suite.server.command('acl', 'setuser', 'app', ...rules);
    });

    it('fail no write, and are not tried again at once', async () => {
      const store = redisStore(connect(user), { prefix: 'locked' });
      await store.migrate();
      await suite.server.command('config', 'resetstat');
      const heard = listen(store);
      for (const key of ['a', 'b', 'c']) {
        expect(await insert(store, key)).toBe('stored');
        await store.signals.notify(SCOPE, 'work');
      }
      await until(async () => (await refusals()) === '2');
      expect(heard).toEqual([]);
    });

    it('print nothing, and let the program exit', async () => {
      expect(await runProgram('ioredis', user, 'quit')).toEqual({ stdout: '', stderr: '' });
    });
  });
});
