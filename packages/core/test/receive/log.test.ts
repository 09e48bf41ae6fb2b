import { createHash } from 'node:crypto';
import { createReceiver, createWorker, memoryStore, PermanentError } from '@tmailr-webhook/core';
import { closing } from '../../../../test/support/cleanup';
import { FRAMEWORKS } from '../../../../test/support/frameworks';
import { post, SECRET, signed } from '../../../../test/support/http';
import { listening } from '../../../../test/support/receiver';
import { until } from '../../../../test/support/wait';

const ids = ({ items }) => items.map(({ id }) => id);

async function twoTenants(options) {
  const app = { broken: true, runs: [] };
  function handler({ id, type, tenant }, { attempt }) {
    if (app.broken && type !== 'ok') throw new PermanentError('broken');
    app.runs.push(`${tenant} ${id} ${attempt}`);
  }
  const secret = ({ headers }) => ({ tenant: headers['x-tenant'], secret: SECRET });
  Object.assign(
    app,
    await listening({ secret, handlers: { '*': handler }, pollMs: 600_000, ...options }),
  );
  for (const [tenant, id, type] of [
    ['a', '1', 'ok'],
    ['a', '2', 'x'],
    ['a', '3', 'y y'],
    ['b b', '2', 'x'],
  ]) {
    await app.send({ id, type }, { 'x-tenant': tenant });
  }
  await app.receiver.idle();
  app.runs.length = 0;
  return app;
}

it('lists by state, type and tenant, in pages, and counts', async () => {
  const { log } = await twoTenants();
  expect(ids(await log.list())).toEqual([...'2321']);
  expect(ids(await log.list({ oldestFirst: true }))).toEqual([...'1232']);
  expect(ids(await log.list({ state: 'done' }))).toEqual(['1']);
  expect(ids(await log.list({ type: 'y y' }))).toEqual(['3']);
  expect((await log.list({ tenant: 'b b' })).items).toMatchObject([
    { id: '2', tenant: 'b b', type: 'x', state: 'dead' },
  ]);
  expect(ids(await log.list({ tenant: '' }))).toEqual([]);

  const first = await log.list({ limit: 3 });
  const second = await log.list({ limit: 3, cursor: first.cursor });
  expect([ids(first), ids(second), second.cursor]).toEqual([[...'232'], ['1'], undefined]);
  expect(await log.counts()).toEqual({ pending: 0, running: 0, done: 1, dead: 3, ignored: 0 });
  expect(await log.counts({ tenant: 'b b' })).toEqual({
    pending: 0,
    running: 0,
    done: 0,
    dead: 1,
    ignored: 0,
  });
});

it("fills a page from a store's short ones", async () => {
  const store = memoryStore();
  const list = (scope, query) => store.records.list(scope, { ...query, limit: 1 });
  const records = { ...store.records, list };
  const { log } = await twoTenants({ store: { ...store, records } });
  expect(ids(await log.list({ limit: 3 }))).toEqual([...'232']);
});

it.each([
  { state: 'nope' },
  { limit: 0 },
  { limit: 1001 },
  { cursor: '1; drop' },
  { tenant: null },
  { type: 1 },
])('refuses to list with %j', async (query) => {
  const { log } = await listening({ concurrency: 0 });
  await expect(log.list(query)).rejects.toMatchObject({ code: 'invalid_options' });
});

it("replays one tenant's dead event at once, with fresh attempts", async () => {
  const app = await twoTenants();
  app.broken = false;
  expect(await app.log.get('2')).toBeUndefined();
  expect(await app.log.replay('2')).toBe(false);
  expect(await app.log.replay('2', { tenant: 'c' })).toBe(false);
  expect(await app.log.replay('2', { tenant: 'a' })).toBe(true);
  await until(() => app.runs.length);
  await app.receiver.idle();
  expect(app.runs).toEqual(['a 2 1']);
  const record = await app.log.get('2', { tenant: 'a' });
  expect(record).toMatchObject({
    state: 'done',
    replayable: true,
    history: [{ error: 'broken' }],
  });
  expect(record.payload).toEqual({ id: '2', type: 'x' });
});

