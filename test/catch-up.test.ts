// Sweeps with a source of the user's own, and `ingest`. The receiver's `now` stands in for the time passing.
import { createReceiver, createWorker, memoryStore, RetryLaterError } from '@tmailr-webhook/core';
import { sqliteStore } from '@tmailr-webhook/sql';
import { once } from 'node:events';
import path from 'node:path';
import { z } from 'zod';
import { movable } from '../packages/core/test/engine/support';
import { closing } from './support/cleanup';
import { eachStore } from './support/each-store';
import { post, recordingLogger, SECRET, serve, signed } from './support/http';
import { listening } from './support/receiver';
import { releasedEntry } from './support/released';
import { removeFolder, tempFolder } from './support/servers/process';
import { gate, until } from './support/wait';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
let names = 0;

/** A provider, a clock, and receivers that share a store and sweep only when they are drained. */
function world(open = (store) => store) {
  const store = open(memoryStore());
  const it = { store, now: Date.now(), sent: [], asked: [], ran: [], name: `sweep${++names}` };
  const source = async function* ({ since, until }) {
    it.asked.push([since.getTime(), until.getTime()]);
    for (const { at, ...event } of it.sent.filter(({ at }) => since <= at && at < until)) {
      if (event.id === it.failAt) throw new Error('The provider is down.');
      yield { type: 'a', payload: { id: event.id }, sentAt: new Date(at), ...event };
    }
  };
  it.start = (options) =>
    listening({
      store,
      name: it.name,
      now: () => it.now,
      toleranceSeconds: 86_400,
      storeTimeoutMs: 20_000,
      resident: false,
      concurrency: 1,
      handlers: { a: ({ id }) => it.ran.push(id) },
      catchUp: source,
      ...options,
    });
  it.send = (...ids) => it.sent.push(...ids.map((id) => ({ id, at: it.now + 1 })));
  it.since = (ms) => ({ since: new Date(it.now - ms) });
  it.source = source;
  return it;
}

eachStore((open) => {
  it('starts from now, goes on with an overlap when due, and runs each event once', async () => {
    const w = world(open);
    w.sent.push({ id: 'before', at: w.now - MINUTE });
    const startedAt = w.now;
    const { receiver, send, outcomes, log } = await w.start();
    await receiver.drain();
    w.send('lost', 'delivered');
    await send({ id: 'delivered', type: 'a' });
    w.now += 14 * MINUTE;
    await receiver.drain();
    expect(w.asked).toEqual([[startedAt, startedAt]]);

    for (let round = 0; round < 2; round++) {
      w.now += 30 * MINUTE;
      await receiver.drain();
    }
    expect(w.asked.slice(1).map((period) => period.map((at) => (at - startedAt) / MINUTE))).toEqual(
      [
        [0, 41],
        [26, 71],
      ],
    );
    expect(await send({ id: 'lost', type: 'a', other: 'bytes' })).toBe('200 duplicate');
    expect(w.ran).toEqual(['delivered', 'lost']);
    expect(outcomes.alert).toMatchObject([{ kind: 'missed', failures: 1 }]);
    expect((await log.list()).items.map(({ origin }) => origin)).toEqual(['fetched', undefined]);
    expect((await log.catchUpStatus()).sweep).toMatchObject({ at: new Date(w.now), missed: 0 });
  });

  it('brings back nothing that was discarded, redacted or ignored, though a delivery may', async () => {
    const w = world(open);
    const { receiver, send, log } = await w.start({ drop: ['dropped'] });
    w.send('discarded', 'redacted');
    w.sent.push(
      { id: 'i', type: 'ignored', at: w.now + 1 },
      { id: 'd', type: 'dropped', at: w.now + 1 },
    );
    w.now += HOUR;
    expect(await receiver.catchUp({ ...w.since(DAY), dryRun: true })).toEqual({
      found: 4,
      missed: 2,
    });
    expect((await log.list()).items).toEqual([]);
    expect(await receiver.catchUp(w.since(DAY))).toEqual({ found: 4, missed: 2 });
    await receiver.drain();
    await log.discard('discarded');
    await log.redactEvent('redacted');

    const later = await w.start({ handlers: { '*'() {} }, drop: ['dropped'] });
    expect(await later.receiver.catchUp(w.since(DAY))).toEqual({ found: 4, missed: 0 });
    expect(await log.counts()).toMatchObject({ pending: 0, done: 1, ignored: 1 });
    expect(await send({ id: 'discarded', type: 'a' })).toBe('200 accepted');
  });

  it('sweeps at start-up, in one process at a time', async () => {
    const w = world(open);
    const finish = gate();
    let [running, most, sweeps] = [0, 0, 0];
    async function* catchUp() {
      most = Math.max(most, ++running);
      await finish.opened;
      running--;
      sweeps++;
      yield { id: 1, type: 'a', payload: {} };
    }
    const apps = [
      await w.start({ catchUp, resident: true }),
      await w.start({ catchUp, resident: true }),
    ];
    await until(() => running);
    const manual = Promise.all(apps.map(({ receiver }) => receiver.catchUp()));
    finish.open();
    expect(await manual).toEqual([
      { found: 1, missed: 0 },
      { found: 1, missed: 0 },
    ]);
    await until(() => w.ran.length);
    expect([most, sweeps >= 3, w.ran]).toEqual([1, true, ['1']]);
  });
});

