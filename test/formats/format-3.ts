// What format 3 added, each part under a receiver's name of its own. The library is passed in, since the
// writer uses the build and the test the source.
import { createServer } from 'node:http';
import { until } from '../support/wait.js';
import { postTo, RETENTION_MS, SECRET, STACK, TEXT } from './events.js';

const ENCRYPTION_KEY = 'fixture-encryption-key-5d0b-93ae-41c7';
const OPTIONS = { secret: SECRET, logger: false, pollMs: 50, retentionMs: RETENTION_MS };

const bodyOf = (id, type = 'mail') => ({ id, type, text: TEXT });
const listed = (id) => ({ id, type: 'mail', payload: bodyOf(id) });
const CONFLICTING = { ...bodyOf('done'), text: 'Other content' };

const deliver = ({ sign }, receiver, body) =>
  postTo(createServer(receiver.listener), sign({ secret: SECRET, body }));

const untilCount = ({ log }, state, count) =>
  until(async () => (await log.counts())[state] === count);

/** Runs `work` on a receiver, and closes that. */
async function using(core, options, work) {
  const receiver = core.createReceiver({ ...OPTIONS, ...options });
  await work(receiver).finally(() => receiver.close());
}

/** `open` gives a store with those options on the fixture's database. */
interface Part {
  write(core, open: (options?) => object): Promise<void>;
  check(core, open: (options?) => object): Promise<void>;
}

const kept: Part = {
  write(core, open) {
    const handlers = { mail() {}, 'invoice.*'() {} };
    return using(core, { name: 'kept', store: open(), handlers }, async (receiver) => {
      await deliver(core, receiver, bodyOf('done'));
      await untilCount(receiver, 'done', 1);
      await receiver.log.replay('done', { actor: 'Zoë' });
      await untilCount(receiver, 'done', 1);
      await deliver(core, receiver, bodyOf('ignored', 'unheard'));
      await deliver(core, receiver, CONFLICTING);
    });
  },

  async check(core, open) {
    const options = { name: 'kept', store: open() };
    let conflict;
    await using(core, { ...options, concurrency: 0 }, async (receiver) => {
      const { log } = receiver;
      expect(await log.handlers()).toMatchObject([{ key: 'invoice.*' }, { key: 'mail' }]);
      expect(await deliver(core, receiver, bodyOf('late', 'unheard'))).toBe('200 ignored');
      await log.discard('late');
      // A copy is told from a conflict, and from a copy of that, by the stored hashes.
      for (const body of [bodyOf('done'), CONFLICTING]) {
        expect(await deliver(core, receiver, body)).toBe('200 duplicate');
      }
      const { items } = await log.list({ oldestFirst: true });
      expect(items).toMatchObject([
        { id: 'done', state: 'done', replayable: true, replays: [{ actor: 'Zoë' }] },
        { id: 'ignored', state: 'ignored', replayable: true },
        { state: 'dead', conflict: true, history: [{ code: 'id_conflict' }] },
      ]);
      expect(await log.counts()).toEqual({ pending: 0, running: 0, done: 1, dead: 1, ignored: 1 });
      conflict = items[2].id;
    });

    const ran = [];
    const handlers = { '*': ({ payload }) => void ran.push(payload) };
    await using(core, { ...options, handlers, concurrency: 1 }, async (receiver) => {
      expect(await receiver.log.replayDead()).toBe(0);
      for (const [n, id] of ['done', 'ignored', conflict].entries()) {
        expect(await receiver.log.replay(id)).toBe(true);
        await untilCount(receiver, 'done', n + 1);
      }
    });
    expect(ran).toEqual([bodyOf('done'), bodyOf('ignored', 'unheard'), CONFLICTING]);
  },
};

