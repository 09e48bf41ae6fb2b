import { setTimeout as sleep } from 'node:timers/promises';
import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { load, requestsOf } from '../load';
import { interleaved, median, short } from '../numbers';

const WARM_UP = 2000;
const EVENTS = 15;

/** The pauses spread the events evenly over a peer's poll. */
function measure(app: string, database, maxPauseMs: number) {
  return withApp(app, { store: database.fresh() }, async ({ port, ask }) => {
    await load(port, requestsOf(WARM_UP));
    await ask('handled', WARM_UP);
    const delays = [];
    for (let sent = 1; sent <= EVENTS; sent++) {
      await sleep(20 + (maxPauseMs * sent) / EVENTS);
      const { startedAt } = await load(port, requestsOf(1), { connections: 1 });
      delays.push((await ask('handled', WARM_UP + sent)) - startedAt);
    }
    return { ms: median(delays) };
  });
}

export async function lone({ table }) {
  const row = table('store', 'request to handler, ms', 'peer', "peer's");
  for (const [kind, peer, peerName, maxPauseMs] of [
    ['redis', 'bullmq', 'BullMQ', 50],
    ['postgres', 'pgBoss', 'pg-boss', 480],
  ]) {
    const [ours, theirs] = await withDatabase(kind, (database) =>
      interleaved(
        ['product.fastify', `peers.${peer}`].map((app) => () => measure(app, database, maxPauseMs)),
        3,
      ),
    );
    row(LABELS[kind], short(ours.ms), peerName, short(theirs.ms));
  }
}