it('replays the dead by filter, each once even if it dies again', async () => {
  const app = await twoTenants();
  expect(await app.log.replayDead()).toBe(3);
  await app.receiver.idle();
  app.broken = false;
  expect(await app.log.replayDead({ type: 'x', tenant: 'a' })).toBe(1);
  await app.receiver.idle();
  expect(app.runs).toEqual(['a 2 1']);
});

describe('a slip in what it is given', () => {
  const notFilters = ['a', null, 7, ['a'], new Date(), new Map(), Promise.resolve({ tenant: 'a' })];
  const refused = (promise) => expect(promise).rejects.toMatchObject({ code: 'invalid_options' });

  it('never widens a change', async () => {
    const { log } = await twoTenants();
    const before = await log.list();
    for (const slip of [...notFilters, { endpoint: 'a' }, { tenant: null }, { since: '2026' }]) {
      for (const method of ['replayDead', 'runNow', 'redact', 'pause', 'resume']) {
        await refused(log[method](slip));
      }
      for (const method of ['replay', 'discard', 'redactEvent'])
        await refused(log[method]('2', slip));
      await refused(log.remember(['9'], slip));
    }
    for (const slip of [{ tenant: undefined }, { type: ' ' }, { type: 'x', tenant: '' }]) {
      for (const method of ['runNow', 'redact', 'pause', 'resume'])
        await refused(log[method](slip));
    }
    await refused(log.redact({}));
    await refused(log.pause());
    await refused(log.pause({ type: 'invoice.*' }));
    await refused(log.replayDead({ until: new Date(NaN) }));
    for (const ids of ['abc', ['9', ''], ['9', undefined]]) await refused(log.remember(ids));
    expect(await log.replayDead({ state: 'done' })).toBe(0);
    expect([await log.list(), await log.paused()]).toEqual([before, []]);
  });

  it('is refused by a read too', async () => {
    const { log } = await twoTenants();
    for (const slip of notFilters) {
      for (const method of ['list', 'counts', 'groups', 'activity', 'rejections']) {
        await refused(log[method](slip));
      }
      await refused(log.get('2', slip));
    }
    await expect(log.list({ tennant: 'a' })).rejects.toThrow('The nearest is `tenant`');
  });

  it.each(['state', 'type', 'tenant', 'tag', 'error', 'since', 'until', 'failedSince'])(
    'such as a `%s` with no value, never widens a filter',
    async (key) => {
      const { log } = await twoTenants();
      const before = await log.counts();
      const methods = [
        'list',
        'counts',
        'replayDead',
        'replayAll',
        'discardAll',
        'runNow',
        'redact',
      ];
      for (const method of methods) await refused(log[method]({ state: 'dead', [key]: undefined }));
      await refused(log.groups({ by: 'type', [key]: undefined }));
      await refused(log.activity({ [key]: undefined }));
      expect(await log.counts()).toEqual(before);
      expect((await log.list({ cursor: undefined })).items).not.toEqual([]);
      expect(await log.get('2', { tenant: undefined })).toBeUndefined();
    },
  );

  it('is not a record passed for its tenant', async () => {
    const { log } = await twoTenants();
    const [record] = (await log.list({ tenant: 'b b' })).items;
    expect(await log.get(record.id, record)).toMatchObject({ tenant: 'b b' });
    expect(await log.discard(record.id, record)).toBe(true);
  });
});

describe('a search in payloads', () => {
  it('finds text in any case or spelling, a page at a time', async () => {
    const { send, log } = await listening({ concurrency: 0 });
    await send('{"id":"1","name":"Zo\\u00eb \\/ \\"Z\\""}');
    await send({ id: '2', name: 'nobody' });
    await send({ id: '3', name: 'ZOË / "Z"' });
    const first = await log.list({ text: 'zoë / "z"', limit: 1 });
    const second = await log.list({ text: 'zoë / "z"', cursor: first.cursor });
    expect([ids(first), ids(second), second.cursor]).toEqual([['3'], ['1'], undefined]);
    expect(second.scanned).toEqual({ events: 2, payloads: 2, to: second.items[0].receivedAt });
  });

  it('stops after so many bytes or events, and goes on from there', async () => {
    const { send, log } = await listening({ concurrency: 0 });
    await send({ id: 'wanted', note: 'needle' });
    await log.remember(Array.from({ length: 10_100 }, (_, n) => `old-${n}`));
    for (let id = 0; id < 20; id++) await send({ id, filler: 'x'.repeat(4e6) });
    const pages = [await log.list({ text: 'needle' })];
    while (pages.at(-1).cursor) {
      pages.push(await log.list({ text: 'needle', cursor: pages.at(-1).cursor }));
    }
    expect(pages[0].scanned.events).toBeLessThan(20);
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.flatMap(ids)).toEqual(['wanted']);
    expect(pages.reduce((sum, { scanned }) => sum + scanned.events, 0)).toBe(10_121);
  });
});

