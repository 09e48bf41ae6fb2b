import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { withApp } from '../app';
import { LABELS, withDatabase } from '../databases';
import { load, requestsOf } from '../load';
import { interleaved, now, ROUNDS, short, times, whole } from '../numbers';

const kindsFor = (wants) => Object.keys(LABELS).filter((kind) => wants(LABELS[kind]));

/** Runs `use` on a store with `count` due events of the type `bulk`, spread over these tenants. */
function withBacklog(database, count: number, tenants: string[], use) {
  return withApp(
    'flow.site',
    { store: { ...database.fresh(), maxEvents: 200_000 } },
    async (app) => {
      await app.ask('fill', count, 'bulk', tenants);
      // Or the system would write the fill out some seconds later, and a commit would wait behind it.
      execFileSync('sync');
      return use(app);
    },
  );
}

const BULK = { type: 'bulk', tenant: 'big' };
const [OTHER_TYPE, OTHER_TENANT] = [
  { ...BULK, type: 'other' },
  { ...BULK, tenant: 'other' },
];
const rateLimit = { limit: 50, windowMs: 1000 };
const CASES = {
  'type paused': [{ pause: { type: 'bulk' } }, OTHER_TYPE],
  'tenant paused': [{ pause: { tenant: 'big' } }, OTHER_TENANT],
  'type throttled': [{ rateLimit }, OTHER_TYPE],
  'tenant throttled': [{ rateLimit: { ...rateLimit, per: 'tenant' } }, OTHER_TENANT],
  'type flooding': [{}, OTHER_TYPE],
  'tenant flooding': [{}, OTHER_TENANT],
};

/** The longest wait of ten events, beside 100,000 whose handlers take 50 ms. */
export async function turns({ table, wants }) {
  const row = table('store', ...Object.keys(CASES));
  async function longestWaits({ port, ask }) {
    const longest = [];
    let sent = 0;
    for (const [policy, kind] of Object.values(CASES)) {
      await ask('use', { handlerMs: 50, ...policy });
      const waits = [];
      while (waits.length < 10) {
        await sleep(waits.length === 0 ? 500 : 73);
        const request = requestsOf(1, 256, () => kind);
        const { startedAt } = await load(port, request, { connections: 1 });
        waits.push((await ask('handled', ++sent)) - startedAt);
      }
      longest.push(short(Math.max(...waits)));
    }
    return longest;
  }
  for (const kind of kindsFor(wants)) {
    const waits = await withDatabase(kind, (database) =>
      withBacklog(database, 103_000, [BULK.tenant], longestWaits),
    );
    row(LABELS[kind], ...waits);
  }
}

export async function tenants({ table, wants }) {
  const row = table('store', 'one tenant, events/s', '10,000 tenants', 'ratio');
  const count = 100_000;
  const measure = (database, spread: number) =>
    withBacklog(
      database,
      count,
      Array.from({ length: spread }, (_, index) => `t${index}`),
      async ({ ask }) => {
        const startedAt = now();
        await ask('use', {});
        return { perSecond: (1000 * count) / ((await ask('handled', count)) - startedAt) };
      },
    );
  for (const kind of kindsFor(wants)) {
    const [one, many] = await withDatabase(kind, (database) =>
      interleaved(
        [() => measure(database, 1), () => measure(database, 10_000)],
        Math.min(ROUNDS, 3),
      ),
    );
    row(
      LABELS[kind],
      whole(one.perSecond),
      whole(many.perSecond),
      times(many.perSecond / one.perSecond),
    );
  }
}

export async function idle({ table }) {
  const row = table('store', 'calls in 20 s', '0.1.0');
  const count = (store, released: boolean) =>
    withApp('flow.idle', { store, released }, async ({ ask }) => {
      await sleep(3500);
      const before = await ask('calls');
      await sleep(20_000);
      return (await ask('calls')) - before;
    });
  for (const kind of ['redis', 'postgres', 'mysql'] as const) {
    const calls = await withDatabase(kind, ({ fresh }) =>
      Promise.all([count(fresh(), false), count(fresh(), true)]),
    );
    row(LABELS[kind], ...calls);
  }
}
