import { sqliteStore } from '@tmailr-webhook/sql';
import { releasedEntry } from '../../../test/support/released.js';
import { entry, find, HOUR, taking } from './dialects.js';
import { sqliteFiles } from './sqlite.js';

const { connect } = sqliteFiles();
const released = jest.requireActual(releasedEntry('0.1.0', 'sql'));
const table = 'events';

const schemaIn = (database) =>
  database.prepare('SELECT type, name, sql FROM sqlite_master ORDER BY name').all();
const failures = (...errors) =>
  JSON.stringify(
    errors.map((error, n) => ({ attempt: n + 1, at: new Date(1001 * (n + 1)), error })),
  );

/** A store of the last release, with a record in every phase. */
async function formatOne(database) {
  const old = released.sqliteStore(database, { table });
  const add = (key, changes?) => {
    const summary = JSON.stringify({ id: '"at":1}', type: 't', at: 500 });
    return old.enqueue('s', entry(key, { lane: '', type: 't', tenant: 'u', summary, ...changes }));
  };
  const end = async (key, ending) => {
    await add(key, { leaseMs: HOUR });
    await old.settle('s', { key, token: `${key}-token`, ...ending });
  };
  await end('done', { to: 'done', retentionMs: HOUR, keep: false });
  await end('dead', { to: 'dead', history: failures('other', 'nul \0 here') });
  const retry = { to: 'pending', delayMs: 0, lane: '#suspects', refund: false };
  await end('suspect', { ...retry, history: failures('nul \0 here') });
  await add('claim', { content: undefined, leaseMs: HOUR });
  await add('first', { order: 'o', leaseMs: HOUR });
  await add('second', { order: 'o' });
  await add('unreadable', { summary: '{', tenant: '' });
  return { old, add };
}

it('upgrades format 1 on first use, with every record as it was', async () => {
  const database = connect();
  await formatOne(database);
  const store = sqliteStore(database, { table });

  expect(await store.records.count('s')).toEqual({
    pending: 3,
    running: 2,
    done: 1,
    dead: 1,
    ignored: 0,
  });
  expect(await find(store, 's', 'dead')).toMatchObject({
    receivedAt: 500,
    finishedAt: expect.any(Number),
    content: entry('dead').content,
  });
  expect(await store.records.groups('s', { by: 'error', limit: 5 })).toMatchObject([
    { failing: 2, failingSince: 1001, sample: 'dead' },
  ]);
  const { queues } = await store.queue.poll('s');
  expect(queues.map(({ queue }) => queue).sort()).toEqual(['!t||u', 't||']);
  expect(await store.queue.insert('s', entry('done'))).toBe('duplicate');
  expect(await store.queue.insert('s', entry('claim', { token: 'other' }))).toBe('in_progress');

  const done = { key: 'first', token: 'first-token', to: 'done', retentionMs: HOUR, keep: false };
  expect(await store.queue.settle('s', done)).toEqual({ applied: true, next: 't||u' });
  expect(await store.queue.take('s', taking(5, {}, 't||u'))).toMatchObject([{ key: 'second' }]);
});

it('ends with the schema of a new install, and leaves your views working', async () => {
  const [upgraded, fresh] = [connect(), connect('fresh.db')];
  await formatOne(upgraded);
  for (const database of [upgraded, fresh]) {
    database.exec('CREATE VIEW mine AS SELECT event_key FROM events');
    await sqliteStore(database, { table }).migrate();
  }
  expect(schemaIn(upgraded)).toEqual(schemaIn(fresh));
  expect(upgraded.prepare('SELECT * FROM mine').all()).toHaveLength(7);
});

it('makes the last release fail, whether it was running or starts later', async () => {
  const { old, add } = await formatOne(connect());
  await sqliteStore(connect(), { table }).migrate();
  await expect(add('late')).rejects.toThrow();
  const done = { key: 'first', token: 'first-token', to: 'done', retentionMs: HOUR, keep: false };
  await expect(old.settle('s', done)).rejects.toThrow();
  await expect(released.sqliteStore(connect(), { table }).count('s')).rejects.toMatchObject({
    code: 'unsupported_format',
  });
});