it.each([
  ['in order', true, 0],
  ['in windows', false, 6],
])(
  'saves the progress of a source %s, leaves no gap, and alerts',
  async (_, savesProgress, slackHours) => {
    const w = world();
    const { receiver, outcomes, log } = await w.start({
      catchUp: Object.assign(w.source, { savesProgress }),
    });
    await receiver.drain();
    for (let n = 0; n < 300; n++) {
      w.send(`e${n}`);
      w.now += 5 * MINUTE;
    }
    w.failAt = 'e250';
    for (let round = 0; round < 3; round++) {
      w.now += HOUR;
      await receiver.drain();
    }
    expect(outcomes.alert.map(({ kind }) => kind)).toEqual(['missed', 'catch_up']);
    expect((await log.catchUpStatus()).sweep.error).toBe('The provider is down.');

    w.failAt = undefined;
    w.asked.length = 0;
    w.now += HOUR;
    await receiver.drain();
    expect(w.sent[250].at - w.asked[0][0]).toBeLessThan((slackHours + 0.5) * HOUR);
    expect(w.ran).toEqual(w.sent.map(({ id }) => id));
    expect((await log.catchUpStatus()).sweep.error).toBeUndefined();
  },
);

describe('an event whose `load` fails', () => {
  /** It is followed by more than a batch of events, and by one more than a window later. */
  async function failing(options) {
    const w = world();
    const { savesProgress, error = new Error('Not found.'), ...rest } = options;
    const app = await w.start({ catchUp: Object.assign(w.source, { savesProgress }), ...rest });
    await app.receiver.drain();
    w.fails = true;
    const load = async () => (w.fails ? Promise.reject(error) : { id: 'bad' });
    w.sent.push({ id: 'bad', at: w.now + 1, load });
    w.now += HOUR;
    w.send(...Array.from({ length: 120 }, (_, n) => `e${n}`));
    w.now += 7 * HOUR;
    w.send('last');
    w.now += HOUR;
    return { w, ...app };
  }

  it.each([
    ['saves its progress', { savesProgress: true }],
    ['is asked in windows', {}],
    ['must load every event for `eventId`', { eventId: ({ payload }) => payload.id }],
  ])('holds back no other, and is tried again, where the source %s', async (_, options) => {
    const { w, receiver, log, outcomes } = await failing(options);
    for (let round = 0; round < 3; round++, w.now += HOUR) await receiver.drain();
    expect(w.ran).toEqual(w.sent.slice(1).map(({ id }) => id));
    const { sweep } = await log.catchUpStatus();
    expect(sweep.until.getTime()).toBeLessThanOrEqual(w.sent[0].at);
    expect(sweep.error).toMatch(/"bad".*Not found/);
    expect(outcomes.alert.map(({ kind }) => kind)).toEqual(['missed', 'catch_up']);

    w.fails = false;
    await receiver.drain();
    expect([w.ran.length, w.ran.at(-1)]).toEqual([122, 'bad']);
    expect((await log.catchUpStatus()).sweep.error).toBeUndefined();
  });

  it('fails `catchUp()` until its id is remembered', async () => {
    const { receiver, log } = await failing({});
    await expect(receiver.catchUp()).rejects.toMatchObject({ code: 'catch_up_failed' });
    await log.remember(['bad']);
    expect(await receiver.catchUp()).toEqual({ found: 122, missed: 0 });
  });

  it('ends the sweep at once if the provider asks for a wait', async () => {
    const error = new RetryLaterError(HOUR);
    const { receiver, log } = await failing({ error });
    await expect(receiver.catchUp()).rejects.toBe(error);
    expect((await log.list()).items).toEqual([]);
  });
});