it('replays in batches, with turns for other work and word of its progress', async () => {
  const { send, log, receiver } = await twoTenants();
  for (let id = 0; id < 447; id++) await send({ id: `n${id}` }, { 'x-tenant': 'a' });
  await receiver.idle();
  const seen = [];
  function onProgress(changed) {
    seen.push(changed);
    setImmediate(() => seen.push('turn'));
  }
  expect(await log.replayDead({}, { onProgress })).toBe(450);
  expect(seen.slice(0, 2)).toEqual([200, 'turn']);
  expect(seen).toContain(450);
});

it('forgets a discarded id', async () => {
  const { log, send } = await twoTenants();
  expect(await log.discard('2', { tenant: 'a' })).toBe(true);
  expect(await log.discard('2', { tenant: 'a' })).toBe(false);
  expect(await send({ id: '2' }, { 'x-tenant': 'a' })).toBe('200 accepted');
  expect(await send({ id: '2' }, { 'x-tenant': 'b b' })).toBe('200 duplicate');
});

it('shows a done event in either mode, and replays it where a worker can run it', async () => {
  const app = await twoTenants();
  expect(await app.log.get('1', { tenant: 'a' })).toMatchObject({
    replayable: true,
    payload: { type: 'ok' },
  });
  await app.log.replay('1', { tenant: 'a' });
  await app.receiver.idle();
  expect(app.runs).toEqual(['a 1 1']);

  const store = memoryStore();
  const routed = await closing(FRAMEWORKS[0].start({ store }));
  await post(routed.url, signed({ id: 'r' }));
  await routed.receiver.idle();
  expect(await routed.receiver.log.get('r')).toMatchObject({ state: 'done', payload: { id: 'r' } });
  await expect(routed.receiver.log.replay('r')).rejects.toThrow('needs a worker');
  await expect(routed.receiver.log.replayAll({ state: 'done' })).rejects.toThrow('needs a worker');

  const ran = [];
  const worker = closing(createWorker({ store, handlers: { '*': ({ id }) => ran.push(id) } }));
  await until(async () => (await worker.log.handlers()).length);
  expect(await routed.receiver.log.replay('r')).toBe(true);
  await until(() => ran.length);
  expect(ran).toEqual(['r']);
});

it('prunes done ids after retentionMs, and keeps dead events', async () => {
  const { log } = await twoTenants({
    retentionMs: 50,
    toleranceSeconds: 0,
    now: 0,
    scheme: { ...unsigned, name: 'test' },
    pollMs: 10,
  });
  await until(async () => (await log.counts()).done === 0);
  expect(await log.counts()).toMatchObject({ dead: 3 });
});

const unsigned = {
  signatureHeaders: [],
  key: String,
  verify() {},
  identify: (payload) => payload,
  sign() {},
};

it("refuses an unknown tenant even if a user's scheme would pass it", async () => {
  const { send } = await listening({
    scheme: { ...unsigned, name: 'test' },
    secret: () => undefined,
    concurrency: 0,
  });
  expect(await send({ id: 'a' })).toBe('401 signature_mismatch');
});

it('needs a built-in store, though route mode does not', async () => {
  const { claim, renew, complete, release } = memoryStore();
  const store = { claim, renew, complete, release };
  const { url, receiver } = await closing(FRAMEWORKS[0].start({ store }));
  expect((await post(url, signed({}))).said).toBe('200 route');
  expect((await post(url, signed({}))).said).toBe('200 duplicate');
  await expect(receiver.log.counts()).rejects.toThrow(/built-in store/);
  expect(() => createReceiver({ secret: SECRET, store, concurrency: 0 })).toThrow(/built-in store/);
});