it('leaves format 1 whole if the upgrade stops part of the way, and can run again', async () => {
  const database = connect();
  const { add } = await formatOne(database);
  // The name of one of the last things that the upgrade makes.
  database.exec('CREATE TABLE events_counters_due (n)');
  const store = sqliteStore(database, { table });
  await expect(store.migrate()).rejects.toThrow('events_counters_due');
  expect(await add('late')).toBe('stored');
  database.exec('DROP TABLE events_counters_due');
  expect(await store.records.count('s')).toMatchObject({ pending: 4 });
});

it('never upgrades inside a transaction of yours', async () => {
  const database = connect();
  await formatOne(database);
  const before = schemaIn(database);
  const store = sqliteStore(database, { table });
  const send = database.transaction(() => store.transactions.insert(database, 's', [entry('a')]));
  expect(send).toThrow('tmailr-webhook migrate');
  expect(schemaIn(database)).toEqual(before);
});

it('loses nothing if its script is run again by a tool that goes on after errors', async () => {
  const database = connect();
  const store = sqliteStore(database, { table });
  await store.queue.insert('s', entry('a'));
  const before = schemaIn(database);
  for (const statement of store.schema.split(/;\n(?=\S)(?!END)|;\n\n/)) {
    try {
      database.exec(statement);
    } catch (error) {
      expect(error.message).toMatch(/no such|already|column|use DROP/);
    }
  }
  expect(schemaIn(database)).toEqual(before);
  expect(await find(store, 's', 'a')).toMatchObject({ content: entry('a').content });
});

it.each([
  'TABLE events_totals',
  'TABLE events_queues',
  'TABLE events_format',
  'INDEX events_key',
  'TRIGGER events_changed',
])('restores a dropped %s, or names the command', async (dropped) => {
  const database = connect();
  await formatOne(database);
  await sqliteStore(database, { table }).migrate();
  const before = schemaIn(database);
  database.exec(`DROP ${dropped}`);

  const store = sqliteStore(database, { table, migrate: false });
  await expect(store.records.count('s')).rejects.toThrow(/lost events_.*tmailr-webhook migrate/);
  await store.migrate();
  expect(schemaIn(database)).toEqual(before);
  expect(await store.records.count('s')).toMatchObject({ done: 1 });
});

it('does not restore what a later revision has dropped', async () => {
  const database = connect();
  await sqliteStore(database, { table }).migrate();
  database.exec('DROP INDEX events_groups; UPDATE events_format SET revision = 4');
  const before = schemaIn(database);
  await sqliteStore(database, { table }).migrate();
  expect(schemaIn(database)).toEqual(before);
});

it('says what is wrong when the content table is dropped while it runs', async () => {
  const database = connect();
  const store = sqliteStore(database, { table });
  await store.queue.insert('s', entry('a'));
  database.exec('DROP TABLE events_content');
  await expect(store.queue.insert('s', entry('b'))).rejects.toThrow('events_content');
  await expect(store.queue.insert('s', entry('b'))).rejects.toThrow('Restore it from a backup');
});