it('does not skip the time before a sweep that starts past the cursor', async () => {
  const w = world();
  const { receiver } = await w.start();
  await receiver.drain();
  w.send('early');
  w.now += 5 * HOUR;
  await receiver.catchUp(w.since(HOUR));
  await receiver.catchUp();
  await receiver.drain();
  expect(w.ran).toEqual(['early']);
});

describe('the cursor', () => {
  /** Events that were sent in the hour after the first sweep, and are still to be fetched. */
  async function behind(options = (_w): object => ({})) {
    const w = world();
    const app = await w.start(options(w));
    await app.receiver.drain();
    w.send('lost');
    w.now += HOUR;
    const cursor = async () => (await app.log.catchUpStatus()).sweep.until.getTime();
    return { w, cursor, ...app };
  }

  it('stays where it is in a dry run', async () => {
    const { w, receiver } = await behind();
    await receiver.catchUp({ dryRun: true });
    await receiver.drain();
    expect(w.ran).toEqual(['lost']);
  });

  it.each([
    ['back', -DAY, -HOUR],
    ['past the period that was asked for', DAY, -3 * MINUTE],
  ])('is not moved %s by a sweep that fails', async (_, sentIn, expected) => {
    let fails = false;
    const { w, receiver, cursor } = await behind((w) => {
      function* source() {
        if (!fails) return;
        yield { id: 1, type: 'a', payload: {}, sentAt: new Date(w.now + sentIn) };
        throw new Error('down');
      }
      return { catchUp: Object.assign(source, { savesProgress: true }) };
    });
    fails = true;
    await expect(receiver.catchUp()).rejects.toThrow('down');
    expect(await cursor()).toBe(w.now + expected);
  });

  it('stays where it is if a drain stops a source, and the sweep is still due', async () => {
    let stops = 0;
    const { w, receiver, cursor } = await behind((w) => ({
      async *catchUp(context) {
        if (stops-- > 0) await once(context.signal, 'abort');
        else yield* w.source(context);
      },
    }));
    stops = 1;
    await until(() => receiver.drain({ timeoutMs: 100 }).then(() => stops === 0, Boolean));
    expect(await cursor()).toBe(w.now - HOUR);
    await until(() => receiver.drain().then(() => w.ran.length));
  });

  it('comes back from the future when a wrong clock is put right', async () => {
    const w = world();
    const { receiver } = await w.start();
    await receiver.drain();
    w.now += DAY;
    await receiver.drain();
    w.now -= DAY;
    w.send('lost');
    w.now += 20 * MINUTE;
    await receiver.drain();
    expect(w.ran).toEqual(['lost']);
  });
});

it('alerts when drains keep stopping a sweep that gets nowhere', async () => {
  const catchUp = ({ signal }) => ({
    [Symbol.asyncIterator]: () => ({
      next: () => once(signal, 'abort').then(() => ({ done: true })),
    }),
  });
  const { receiver, outcomes, log } = await world().start({ catchUp });
  await until(() =>
    receiver.drain({ timeoutMs: 100 }).then(
      () => outcomes.alert.length,
      () => 0,
    ),
  );
  expect(outcomes.alert).toMatchObject([{ kind: 'catch_up', failures: 3 }]);
  expect((await log.catchUpStatus()).sweep.error).toContain('ran out of time');
});

