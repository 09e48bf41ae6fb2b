import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { mebibytes, short } from '../numbers';
import { DONE, expectFull, PENDING, timeLog } from './growth';

/** The last release fills a store, and this build's first call upgrades it. */
async function figures(database) {
  const store = database.fresh();
  const survey = async (app) => {
    await expectFull(app);
    const size = mebibytes(await database.bytes(store.space));
    return { size, counts: short(await timeLog(app, 'counts')) };
  };
  const options = { store, intakeOnly: true };
  const before = await withApp('product.fastify', { ...options, released: true }, async (app) => {
    await app.ask('fill', 'done', DONE);
    await app.ask('fill', 'pending', PENDING);
    return survey(app);
  });
  const seconds = await withApp('upgrade.firstUse', { store }, async ({ ask }) => {
    const cpuMs = async () => (await ask('usage')).cpuMs + database.cpuMs();
    const already = await cpuMs();
    return [await ask('upgrade'), (await cpuMs()) - already].map((ms) => short(ms / 1000));
  });
  const after = await withApp('product.fastify', options, survey);
  return [...seconds, before.size, after.size, before.counts, after.counts];
}

export async function upgrade({ table, wants }) {
  const row = table(
    'store',
    'upgrade s',
    'CPU s',
    'size before',
    'after',
    '`counts` ms before',
    'after',
  );
  for (const [kind, label] of Object.entries(LABELS)) {
    if (kind !== 'memory' && wants(label)) row(label, ...(await withDatabase(kind, figures)));
  }
}