describe('from format 2', () => {
  const releasedTwo = jest.requireActual(releasedEntry('0.2.0', 'sql'));
  const done = (key) => ({ key, token: `${key}-token`, to: 'done', retentionMs: HOUR, keep: true });
  const running = (key, changes?) => entry(key, { leaseMs: HOUR, ...changes });

  async function formatTwo(database) {
    const old = releasedTwo.sqliteStore(database, { table });
    const add = (one) => old.queue.insert('s', one);
    await add(running('idle', { order: 'idle', version: 5, tags: ['tag'], tenant: 'u' }));
    await old.queue.settle('s', done('idle'));
    await add(running('high', { order: 'busy', version: 5 }));
    await add(entry('low', { order: 'busy', version: 3 }));
    await old.queue.settle('s', done('high'));
    await add(running('plain'));
    await add(running('ordered', { order: 'o', version: 1 }));
    await add(entry('behind', { order: 'o', queue: 'q' }));
    await old.values.swap('s', 'pauses', [{ key: 'a', to: '1' }]);
    const counter = { series: 'm', at: 0, name: 'done', count: 2, firstAt: 1, lastAt: 2, note: '' };
    await old.counters.add('s', [counter], HOUR);
    return { old, add, counter };
  }

  it('keeps every record, version, value and counter, and ends as a new install', async () => {
    const [database, fresh] = [connect(), connect('fresh.db')];
    const { old, counter } = await formatTwo(database);
    const { rows } = await old.records.list('s', { limit: 100 });
    const store = sqliteStore(database, { table });
    expect((await store.records.list('s', { limit: 100 })).rows).toEqual(rows);
    expect(await store.records.count('s', 'u')).toMatchObject({ done: 1 });
    expect((await store.records.list('s', { limit: 5, tag: 'tag' })).rows).toHaveLength(1);
    expect([...(await store.values.read('s', 'pauses')).values]).toEqual([['a', '1']]);
    expect(await store.counters.read('s', 'm', 0, 1)).toEqual([counter]);
    expect((await store.queue.poll('s')).queues).toMatchObject([{ queue: '' }]);

    const [low] = await store.queue.take('s', taking(5, { token: 'low-token' }));
    expect(low).toMatchObject({ key: 'low', superseded: true });
    await store.queue.settle('s', { ...done('low'), skipped: true });
    await store.prune('s', 100);
    for (const order of ['idle', 'busy']) {
      const late = running(`late-${order}`, { order, version: 4 });
      expect(await store.queue.insert('s', late)).toBe('stored');
    }
    await sqliteStore(fresh, { table }).migrate();
    expect(schemaIn(database)).toEqual(schemaIn(fresh));
  });

  it('loses nothing that a process of the last release acknowledges meanwhile', async () => {
    const { old, add } = await formatTwo(connect());
    const store = sqliteStore(connect(), { table });
    await store.migrate();
    expect(await add(entry('late', { queue: 'late' }))).toBe('stored');
    expect(await old.queue.settle('s', done('plain'))).toEqual({ applied: true });
    await expect(old.queue.settle('s', done('ordered'))).rejects.toThrow();
    await expect(add(entry('later'))).rejects.toMatchObject({ code: 'unsupported_format' });

    expect((await store.queue.poll('s')).queues.map(({ queue }) => queue)).toContain('late');
    expect(await store.records.count('s')).toMatchObject({ pending: 3, running: 1, done: 3 });
    expect(await store.queue.settle('s', done('ordered'))).toEqual({ applied: true, next: 'q' });
  });

  it.each([
    ['take an event', (old) => old.queue.take('s', taking(5))],
    ['store a version', (old) => old.queue.insert('s', entry('new', { order: 'n', version: 1 }))],
  ])('does not let a process of the last release %s', async (_, call) => {
    const { old } = await formatTwo(connect());
    const store = sqliteStore(connect(), { table });
    const before = await store.records.list('s', { limit: 100 });
    await expect(call(old)).rejects.toThrow();
    expect(await store.records.list('s', { limit: 100 })).toEqual(before);
  });

  it('is known by its tables once it has lost the record of its format', async () => {
    const database = connect();
    await formatTwo(database);
    database.exec('DROP TABLE events_format');
    const store = sqliteStore(database, { table });
    expect(await store.records.count('s')).toMatchObject({ pending: 2, running: 2, done: 2 });
    expect(await find(store, 's', 'idle')).toMatchObject({ content: entry('idle').content });
  });

  it('can be upgraded by a tool of yours, with the last part of the script', async () => {
    const database = connect();
    await formatTwo(database);
    const store = sqliteStore(database, { table, migrate: false });
    await expect(store.records.count('s')).rejects.toThrow('needs an upgrade from revision 2');
    database.exec(
      `SAVEPOINT migration; ${store.schema.slice(store.schema.indexOf('-- Format 3'))}`,
    );
    expect(await store.records.count('s')).toMatchObject({ pending: 2, running: 2, done: 2 });
  });
});
