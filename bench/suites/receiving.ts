import { withDatabase } from '../databases';
import { measure } from '../measure';
import { interleaved, short, times, whole } from '../numbers';

const PATHS = [
  ['Redis, Fastify', 'redis', 'fastify', 'bullmq', 'BullMQ', 30_000],
  ['PostgreSQL, Fastify', 'postgres', 'fastify', 'pgBoss', 'pg-boss', 16_000],
  ['SQLite, Fastify', 'sqlite', 'fastify', 'sqlite', 'insert and update', 16_000],
  ['MySQL, Fastify', 'mysql', 'fastify', 'mysql', 'insert and update', 16_000],
  ['memory, Express', 'memory', 'express', 'express', 'a Set', 30_000],
  ['memory, Koa', 'memory', 'koa', 'koa', 'a Set', 60_000],
  ['memory, Fastify', 'memory', 'fastify', 'fastify', 'a Set', 60_000],
  ['memory, Express, route mode', 'memory', 'expressRoute', 'express', 'a Set', 30_000],
];

export async function receiving({ table, bar, wants }) {
  const row = table(
    'path',
    'peer',
    'events/s',
    "peer's",
    'ratio',
    'p99 ms',
    "peer's",
    'CPU µs',
    "peer's",
  );
  for (const [path, kind, app, peer, peerName, count] of PATHS.filter(([path]) => wants(path))) {
    const [ours, theirs] = await withDatabase(kind, (database) =>
      interleaved([
        () => measure(`product.${app}`, database, count),
        () => measure(`peers.${peer}`, database, count),
      ]),
    );
    const both = (format, figure) => [format(ours[figure]), format(theirs[figure])];
    const ratio = times(ours.perSecond / theirs.perSecond);
    row(
      path,
      peerName,
      ...both(whole, 'perSecond'),
      ratio,
      ...both(short, 'p99'),
      ...both(whole, 'cpu'),
    );
    bar(path, peerName, ours.perSecond, theirs.perSecond);
  }
}