it('stops a routine sweep that hangs after an hour, and frees the lock', async () => {
  const timers = jest.spyOn(globalThis, 'setTimeout');
  closing({ close: () => timers.mockRestore() });
  const w = world();
  const begun = gate();
  const catchUp = () => ({
    [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => begun.open()) }),
  });
  await w.start({ catchUp, resident: true });
  await begun.opened;
  const [timeIsUp] = timers.mock.calls.find(([, ms]) => ms === HOUR);
  timeIsUp();
  expect(await (await w.start()).receiver.catchUp()).toEqual({ found: 0, missed: 0 });
});

it('stores what a slow source gives without waiting for a full batch', async () => {
  const move = movable(performance);
  const w = world();
  const finish = gate();
  async function* catchUp() {
    move(2000);
    yield { id: 'slow', type: 'a', payload: {} };
    await finish.opened;
  }
  const { receiver, log } = await w.start({ catchUp });
  const sweeping = receiver.catchUp();
  await until(() => log.get('slow')).finally(finish.open);
  await sweeping;
});

it('fetches an event whose id another type has, and not again once that is discarded', async () => {
  const w = world();
  const { receiver, send, log } = await w.start();
  await send({ id: 1, type: 'other' });
  w.send(1);
  w.now += HOUR;
  expect(await receiver.catchUp(w.since(DAY))).toEqual({ found: 1, missed: 1 });
  expect(await log.discard('1:a')).toBe(true);
  expect(await receiver.catchUp(w.since(DAY))).toEqual({ found: 1, missed: 0 });
});

it('does not run an event that is stored as ignored while its payload is being fetched', async () => {
  const w = world();
  const old = await w.start({ handlers: { other() {} } });
  const load = async () => (await old.send({ id: 1, type: 'a' }), {});
  const { receiver, log } = await w.start({ catchUp: () => [{ id: 1, type: 'a', load }] });
  expect(await receiver.catchUp()).toEqual({ found: 1, missed: 0 });
  expect(await log.get('1')).toMatchObject({ state: 'ignored' });
});

it('catches up beside a resolver that gives no tenant, and runs each event once', async () => {
  const w = world();
  const catchUp = () => [1, 2].map((id) => ({ id, type: 'a', payload: {}, tenant: false }));
  const { receiver, send } = await w.start({ secret: () => SECRET, catchUp });
  await send({ id: 1, type: 'a' });
  expect(await receiver.catchUp()).toEqual({ found: 2, missed: 1 });
  expect(await send({ id: 2, type: 'a' })).toBe('200 duplicate');
});

it('stops a source that hangs when it closes, and frees the lock', async () => {
  const w = world();
  const begun = gate();
  const catchUp = () => ({
    [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => begun.open()) }),
  });
  const { receiver } = await w.start({ catchUp });
  const sweeping = receiver.catchUp().catch(({ code }) => code);
  await begun.opened;
  await receiver.close();
  expect(await sweeping).toBe('shutting_down');
  expect(await (await w.start()).receiver.catchUp()).toEqual({ found: 0, missed: 0 });
});

