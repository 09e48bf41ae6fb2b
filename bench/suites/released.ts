import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { timed } from '../measure';
import { ROUNDS, times, whole } from '../numbers';

const SLICE = 4000;
const WARM_UP_SLICES = 3;
const SLICES = 4;

const PATHS = [
  ['Redis, 500 order keys', 'redis', { ordered: true }],
  ...Object.entries(LABELS).map(([kind, label]) => [label, kind, {}]),
];

/** Both apps stay up and take short turns, so that a machine whose speed drifts treats them alike. */
async function addTurns(totals, apps, database) {
  for (let turn = -WARM_UP_SLICES; turn < SLICES; turn++) {
    for (const index of turn % 2 ? [1, 0] : [0, 1]) {
      const { ms, appMs, serverMs } = await timed(apps[index], database, SLICE);
      if (turn >= 0) [ms, appMs, serverMs].forEach((spent, n) => (totals[index][n] += spent));
    }
  }
}

export async function released({ table, wants }) {
  const row = table('path', 'events/s', 'app CPU µs', "0.1.0's", 'server', "0.1.0's", 'to 0.1.0');
  for (const [label, kind, options] of PATHS.filter(([label]) => wants(label))) {
    const totals = [0, 1].map(() => [0, 0, 0]);
    await withDatabase(kind, async (database) => {
      const withBuild = (released, use) =>
        withApp('product.fastify', { ...options, store: database.fresh(), released }, use);
      // Two processes of one build can differ by a tenth for as long as they live.
      for (let round = 0; round < ROUNDS; round++) {
        await withBuild(false, (one) =>
          withBuild(true, (other) => addTurns(totals, [one, other], database)),
        );
      }
    });
    const [ours, theirs] = totals;
    const count = SLICE * SLICES * ROUNDS;
    const cpu = [1, 2].flatMap((n) => [ours[n], theirs[n]].map((ms) => whole((1000 * ms) / count)));
    row(label, whole((1000 * count) / ours[0]), ...cpu, times(theirs[0] / ours[0]));
  }
}
