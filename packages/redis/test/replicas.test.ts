import { setTimeout as sleep } from 'node:timers/promises';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import {
  describeRedis,
  startRedis,
  startRedisReplica,
  startRedisSentinel,
} from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import {
  find,
  freshPrefix,
  insert,
  keysOf,
  listAll,
  MINUTE,
  SCOPE,
  startRelay,
  useServer,
} from './support.js';

describeRedis('redisStore with `replicas`', () => {
  const suite = useServer(startRedisSentinel);
  const connect = (options = {}, Client = Redis) =>
    suite.own(new Client({ ...suite.server.options, ...options }));
  const careful = (client, prefix = freshPrefix()) => redisStore(client, { prefix, replicas: 1 });
  const waiting = async () =>
    `${await suite.server.master.command('client', 'list')}`.match(
      /^id=\d+(?=.* flags=b .*cmd=wait)/m,
    );

  async function whileReplicaIsFrozen(work) {
    suite.server.replica.freeze();
    await work().finally(suite.server.replica.thaw);
  }

  it.each([
    ['ioredis 6', Redis],
    ['ioredis 5', Redis5],
  ])('answers once the replica has the event, on %s', async (_name, Client) => {
    const [prefix, options] = [freshPrefix(), { keyPrefix: 'app:', db: 2, stringNumbers: true }];
    const store = careful(connect(options, Client), prefix);
    const onReplica = redisStore(suite.own(new Redis(suite.server.replica.url, options)), {
      prefix,
    });
    expect(await until(() => insert(store, 'a').catch(() => false))).toBe('stored');
    expect(await find(onReplica, 'a')).toMatchObject({ state: 'pending' });
  });

  it('confirms no event, copy or step while the replica is silent, and leaves the client free', async () => {
    const client = connect();
    const store = careful(client);
    await insert(store, 'running', { leaseMs: MINUTE });
    const lease = { key: 'running', token: 'token-running', leaseMs: MINUTE };

    await whileReplicaIsFrozen(async () => {
      let answered = false;
      const first = insert(store, 'a').finally(() => (answered = true));
      first.catch(() => {});
      await until(waiting);
      expect(await store.queue.renew(SCOPE, lease)).toBe(true);
      expect([await client.ping(), answered]).toEqual(['PONG', false]);
      await expect(first).rejects.toThrow('0 of the 1');

      const outcomes = await Promise.allSettled([
        insert(store, 'a', { token: 'copy' }),
        store.queue.renew(SCOPE, { ...lease, history: '[]' }),
      ]);
      expect(outcomes.map(({ reason }) => reason?.code)).toEqual([
        'store_unavailable',
        'store_unavailable',
      ]);
    });
    expect(await insert(store, 'a', { token: 'copy' })).toBe('duplicate');
  });

  it('does not take a lost connection for a confirmation', async () => {
    const store = careful(connect());
    await insert(store, 'a');
    await whileReplicaIsFrozen(async () => {
      const outcome = insert(store, 'b').catch((error) => error);
      const [id] = await until(waiting);
      await suite.server.master.command('client', 'kill', 'id', id.slice(3));
      expect(await outcome).toMatchObject({ code: 'store_unavailable' });
    });
    expect(await insert(store, 'c')).toBe('stored');
  });

  it("does not take another master's replicas for its own", async () => {
    const other = await startRedis();
    const relay = await startRelay(other);
    try {
      const client = suite.own(new Redis(relay.url));
      await client.ping();
      relay.target = suite.server.master;
      await expect(insert(careful(client), 'a')).rejects.toThrow('failed over');
    } finally {
      relay.close();
      await other.stop();
    }
  });

  it('warns when the option does not match the replicas', async () => {
    const warnings = (replicas, client = connect()) => redisStore(client, { replicas }).warnings();
    const direct = suite.own(new Redis(suite.server.master.url));
    expect(await warnings(0)).toEqual([expect.stringContaining('`replicas: 1`')]);
    expect(await warnings(0, direct)).toEqual([expect.stringContaining('`replicas: 1`')]);
    expect(await warnings(1)).toEqual([]);
    expect(await warnings(2)).toEqual([expect.stringContaining('has 1 connected')]);
    const second = await startRedisReplica(suite.server.master);
    expect(await warnings(1).finally(second.stop)).toEqual([
      expect.stringContaining('Set `replicas` to 2'),
    ]);
  });

  it('loses no acknowledged event in a planned failover', async () => {
    const { master, replica, failOver } = suite.server;
    const prefix = freshPrefix();
    const store = careful(connect(), prefix);
    const [acknowledged, calls] = [[], []];
    let [refused, sending] = [0, true];
    const sender = (async () => {
      for (let n = 0; sending; n++, await sleep(10)) {
        const key = `k${n}`;
        calls.push(
          insert(store, key).then(
            () => acknowledged.push(key),
            () => refused++,
          ),
        );
      }
    })();

    try {
      await until(() => acknowledged.length > 10);
      await failOver();
      // The old master takes writes until Sentinel demotes it, some 10 s later. This skips the wait.
      await until(() => refused > 0);
      await until(async () =>
        (await connect().info('server')).includes(`tcp_port:${replica.port}`),
      );
      await master.command('replicaof', replica.host, replica.port);
      const before = acknowledged.length;
      await until(() => acknowledged.length > before + 10, 30_000);
    } finally {
      sending = false;
      await sender.then(() => Promise.all(calls));
    }

    const promoted = redisStore(suite.own(new Redis(replica.url)), { prefix });
    expect(keysOf(await listAll(promoted))).toEqual(expect.arrayContaining(acknowledged));
  }, 60_000);
});