describe('ids', () => {
  it('stay distinct whatever their case, length or characters', async () => {
    const { send, log } = await listening({ concurrency: 0 });
    const long = 'x'.repeat(100_000);
    const all = [
      'a',
      'A',
      'a ',
      ' a',
      'a\0',
      'é',
      'e\u0301',
      '\ud800',
      '\ud801',
      '\ufffd',
      `${long}1`,
      `${long}2`,
    ];
    for (const id of all) expect(await send({ id })).toBe('200 accepted');
    for (const id of all)
      expect([await send({ id }), (await log.get(id)).id]).toEqual(['200 duplicate', id]);
  });

  it('are the hash of the body where there is no usable one', async () => {
    const { send, outcomes } = await listening({ concurrency: 0 });
    const bodies = [
      '{}',
      '{"id":""}',
      '{"id":" ","n":1}',
      '{"id":9007199254740993}',
      '{"id":9007199254740992}',
      'null',
    ];
    for (const body of bodies) await send(body);
    const hashes = bodies.map((body) => createHash('sha256').update(body).digest('hex'));
    expect(outcomes.accepted.map(({ event }) => event.id)).toEqual(hashes);
  });

  it('come from `eventId`, and else from the scheme', async () => {
    const { send, outcomes } = await listening({
      concurrency: 0,
      eventId: async ({ payload }) => payload.data.ref,
    });
    await send({ id: '1', data: { ref: 'r' } });
    expect(await send({ id: '2', data: { ref: 'r' } })).toBe('200 duplicate');
    await send({ id: '3', data: {} });
    expect(await send({ id: '4' })).toBe('200 accepted');
    expect(outcomes.accepted.map(({ event }) => event.id)).toEqual(['r', '3', '4']);
    expect(outcomes.dead.map(({ event }) => event.id)).toEqual(['4']);
  });

  it('are scoped by `name`', async () => {
    const store = memoryStore();
    for (const name of ['a', 'b']) {
      expect(await (await listening({ store, name, concurrency: 0 })).send({ id: '1' })).toBe(
        '200 accepted',
      );
    }
  });
});

describe("a handler's key as a type", () => {
  const handlers = { 'issues.opened'() {} };
  const callsWith = (log, type) => [
    ...['list', 'counts', 'replayDead', 'runNow', 'redact', 'pause'].map(
      (method) => () => log[method]({ type }),
    ),
    ...['replayAll', 'discardAll'].map((method) => () => log[method]({ type, state: 'dead' })),
  ];

  it.each(['invoice.*', '*'])('is refused if it is the pattern %s', async (type) => {
    const { log } = await listening({ handlers });
    for (const call of callsWith(log, type)) await expect(call()).rejects.toThrow('not a pattern');
  });

  it("is refused if it has GitHub's action, by a receiver and by a worker", async () => {
    const options = { scheme: 'github', store: memoryStore(), handlers };
    for (const { log } of [await listening(options), closing(createWorker(options))]) {
      for (const call of callsWith(log, 'issues.opened')) {
        await expect(call()).rejects.toThrow("Give 'issues'");
      }
      expect(await log.paused()).toEqual([]);
      expect(await log.list({ type: 'issues' })).toEqual({ items: [] });
    }
  });

  it('can be resumed, where a process that does not know the scheme paused it', async () => {
    const shared = { name: 'github', store: memoryStore(), handlers, logger: false };
    await closing(createWorker(shared)).log.pause({ type: 'issues.opened' });
    const { log } = await listening({ ...shared, scheme: 'github' });
    expect(await log.resume({ type: 'issues.opened' })).toBe(true);
  });
});

it.each(['replayAll', 'replayDead', 'discardAll', 'runNow', 'redact'])(
  '%s points an option in its filter to the second argument',
  async (method) => {
    const { log } = await listening({ concurrency: 0 });
    await expect(log[method]({ state: 'dead', dryRun: true })).rejects.toThrow(
      `second argument: \`${method}(filter, { dryRun })\``,
    );
  },
);
