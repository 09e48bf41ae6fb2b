// What a record holds that the log does not show: its order key, version, expiry and next attempt.
// A release's own store writes each, and this one must act on it after the upgrade.
import * as redis from '@tmailr-webhook/redis';
import * as sql from '@tmailr-webhook/sql';
import { releasedEntry, RELEASES } from '../support/released.js';
import { until } from '../support/wait.js';
import { STORES } from './stores.js';

const HOUR = 3_600_000;
const QUEUE = 'mail||';
const DONE = { to: 'done', retentionMs: HOUR, keep: true };
const HISTORY = JSON.stringify([{ attempt: 1, at: new Date(), error: 'Refused' }]);
const DEAD = { to: 'dead', error: 'refused', history: HISTORY };

/** Format 1 reads `lane` and the summary's `at`, and later ones `queue` and `receivedAt`. */
const entry = (key, changes?) => ({
  key,
  token: 'worker',
  type: 'mail',
  tenant: '',
  tags: [],
  lane: 'mail',
  queue: QUEUE,
  order: '',
  receivedAt: 1000,
  summary: JSON.stringify({ id: key, at: 1000 }),
  content: { meta: '{}', body: Buffer.from(key) },
  leaseMs: 0,
  ...changes,
});

const taking = (queue) => ({
  token: 'worker',
  leaseMs: HOUR,
  maxBytes: 1e6,
  queues: [{ queue, limit: 9 }],
});

for (const [name, kind] of Object.entries(STORES)) {
  kind.describe()(name, () => {
    let server;
    beforeAll(async () => void (server = await kind.start()), 120_000);
    afterAll(() => server?.stop());

    describe.each(RELEASES)('from $version', ({ version, format }) => {
      const released = jest.requireActual(releasedEntry(version, name === 'redis' ? name : 'sql'));
      let client, writer, old, store;

      beforeEach(async () => {
        client = kind.connect(await kind.emptyDatabase(server.url));
        writer = released[kind.factory](client);
        old = format === 1 ? { insert: writer.enqueue, settle: writer.settle } : writer.queue;
        // It upgrades at its first call.
        store = { ...sql, ...redis }[kind.factory](client);
      });
      afterEach(() => kind.end(client));

      /** Has the release store a record, and end its first attempt. */
      async function ended(key, ending, changes?) {
        await old.insert('s', entry(key, { leaseMs: HOUR, ...changes }));
        await old.settle('s', { key, token: 'worker', ...ending });
      }

      const find = async (key) => (await store.records.find('s', [key], false))[0];

      async function change(key, to) {
        const details = { to, queue: QUEUE, history: '' };
        return store.records.change('s', [{ ...(await find(key)), ...details }]);
      }

      const finish = (key, changes?) =>
        store.queue.settle('s', { key, token: 'worker', ...DONE, ...changes });

      /** Takes and finishes all that is due, and gives the keys of each take, until one is empty. */
      async function drain() {
        const taken = await store.queue.take('s', taking(QUEUE));
        if (taken.length === 0) return [];
        for (const { key, superseded } of taken) await finish(key, { skipped: superseded });
        const keys = taken.map(({ key, superseded }) => (superseded ? `${key} skipped` : key));
        return [keys.join(), ...(await drain())];
      }

      it('keeps the order key of a record in any state', async () => {
        const order = 'o';
        await ended('kept', DONE, { order });
        await ended('dead', DEAD, { order });
        await old.insert('s', entry('running', { order, leaseMs: HOUR }));
        await old.insert('s', entry('behind', { order }));

        for (const key of ['dead', 'kept']) expect(await change(key, 'replayed')).toEqual([true]);
        await store.queue.insert('s', entry('new', { order }));
        expect(await drain()).toEqual([]);
        await finish('running');
        expect(await drain()).toEqual(['behind', 'dead', 'kept', 'new']);
      });

      it('keeps when each record expires', async () => {
        await ended('recent', DONE);
        await ended('dead', DEAD);
        await ended('expired', { ...DONE, retentionMs: 1 });

        expect(await until(() => store.prune('s', 9), 3000)).toBe(1);
        const { rows } = await store.records.list('s', { limit: 9, oldestFirst: true });
        expect(rows.map(({ key }) => key)).toEqual(['recent', 'dead']);
      });

      it('keeps a retry waiting, in its queue and in the group of its error', async () => {
        const retry = { to: 'pending', delayMs: HOUR, lane: 'mail', queue: QUEUE, refund: false };
        await ended('dead', DEAD);
        await ended('later', { ...DEAD, ...retry });

        expect(await store.records.groups('s', { by: 'error', limit: 9 })).toMatchObject([
          { dead: 1, pending: 1, failing: 2, failingSince: expect.any(Number) },
        ]);
        expect(((await find('later')).dueAt - Date.now()) / HOUR).toBeCloseTo(1, 1);
        expect(await drain()).toEqual([]);
        await change('later', 'due');
        expect(await drain()).toEqual(['later']);
      });

      if (format === 1) return;

      it("keeps each record's version, as a given one", async () => {
        const order = 'o';
        await ended('kept', DONE, { order, version: 1 });
        await ended('dead', DEAD, { order, version: 2 });
        await old.insert('s', entry('waiting', { order, version: 3 }));

        await store.queue.insert('s', entry('new', { order, version: 4 }));
        for (const key of ['dead', 'kept']) await change(key, 'replayed');
        expect(await drain()).toEqual(['waiting skipped', 'new', 'dead skipped', 'kept skipped']);
      });

      it('counts the version of a record that was replayed after its key had forgotten it', async () => {
        const order = 'o';
        await ended('kept', DONE, { order, version: 5 });
        await ended('brief', { ...DONE, retentionMs: 1 }, { order, version: 5 });
        await until(() => writer.prune('s', 9), 3000);
        await writer.prune('s', 9);
        const [kept] = await writer.records.find('s', ['kept'], false);
        await writer.records.change('s', [
          { ...kept, to: 'replayed', queue: 'other', history: '' },
        ]);

        await store.queue.insert('s', entry('stale', { order, version: 4 }));
        await store.queue.take('s', taking('other'));
        expect(await store.queue.superseded('s', 'kept', 9)).toMatchObject([{ key: 'stale' }]);
      });

      it("keeps an idle order key's version for its retention, and no longer", async () => {
        await ended('recent', DONE, { order: 'recent', version: 5 });
        await ended('expired', { ...DONE, retentionMs: 1 }, { order: 'expired', version: 5 });

        await until(() => store.prune('s', 9), 3000);
        await store.prune('s', 9);
        await store.queue.insert('s', entry('stale', { order: 'recent', version: 4 }));
        await store.queue.insert('s', entry('fresh', { order: 'expired', version: 4 }));
        expect(await drain()).toEqual(['stale skipped,fresh']);
      });
    });
  });
}
