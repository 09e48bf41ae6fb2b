import { withDatabase } from '../databases';
import { measure } from '../measure';
import { interleaved, short, times, whole } from '../numbers';

const LIMIT = ['the memory store', 'product.fastify', { store: { kind: 'memory' } }];
const queue = (name: string) => `../peers/queues.${name}`;

const PATHS = [
  {
    path: 'Redis',
    kind: 'redis',
    count: 30_000,
    peers: [['BullMQ', queue('bullmq')], ['bee-queue', queue('beeQueue')], LIMIT],
  },
  {
    path: 'Redis, 500 order keys',
    kind: 'redis',
    count: 30_000,
    options: { ordered: true },
    peers: [['GroupMQ', queue('groupmq')]],
  },
  {
    path: 'PostgreSQL',
    kind: 'postgres',
    count: 20_000,
    peers: [['graphile-worker', queue('graphile')], ['pg-boss', queue('pgBoss')], LIMIT],
  },
  { path: 'SQLite', kind: 'sqlite', count: 16_000, peers: [['insert and update', 'peers.sqlite']] },
  { path: 'MySQL', kind: 'mysql', count: 16_000, peers: [['insert and update', 'peers.mysql']] },
  { path: 'memory', count: 40_000, peers: [['a Set', 'peers.fastify']] },
  { path: 'memory, Koa', app: 'koa', count: 40_000, peers: [['a Set', 'peers.koa']] },
  { path: 'memory, Express', app: 'express', count: 24_000, peers: [['a Set', 'peers.express']] },
  {
    path: 'memory, Express, route mode',
    app: 'expressRoute',
    count: 24_000,
    peers: [['a Set', 'peers.express']],
  },
];

const HEADS = ['events/s', 'p99 ms', 'CPU µs'];
const figures = ({ perSecond, p99, cpu }) => [whole(perSecond), short(p99), whole(cpu)];

export async function receiving({ table, bar, wants }) {
  const row = table('path', ...HEADS, 'peer', ...HEADS, 'to the peer');
  for (const { path, kind = 'memory', app = 'fastify', count, options, peers } of PATHS) {
    if (!wants(path)) continue;
    const [ours, ...others] = await withDatabase(kind, (database) =>
      interleaved([
        () => measure(`product.${app}`, database, count, options),
        ...peers.map(
          ([, peer, settings]) =>
            () =>
              measure(peer, database, count, settings),
        ),
      ]),
    );
    const to = ({ perSecond }) => times(ours.perSecond / perSecond);
    others.forEach((theirs, index) => {
      const first = [path, ...figures(ours)];
      const [name] = peers[index];
      row(...first.map((cell) => (index === 0 ? cell : '')), name, ...figures(theirs), to(theirs));
      if (peers[index] !== LIMIT) bar(path, name, ours.perSecond, theirs.perSecond);
    });
  }
}

/** Each handler adds a row to PostgreSQL, in the transaction that finishes its event. */
export async function exactlyOnce({ table }) {
  const row = table('with', ...HEADS, 'to pg-boss');
  const contenders = [
    ['`store.markDone`', 'product.fastify', { writes: 'markDone' }],
    ['`store.transaction`', 'product.fastify', { writes: 'transaction' }],
    ['`store.transaction` in 0.1.0', 'product.fastify', { writes: 'transaction', released: true }],
    ['pg-boss, 2 jobs to a transaction', queue('pgBoss'), { writes: true, batchSize: 2 }],
    ['pg-boss, 100 jobs to a transaction', queue('pgBoss'), { writes: true, batchSize: 100 }],
  ];
  const results = await withDatabase('postgres', (database) =>
    interleaved(
      contenders.map(
        ([, app, options]) =>
          () =>
            measure(app, database, 8000, options),
      ),
    ),
  );
  const best = Math.max(...results.slice(-2).map(({ perSecond }) => perSecond));
  results.forEach((result, index) =>
    row(contenders[index][0], ...figures(result), times(result.perSecond / best)),
  );
}