describe('never looks back to where ids may be forgotten', () => {
  const tooOld = (promise) =>
    expect(promise).rejects.toMatchObject({
      code: 'invalid_options',
      message: expect.stringContaining('`since`'),
    });

  it('by its retention, and alerts on a gap that it cannot fill', async () => {
    const w = world();
    const { receiver, outcomes } = await w.start();
    await tooOld(receiver.catchUp(w.since(7 * DAY + 1)));
    await receiver.drain();
    w.send('forgotten');
    w.now += 3 * DAY;
    w.send('in reach');
    w.now += 6 * DAY;
    await receiver.drain();
    expect([w.ran, outcomes.alert[0].kind]).toEqual([['in reach'], 'catch_up']);
  });

  it('by an earlier and shorter retention, even one from before catch-up was on', async () => {
    const w = world();
    const first = await w.start({ catchUp: undefined, retentionMs: 3 * DAY });
    await first.receiver.drain();
    const { receiver } = await w.start({ retentionMs: 30 * DAY });
    await tooOld(receiver.catchUp(w.since(4 * DAY)));
    await receiver.catchUp(w.since(2 * DAY));
    w.now += 20 * DAY;
    await tooOld(receiver.catchUp(w.since(21 * DAY)));
    await receiver.catchUp(w.since(19 * DAY));
  });

  it("by a worker's shorter retention, for as long as that worker runs", async () => {
    const move = movable(Date);
    const w = world();
    const { receiver } = await w.start({ now: () => Date.now(), concurrency: 0 });
    const options = { store: w.store, name: w.name, resident: false, retentionMs: DAY };
    const worker = closing(createWorker({ ...options, handlers: { a() {} } }));
    for (let round = 0; round < 2; round++) {
      await worker.drain();
      await tooOld(receiver.catchUp({ since: new Date(Date.now() - 2 * DAY) }));
      move(3 * DAY);
    }
  });

  it('by a source that gives more than it was asked for', async () => {
    const w = world();
    const sent = (id, ago) => ({ id, type: 'a', payload: {}, sentAt: new Date(w.now - ago) });
    const { receiver } = await w.start({ catchUp: () => [sent('old', 8 * DAY), sent('new', DAY)] });
    await receiver.drain();
    expect(w.ran).toEqual(['new']);
  });

  it.each([true, false])('by ids that expire during the sweep (`sentAt`: %s)', async (isDated) => {
    const w = world();
    function* catchUp({ since }) {
      w.now += HOUR;
      yield { id: 'expired', type: 'a', payload: {}, sentAt: isDated ? since : undefined };
    }
    const { receiver, log } = await w.start({ catchUp });
    await expect(receiver.catchUp(w.since(7 * DAY - MINUTE))).rejects.toThrow('forgotten');
    expect((await log.list()).items).toEqual([]);
  });

  it('with time to spare, so that a sweep after a very long gap can finish', async () => {
    const w = world();
    function* catchUp({ since }) {
      w.now += MINUTE;
      yield { id: since.getTime(), type: 'a', payload: {} };
    }
    const { receiver } = await w.start({ catchUp });
    await receiver.drain();
    w.now += 8 * DAY;
    expect(await receiver.catchUp()).toEqual({ found: 28, missed: 28 });
  });

  it('by the seven days of 0.2.0', async () => {
    const folder = tempFolder('catch-up');
    closing({ close: () => removeFolder(folder) });
    const file = path.join(folder, 'events.db');
    const [core, sql] = ['core', 'sql'].map((name) => require(releasedEntry('0.2.0', name)));
    const store = sql.sqliteStore(file);
    const old = core.createReceiver({
      scheme: 'stripe',
      secret: SECRET,
      store,
      handlers: { '*'() {} },
    });
    const { origin } = await closing(serve(old.listener));
    expect((await post(origin, signed({ id: 'evt_1' }, { scheme: 'stripe' }))).status).toBe(200);
    await old.close();
    store.close();

    const w = world(() => closing(sqliteStore(file)));
    const { receiver } = await w.start({ scheme: 'stripe', name: 'stripe' });
    await tooOld(receiver.catchUp(w.since(8 * DAY)));
    await receiver.catchUp(w.since(6 * DAY));
    await (await w.start({ scheme: 'stripe', name: 'new' })).receiver.catchUp(w.since(30 * DAY));
  });

  it('by the memory store making room', async () => {
    const w = world(() => memoryStore({ maxEvents: 1 }));
    const { receiver, send } = await w.start();
    for (const id of [1, 2]) await send({ id, type: 'a' }).then(() => receiver.drain());
    w.now += HOUR;
    await tooOld(receiver.catchUp(w.since(2 * HOUR)));
    await receiver.catchUp(w.since(MINUTE));
  });
});

