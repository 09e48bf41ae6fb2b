import { setTimeout as sleep } from 'node:timers/promises';
import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { load, requestsOf } from '../load';
import { interleaved, now, times, whole } from '../numbers';

const BACKLOG = 30_000;
const WORKERS = 3;

/** Starts the workers at one moment, and gives their rate until the last handler has run. */
async function drain(workers) {
  const startedAt = now();
  await Promise.all(workers.map(({ ask }) => ask('start')));
  for (;;) {
    await sleep(100);
    const all = await Promise.all(workers.map(({ ask }) => ask('progress')));
    const handled = all.reduce((sum, { count }) => sum + count, 0);
    if (handled > BACKLOG) throw new Error('Some events were handled twice');
    const endedAt = Math.max(...all.map(({ lastHandledAt = 0 }) => lastHandledAt));
    if (handled === BACKLOG) return { perSecond: (1000 * BACKLOG) / (endedAt - startedAt) };
  }
}

async function measure(intake: string, worker: string, options) {
  await withApp(intake, { ...options, intakeOnly: true }, ({ port }) =>
    load(port, requestsOf(BACKLOG)),
  );
  const withWorkers = (started) =>
    started.length === WORKERS
      ? drain(started)
      : withApp(worker, { ...options, workerOnly: true }, (one) => withWorkers([...started, one]));
  return withWorkers([]);
}

export async function draining({ table, wants }) {
  const row = table('store', 'events/s', 'to 0.1.0', 'peer', 'events/s', 'to the peer');
  for (const [kind, peer, peerName] of [
    ['redis', '../peers/queues.bullmq', 'BullMQ'],
    ['postgres', '../peers/queues.graphile', 'graphile-worker'],
  ].filter(([kind]) => wants(LABELS[kind]))) {
    // On a shared server, one contender would pay for another's vacuum, or rewrite of the AOF.
    const run = (intake, worker, released?) => () =>
      withDatabase(kind, ({ fresh }) => measure(intake, worker, { store: fresh(), released }));
    const [ours, released, theirs] = await interleaved([
      run('product.fastify', 'product.worker'),
      run('product.fastify', 'product.worker', true),
      run(peer, peer),
    ]);
    const to = ({ perSecond }) => times(ours.perSecond / perSecond);
    row(
      LABELS[kind],
      whole(ours.perSecond),
      to(released),
      peerName,
      whole(theirs.perSecond),
      to(theirs),
    );
  }
}
