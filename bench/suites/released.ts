import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { timed } from '../measure';
import { median, ratioAndRange, RUNS, sized, whole } from '../numbers';

const SLICE = sized(3000);
const WARM_UP_SLICES = 2;
const SLICES = 4;
/** Two processes of one build can differ by a tenth for as long as they live, so it takes many. */
const PAIRS = 3 * RUNS;

const ROWS = [
  ...['sqlite', 'redis', 'postgres', 'mysql'].map((kind) => ({ kind, label: LABELS[kind] })),
  { kind: 'mysql', label: 'MySQL, given a pool', givenClient: true },
];

/** Both apps stay up and take short turns, so that a machine whose speed drifts treats them alike. */
async function takeTurns(apps, database) {
  const totals = apps.map(() => ({ ms: 0, appMs: 0, serverMs: 0 }));
  for (let turn = -WARM_UP_SLICES; turn < SLICES; turn++) {
    for (const index of turn % 2 ? [1, 0] : [0, 1]) {
      const spent = await timed(apps[index], database, SLICE);
      if (turn >= 0) for (const name in totals[index]) totals[index][name] += spent[name];
    }
  }
  const count = SLICE * SLICES;
  return totals.map(({ ms, appMs, serverMs }) => ({
    perSecond: (1000 * count) / ms,
    app: (1000 * appMs) / count,
    server: (1000 * serverMs) / count,
  }));
}

/** Receiving on each durable store, beside the last release. */
export async function released({ table, wants }) {
  const cpuHeads = ['app CPU µs', "0.2.0's", 'server CPU µs', "0.2.0's"];
  const row = table('store', 'events/s', ...cpuHeads, 'to 0.2.0', 'range');
  for (const { kind, label, givenClient } of ROWS) {
    if (!wants(label)) continue;
    const pairs = [];
    await withDatabase(kind, async (database) => {
      const withBuild = (released, use) =>
        withApp('product.fastify', { store: { ...database.fresh(), givenClient }, released }, use);
      while (pairs.length < PAIRS) {
        await withBuild(false, (one) =>
          withBuild(true, async (other) => pairs.push(await takeTurns([one, other], database))),
        );
      }
    });
    const [ours, theirs] = [0, 1].map((index) => ({ runs: pairs.map((pair) => pair[index]) }));
    const figure = ({ runs }, name) => whole(median(runs.map((run) => run[name])));
    const cpu = ['app', 'server'].flatMap((name) => [figure(ours, name), figure(theirs, name)]);
    row(label, figure(ours, 'perSecond'), ...cpu, ...ratioAndRange(ours, theirs));
  }
}