it.each([
  [{ secret: () => ({ tenant: 'acme', secret: SECRET }) }, {}, "give each event's `tenant`"],
  [{}, { tenant: 'acme' }, 'leave `tenant` out'],
  [{ eventId: ({ headers }) => headers['x-id'] }, {}, 'read only `payload`'],
  [{ eventId: ({ rawBody }) => `${rawBody}` }, {}, 'read only `payload`'],
  [{}, { sentAt: '2026-01-01' }, '`sentAt` must be'],
  [{}, { id: ' ' }, '`id` must be'],
  [{}, { payload: undefined }, '`payload` must be'],
])("fails where its ids could differ from a delivery's: %#", async (options, event, fix) => {
  const catchUp = () => [{ id: 1, type: 'a', payload: {}, ...event }];
  const { receiver, log } = await world().start({ ...options, catchUp });
  await expect(receiver.catchUp()).rejects.toThrow(fix);
  expect((await log.list()).items).toEqual([]);
});

it('ingests an event the way of a delivered one', async () => {
  const w = world();
  const { receiver, send, log } = await w.start({
    eventId: ({ payload }) => payload.ref,
    events: { a: z.object({ ref: z.string(), n: z.coerce.number() }) },
    tags: ({ payload }) => [payload.n + 1],
  });
  const event = { id: 'unused', type: 'a', payload: { ref: 'r', n: '1' } };
  expect([await receiver.ingest(event), await receiver.ingest(event)]).toEqual([
    'accepted',
    'duplicate',
  ]);
  expect(await send({ type: 'a', ref: 'r', n: 1 })).toBe('200 duplicate');
  expect(await receiver.ingest({ id: 2, type: 'b', payload: {} })).toBe('ignored');
  await receiver.drain();
  expect([w.ran, await log.get('r')]).toMatchObject([['r'], { origin: 'ingested', tags: ['2'] }]);
  await expect(receiver.ingest({ ...event, tennant: 'a' })).rejects.toThrow('`tenant`');
  await expect(closing(createReceiver({ secret: SECRET })).ingest(event)).rejects.toThrow(
    'background',
  );
});

it('ingests an event only under the tenant that its delivery could have', async () => {
  const event = { id: 1, type: 'a', payload: {} };
  const plain = await world().start();
  await expect(plain.receiver.ingest({ ...event, tenant: 'acme' })).rejects.toThrow('`tenant` out');

  for (const tenant of ['acme', false]) {
    const secret = () => (tenant ? { tenant, secret: SECRET } : SECRET);
    const { receiver, send } = await world().start({ secret });
    await expect(receiver.ingest(event)).rejects.toThrow('`tenant: false`');
    expect(await receiver.ingest({ ...event, tenant })).toBe('accepted');
    expect(await send({ id: 1, type: 'a' })).toBe('200 duplicate');
  }
});

it('raises one alert among its processes for each silence', async () => {
  const options = { store: memoryStore(), handlers: { a() {} }, alert: { silenceMs: 200 } };
  const apps = [await listening(options), await listening(options)];
  const alerts = () => apps.flatMap(({ outcomes }) => outcomes.alert.map(({ kind }) => kind));
  await until(() => alerts().length === 1);
  await apps[0].send({ id: 1, type: 'a' });
  await until(() => alerts().length === 2);
  expect(alerts()).toEqual(['silence', 'silence']);
  expect((await apps[1].log.catchUpStatus()).lastAcceptedAt).toEqual(expect.any(Date));
});

describe('a worker that is given `catchUp`', () => {
  function worker({ store, name, source }, options) {
    const logger = recordingLogger();
    const given = { store, name, logger, catchUp: source, handlers: { a() {} }, ...options };
    const warnings = () => logger.text().match(/`catchUp` does nothing on a worker/g) ?? [];
    return { drain: closing(createWorker(given)).drain, warnings };
  }

  it('says once that nothing has swept, and not before a sweep is due', async () => {
    const it = world();
    const [early, late] = [worker(it), worker(it, { catchUpMs: 20 })];
    await until(() => late.warnings().length > 0);
    await Promise.all([early.drain(), late.drain()]);
    expect([early.warnings().length, late.warnings().length, it.asked]).toEqual([0, 1, []]);
  });

  it('says nothing if its receiver sweeps', async () => {
    const it = world();
    await (await it.start()).receiver.drain();
    const { drain, warnings } = worker(it, { catchUpMs: 1 });
    const dueAt = performance.now() + 1;
    await until(() => performance.now() > dueAt);
    await drain();
    expect(warnings()).toEqual([]);
  });
});
