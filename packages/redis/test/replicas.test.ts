import { setTimeout as sleep } from 'node:timers/promises';
import { tmailrWebhook } from '@tmailr-webhook/express';
import { redisStore } from '@tmailr-webhook/redis';
import express from 'express';
import { Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { closing } from '../../../test/support/cleanup.js';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import {
  describeRedis,
  startRedis,
  startRedisReplica,
  startRedisSentinel,
} from '../../../test/support/servers/redis.js';
import { freePort } from '../../../test/support/servers/process.js';
import { until } from '../../../test/support/wait.js';
import {
  find,
  finish,
  freshPrefix,
  insert,
  keysOf,
  listAll,
  MINUTE,
  SCOPE,
  startRelay,
  take,
  useServer,
} from './support.js';

describeRedis('redisStore on a master with a replica', () => {
  const suite = useServer(startRedisSentinel);
  const connect = (options = {}, Client = Redis) =>
    suite.own(new Client({ ...suite.server.options, ...options }));
  const careful = (client, prefix = freshPrefix()) => redisStore(client, { prefix });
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

  it('confirms no event, copy, step, change or shared value while the replica is silent, and leaves the client free', async () => {
    const client = connect();
    const store = careful(client);
    await insert(store, 'running', { leaseMs: MINUTE });
    const lease = { key: 'running', token: 'token-running', leaseMs: MINUTE };
    await insert(store, 'pending');
    const { key, seq, state } = await find(store, 'pending');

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
        store.records.change(SCOPE, [{ key, seq, state, to: 'discarded', retentionMs: MINUTE }]),
        store.values.swap(SCOPE, 'set', [{ key: 'limit', to: '1' }]),
      ]);
      expect(outcomes.map(({ reason }) => reason?.code)).toEqual(
        Array(4).fill('store_unavailable'),
      );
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
    const itsReplica = await startRedisReplica(other);
    const relay = await startRelay(other);
    try {
      const client = suite.own(new Redis(relay.url));
      await client.ping();
      relay.target = suite.server.master;
      await expect(insert(careful(client), 'a')).rejects.toThrow('failed over');
    } finally {
      relay.close();
      await Promise.all([other.stop(), itsReplica.stop()]);
    }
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

describeRedis('redisStore when replicas leave', () => {
  const suite = useServer();
  let replicas, prefix;
  const open = (options = {}, user = {}) =>
    redisStore(suite.own(new Redis(suite.server.url, user)), { prefix, ...options });
  const connected = (count) =>
    until(async () =>
      `${await suite.server.command('info')}`.includes(`connected_slaves:${count}`),
    );
  /** As a failover does, before it demotes the master. */
  const promote = (replica) => replica.command('replicaof', 'no', 'one');
  const sharedCount = () => `${prefix}:{name:${SCOPE}}:replicas`;
  const letAMinutePass = () =>
    suite.server.command('hincrby', sharedCount(), 'short-since', -MINUTE);

  beforeEach(async () => {
    replicas = await Promise.all([1, 2].map(() => startRedisReplica(suite.server)));
    prefix = freshPrefix();
  });
  afterEach(async () => {
    await Promise.all(replicas.map((replica) => replica.stop()));
    await connected(0);
  });

  it('stores nothing while one has just left, even in a new process, and then goes on without it', async () => {
    await insert(open(), 'first');
    for (const [left, replica] of [
      [1, replicas[0]],
      [0, replicas[1]],
    ]) {
      await promote(replica);
      await connected(left);
      const [store, key] = [open(), `with-${left}`];
      const refusal = `${left} of the ${left + 1}`;
      await expect(insert(store, key)).rejects.toThrow(refusal);
      await expect(insert(store, 'first', { token: 'copy' })).rejects.toThrow(refusal);
      await expect(store.check()).rejects.toThrow(refusal);
      expect(await find(store, key)).toBeUndefined();
      expect(await insert(store, `claim-${left}`, { content: undefined, leaseMs: MINUTE })).toBe(
        'leased',
      );

      await letAMinutePass();
      expect(await insert(store, key)).toBe('stored');
      await store.check();
    }
  });

  it('holds back a retry while one has just left, since a failover could undo its steps', async () => {
    const store = open();
    await insert(store, 'fresh');
    await insert(store, 'retried', { token: 'worker', leaseMs: MINUTE });
    await promote(replicas[0]);
    await connected(1);
    const again = { to: 'pending', delayMs: 0, queue: '', refund: false, history: '["step"]' };
    await finish(store, 'retried', again);
    expect(keysOf(await take(store))).toEqual(['fresh']);
    await letAMinutePass();
    expect(keysOf(await take(store))).toEqual(['retried']);
  });

  it('refuses a shared value or a change while one has just left, since a failover could undo it', async () => {
    const [store, routes] = [open(), open()];
    routes.servesRoutes(SCOPE);
    await insert(store, 'a');
    const { key, seq, state } = await find(store, 'a');
    const discard = () =>
      store.records.change(SCOPE, [{ key, seq, state, to: 'discarded', retentionMs: MINUTE }]);
    const swap = (on, name, isForRequest) =>
      on.values.swap(SCOPE, 'set', [{ key: name, to: '1', isForRequest }]);
    await promote(replicas[0]);
    await connected(1);
    await expect(discard()).rejects.toThrow('1 of the 2');
    await expect(swap(store, 'limit')).rejects.toThrow('1 of the 2');
    await expect(swap(store, 'nonce', true)).rejects.toThrow('1 of the 2');
    expect(await swap(routes, 'nonce', true)).toEqual([true]);

    await letAMinutePass();
    expect([await discard(), await swap(store, 'limit')]).toEqual([[true], [true]]);
  });

  // Razorpay's scheme records a nonce for each request. On TMailr's, a second type under one id sets a flag.
  it.each(['razorpay', 'tmailr'])(
    'serves a %s route while one has just left, and refuses a pause there',
    async (scheme) => {
      const webhook = tmailrWebhook({ scheme, secret: SECRET, store: open(), logger: false });
      const { log } = closing(webhook.receiver);
      const app = express().post('/', webhook, (_req, res) => res.status(204).end());
      const { origin } = await closing(serve(app));
      const deliver = async (type) =>
        (await post(origin, signed({ id: 'a', type }, { scheme }))).status;
      await log.pause({ type: 'before' });
      await promote(replicas[0]);
      await connected(1);
      expect([await deliver('one'), await deliver('other')]).toEqual([204, 204]);
      await expect(log.pause({ type: 'one' })).rejects.toThrow('1 of the 2');
    },
  );

  it('notices by its polls that one has come or gone, with no event', async () => {
    const store = open();
    await store.queue.poll(SCOPE);
    await replicas[0].kill();
    await connected(1);
    await store.queue.poll(SCOPE);
    await letAMinutePass();
    expect(await insert(store, 'a')).toBe('stored');
  });

  it('stops waiting for one that is frozen, and waits again once it is back', async () => {
    const store = open();
    await insert(store, 'a');
    replicas[0].freeze();
    await until(async () => {
      await store.queue.poll(SCOPE);
      return suite.server.command('hexists', sharedCount(), 'short-since');
    });
    await letAMinutePass();
    expect(await insert(store, 'b')).toBe('stored');
    replicas[0].thaw();
    await until(async () => {
      await store.queue.poll(SCOPE);
      return (await suite.server.command('hget', sharedCount(), 'count')) === '2';
    });
  });

  it('waits for them all for a user who may not run INFO', async () => {
    await suite.server.command(
      'acl',
      'setuser',
      'app',
      'on',
      '>pass',
      '~*',
      '+@all',
      '-@dangerous',
    );
    const user = { username: 'app', password: 'pass', enableReadyCheck: false };
    // A busy machine may count too few at first.
    await until(async () => {
      await insert(open({}, user), 'a').catch(() => {});
      return (await suite.server.command('hget', sharedCount(), 'count')) === '2';
    });
    await promote(replicas[0]);
    await connected(1);
    await expect(insert(open({}, user), 'b')).rejects.toThrow('of the 2');
  });

  it('waits for the number in `replicas`, whatever there are', async () => {
    await insert(open(), 'a');
    await promote(replicas[0]);
    await connected(1);
    expect(await insert(open({ replicas: 1 }), 'b')).toBe('stored');
    await expect(insert(open({ replicas: 2 }), 'c')).rejects.toThrow('1 of the 2');
  });

  it('calls nothing a duplicate once it has been demoted', async () => {
    const store = open();
    await insert(store, 'a');
    await suite.server.command('replicaof', '127.0.0.1', await freePort());
    const copy = insert(store, 'a', { token: 'copy' });
    await expect(copy.finally(() => promote(suite.server))).rejects.toThrow('READONLY');
  });
});
