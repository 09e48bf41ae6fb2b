import { withApp } from '../app';
import { withDatabase } from '../databases';
import { load, requestsOf } from '../load';
import { mebibytes, median, short, whole } from '../numbers';

const MIB = 2 ** 20;

/** Events pile up in Redis behind handlers that take a second each. */
export async function backlog({ table }) {
  const row = table('events sent', 'pending', 'live heap and buffers', 'resident');
  await withDatabase('redis', (database) =>
    withApp(
      'product.fastify',
      { store: database.fresh(), handlerMs: 1000 },
      async ({ port, ask }) => {
        for (let sent = 20_000; sent <= 200_000; sent += 20_000) {
          await load(port, requestsOf(20_000));
          if (![20_000, 100_000, 200_000].includes(sent)) continue;
          const { live, rss } = await ask('memory');
          row(whole(sent), whole((await ask('counts')).pending), mebibytes(live), mebibytes(rss));
        }
      },
    ),
  );
}

/** Large bodies arrive all at once while Redis is frozen. */
export async function burst({ table }) {
  const row = table('4 MiB bodies at once', 'offered', 'answered 503', 'peak resident');
  const [request] = requestsOf(1, 4 * MIB);
  for (const connections of [100, 400, 800]) {
    await withDatabase('redis', (database) =>
      withApp(
        'product.fastify',
        { store: database.fresh(), logger: false },
        async ({ port, ask }) => {
          await ask('counts');
          await ask('watchPeak');
          database.freeze();
          let refused = 0;
          const check = (answer) => void (answer.startsWith('HTTP/1.1 503') && refused++);
          await load(port, Array(connections).fill(request), { connections, check });
          if (refused !== connections) throw new Error('A frozen store was answered for');
          row(
            connections,
            mebibytes(connections * 4 * MIB),
            refused,
            mebibytes((await ask('memory')).peak),
          );
        },
      ),
    );
  }
}

/** One request at a time on the memory store, each held by its handler while memory is read. */
export async function bodies({ table }) {
  const row = table('body', 'ms to the answer', 'ms per MiB', 'memory while it runs', 'per byte');
  const count = 20;
  for (const bytes of [MIB / 4, MIB, 5 * MIB]) {
    const options = { store: { kind: 'memory' }, handlerMs: 600_000 };
    await withApp('product.fastify', options, async ({ port, ask }) => {
      await load(port, requestsOf(10, bytes), { connections: 1 });
      const before = await ask('memory');
      const { latencies } = await load(port, requestsOf(count, bytes), { connections: 1 });
      const each = ((await ask('memory')).live - before.live) / count;
      const ms = median(latencies);
      row(
        `${bytes / MIB} MiB`,
        short(ms),
        short((ms * MIB) / bytes),
        mebibytes(each),
        short(each / bytes),
      );
    });
  }
}