const swept: Part = {
  write(core, open) {
    const catchUp = () => ['fetched', 'discarded', 'redacted'].map(listed);
    const options = { name: 'swept', store: open(), handlers: { mail() {} }, catchUp };
    return using(core, options, async (receiver) => {
      await until(async () => (await receiver.log.catchUpStatus()).sweep);
      await receiver.ingest(listed('ingested'));
      await untilCount(receiver, 'done', 4);
      await receiver.log.discard('discarded');
      await receiver.log.redactEvent('redacted');
    });
  },

  async check(core, open) {
    const options = { name: 'swept', store: open() };
    let cursor;
    await using(core, { ...options, concurrency: 0 }, async ({ log }) => {
      const fetched = await log.get('fetched');
      expect(fetched).toMatchObject({ origin: 'fetched', payload: bodyOf('fetched') });
      expect(await log.get('ingested')).toMatchObject({ origin: 'ingested' });
      expect(await log.get('redacted')).toMatchObject({ redacted: true, replayable: false });
      const { sweep } = await log.catchUpStatus();
      expect(sweep).toMatchObject({ found: 3, missed: 3 });
      expect(Math.abs(sweep.until - fetched.receivedAt)).toBeLessThan(60_000);
      cursor = sweep.until;

      // The redacted record goes, as if it had expired, which leaves only its marker.
      const { records } = options.store;
      const { rows } = await records.list('swept', { limit: 9 });
      const expiry = { ...rows.find(({ size }) => size === 0), to: 'discarded', retentionMs: 0 };
      expect(await records.change('swept', [expiry])).toEqual([true]);
    });

    const [asked, ran] = [[], []];
    function catchUp({ since }) {
      asked.push(since);
      return ['fetched', 'discarded', 'redacted', 'missed'].map(listed);
    }
    catchUp.savesProgress = true;
    const handlers = { mail: ({ id }) => void ran.push(id) };
    await using(core, { ...options, handlers, catchUp }, async (receiver) => {
      await until(async () => (await receiver.log.catchUpStatus()).sweep.found === 4);
      await untilCount(receiver, 'done', 3);
    });
    expect([asked, ran]).toEqual([[cursor], ['missed']]);
  },
};

const encrypted: Part = {
  write(core, open) {
    async function mail(_, { step }) {
      await step('receipt', () => ({ text: TEXT }));
      throw new core.PermanentError('No such mailbox');
    }
    const store = open({ encryptionKey: ENCRYPTION_KEY });
    return using(core, { name: 'encrypted', store, handlers: { mail } }, async (receiver) => {
      await deliver(core, receiver, bodyOf('private'));
      await untilCount(receiver, 'dead', 1);
    });
  },

  async check(core, open) {
    await using(core, { name: 'encrypted', store: open(), concurrency: 0 }, async ({ log }) => {
      const record = await log.get('private');
      expect(record).toMatchObject({ encrypted: true, history: [{ error: '[encrypted]' }] });
      expect(record.payload).toBeUndefined();
    });

    const ran = [];
    const mail = async ({ payload }, { step }) =>
      void ran.push(payload, await step('receipt', () => 'run again'));
    const store = open({ encryptionKey: ENCRYPTION_KEY });
    await using(core, { name: 'encrypted', store, handlers: { mail } }, async (receiver) => {
      const { history } = await receiver.log.get('private');
      expect(history).toMatchObject([
        { error: 'No such mailbox', stack: expect.stringContaining(STACK) },
      ]);
      await receiver.log.replay('private');
      await untilCount(receiver, 'done', 1);
    });
    expect(ran).toEqual([bodyOf('private'), { text: TEXT }]);
  },
};

const LATEST = { name: 'latest', latestBy: () => 'account ✉' };

const latest: Part = {
  write: (core, open) =>
    using(core, { ...LATEST, store: open(), concurrency: 0 }, (receiver) =>
      deliver(core, receiver, bodyOf('earlier')),
    ),

  async check(core, open) {
    const options = { ...LATEST, store: open() };
    await using(core, { ...options, concurrency: 0 }, (receiver) =>
      deliver(core, receiver, bodyOf('later')),
    );
    const ran = [];
    const handlers = { mail: ({ id }) => void ran.push(id) };
    await using(core, { ...options, handlers }, (receiver) => untilCount(receiver, 'done', 2));
    expect(ran).toEqual(['later']);
  },
};

export const FORMAT_3: Record<string, Part> = {
  'ignored events, payloads, conflicts and handler keys': kept,
  "fetched events, the markers of erased ones and the sweep's cursor": swept,
  'encrypted records': encrypted,
  'versions that go by arrival': latest,
};
