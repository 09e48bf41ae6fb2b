import { once } from 'node:events';
import net from 'node:net';
import { withApp } from '../app';
import { withDatabase } from '../databases';
import { eventOf, readMessages } from '../load';
import { interleaved, now, times, whole } from '../numbers';

const OK = 'HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n';
const FOUR = ['a', 'b', 'c', 'd'];
const DELIVERIES = 20_000;
const { data } = eventOf();

/** Answers every path but `/hanging`, and counts the distinct signed events that it answers. */
async function startSink() {
  const ids = new Set();
  let awaited;
  const server = net.createServer((socket) => {
    readMessages(
      socket.on('error', () => {}),
      (request) => {
        if (request.startsWith('POST /hanging')) return;
        socket.write(OK);
        if (request.includes(',v1=')) ids.add(/"id":"([^"]+)"/.exec(request)[1]);
        if (ids.size === awaited?.count) awaited.resolve(now());
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origins = Object.fromEntries(
    [...FOUR, 'hanging'].map((id) => [id, `http://127.0.0.1:${server.address().port}/${id}`]),
  );
  const more = (count) =>
    new Promise((resolve) => (awaited = { count: ids.size + count, resolve }));
  return { origins, more, close: () => server.close() };
}

async function measure(app: string, database, endpoints: string[], stuck = 0) {
  const sink = await startSink();
  return withApp(
    `senders.${app}`,
    { store: database.fresh(), origins: sink.origins },
    async ({ ask }) => {
      const deliver = async (count) =>
        (await Promise.all([sink.more(count), ask('produce', endpoints, count, data)]))[0];
      await deliver(DELIVERIES / 4);
      await ask('produce', ['hanging'], stuck, data);
      const startedAt = now();
      return { perSecond: (1000 * DELIVERIES) / ((await deliver(DELIVERIES)) - startedAt) };
    },
  ).finally(sink.close);
}

export async function sending({ table }) {
  const row = table('deliveries from Redis', 'per second', 'compared with', 'per second', 'ratio');
  const compare = (label, other, [ours, theirs]) =>
    row(
      label,
      whole(ours.perSecond),
      other,
      whole(theirs.perSecond),
      times(ours.perSecond / theirs.perSecond),
    );

  const rivals = await withDatabase('redis', (database) =>
    interleaved(['product', 'bullmq'].map((app) => () => measure(app, database, FOUR))),
  );
  compare('to four endpoints', 'BullMQ and undici', rivals);

  const neighbours = await withDatabase('redis', (database) =>
    interleaved([DELIVERIES, 0].map((stuck) => () => measure('product', database, ['a'], stuck))),
  );
  compare('to one, beside a hanging one with 20,000 waiting', 'the same one alone', neighbours);
}
