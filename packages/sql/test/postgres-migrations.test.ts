import { postgresStore } from '@tmailr-webhook/sql';
import { releasedEntry } from '../../../test/support/released.js';
import { until } from '../../../test/support/wait.js';
import { entry, find, HOUR, taking } from './dialects.js';
import { column, finish, onPostgres } from './postgres.js';

const released = jest.requireActual(releasedEntry('0.1.0', 'sql'));
const format2 = jest.requireActual(releasedEntry('0.2.0', 'sql'));

const oldEntry = (key, changes?) =>
  entry(key, { lane: '', summary: `{"id":"${key}","at":1700000000000}`, ...changes });

/** Every column, index, function and trigger in a schema. */
const LAYOUT = `
  SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name, column_default)
  FROM information_schema.columns WHERE table_schema = $1
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = $1
  UNION ALL SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace::regnamespace::text = $1
  UNION ALL SELECT pg_get_triggerdef(t.oid) FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid
  WHERE relnamespace::regnamespace::text = $1`;

const layoutOf = async (pool, schema) =>
  (await column(pool, LAYOUT, [schema])).map((text) => text.replaceAll(schema, '')).sort();

onPostgres('PostgreSQL', (db) => {
  it('gives an upgraded store the layout of a new one, by itself or by its printed script', async () => {
    const pool = db.connect();
    await postgresStore(pool, { table: 'anew.e' }).migrate();
    const layout = await layoutOf(pool, 'anew');
    expect(layout.length).toBeGreaterThan(100);
    for (const [n, old] of [released, format2].entries()) {
      const [upgraded, printed] = [{ table: `upgraded${n}.e` }, { table: `printed${n}.e` }];
      for (const options of [upgraded, printed]) await old.postgresStore(pool, options).migrate();
      await postgresStore(pool, upgraded).records.count('s');
      const { schema } = postgresStore(pool, printed);
      await pool.query(schema);
      await pool.query(schema);
      expect(await layoutOf(pool, `upgraded${n}`)).toEqual(layout);
      expect(await layoutOf(pool, `printed${n}`)).toEqual(layout);
    }
  });

  it('lets format 2 finish what it is running, and start nothing more', async () => {
    const pool = db.connect();
    const old = format2.postgresStore(pool, { table: 'rolling' });
    const claim = entry('route', { leaseMs: HOUR, content: undefined });
    await old.queue.insert('s', claim);
    await old.queue.insert('s', entry('first', { leaseMs: HOUR, order: 'o' }));
    await old.queue.insert('s', entry('second', { order: 'o' }));
    const store = postgresStore(pool, { table: 'rolling' });
    await store.migrate();

    const lease = { key: 'first', token: 'first-token' };
    const done = { to: 'done', retentionMs: HOUR, keep: true };
    const { content } = entry('route');
    expect(await old.queue.renew('s', { ...lease, leaseMs: HOUR })).toBe(true);
    expect(await old.queue.settle('s', { ...lease, ...done })).toEqual({ applied: true, next: '' });
    expect(await old.queue.settle('s', { ...claim, ...done, content })).toEqual({ applied: true });
    for (const key of ['first', 'route']) {
      const kept = { state: 'done', content: entry(key).content };
      expect(await find(store, 's', key)).toMatchObject(kept);
    }
    for (const call of [
      () => old.queue.insert('s', entry('late')),
      () => old.queue.take('s', taking(1)),
      () => old.queue.poll('s'),
      () => old.records.list('s', { limit: 1 }),
      () => old.prune('s', 1),
    ]) {
      await expect(call()).rejects.toMatchObject({ code: 'store_unavailable' });
    }
    expect(await store.queue.take('s', taking(9))).toMatchObject([{ key: 'second' }]);
    const restarted = format2.postgresStore(pool, { table: 'rolling' });
    await expect(restarted.migrate()).rejects.toMatchObject({ code: 'unsupported_format' });
  });

  it('waits for a transaction of format 2, and keeps the body that it stores meanwhile', async () => {
    const pool = db.connect();
    const old = format2.postgresStore(pool, { table: 'awaited' });
    await old.migrate();
    const tx = await pool.connect();
    await tx.query('BEGIN; LOCK awaited IN ROW EXCLUSIVE MODE');
    const store = postgresStore(pool, { table: 'awaited' });
    const upgrading = store.migrate();
    try {
      await until(async () => (await column(pool, 'SELECT 1 FROM pg_locks WHERE NOT granted'))[0]);
      await old.transactions.insert(tx, 's', [entry('a')]);
    } finally {
      await tx.query('COMMIT').finally(() => tx.release());
    }
    await upgrading;
    expect(await find(store, 's', 'a')).toMatchObject({ content: entry('a').content });
  });

  it("keeps format 2's versions as given ones, until a retention after their key is left", async () => {
    const pool = db.connect();
    const old = format2.postgresStore(pool, { table: 'versioned' });
    await old.queue.insert('s', entry('newest', { order: 'o', version: 5 }));
    const store = postgresStore(pool, { table: 'versioned' });
    const { seq } = await find(store, 's', 'newest');
    const discard = { key: 'newest', seq, state: 'pending', to: 'discarded', retentionMs: HOUR };
    await store.records.change('s', [discard]);
    await store.queue.insert('s', entry('older', { order: 'o', version: 4 }));
    expect(await store.queue.take('s', taking(1))).toMatchObject([{ superseded: true }]);
    expect(await column(pool, 'SELECT expires_at > 0 FROM versioned_versions')).toEqual([true]);
  });

  it('upgrades suspects, leases, odd histories and a damaged summary', async () => {
    const pool = db.connect();
    const old = released.postgresStore(pool, { table: 'odd' });
    const at = '2026-01-02T03:04:05.678Z';
    for (const [key, error] of Object.entries({
      a: 'nul \0 \ud800',
      b: 'nul \0 \ud800',
      c: 'other',
    })) {
      await old.enqueue('s', oldEntry(key, { leaseMs: HOUR, type: 't', tenant: 'acme' }));
      const history = JSON.stringify([
        { attempt: 1, at, error: key },
        { attempt: 2, at: new Date(), error, durationMs: Math.random() },
      ]);
      const retry = {
        to: 'pending',
        delayMs: 0,
        lane: key === 'a' ? '#suspects' : '',
        refund: false,
      };
      await old.settle('s', { key, token: `${key}-token`, history, ...retry });
    }
    await old.enqueue('s', oldEntry('leased', { leaseMs: HOUR, summary: 'damaged' }));

    const store = postgresStore(pool, { table: 'odd' });
    expect(await store.records.groups('s', { by: 'error', limit: 9 })).toMatchObject([
      { failing: 2, failingSince: Date.parse(at) },
      { failing: 1, sample: 'c' },
    ]);
    expect(await store.queue.take('s', taking(9, {}, '!t||acme'))).toMatchObject([
      { key: 'a', receivedAt: 1700000000000 },
    ]);
    expect(await store.queue.renew('s', { key: 'leased', token: 'leased-token', leaseMs: 1 })).toBe(
      true,
    );
    await expect(old.enqueue('s', oldEntry('late'))).rejects.toThrow('does not exist');
    await expect(old.count('s')).rejects.toThrow('does not exist');
    await expect(old.find('s', 'a')).rejects.toThrow('does not exist');
  });

  it('does not upgrade without the right to, or inside a transaction', async () => {
    const admin = db.connect();
    await released.postgresStore(admin, { table: 'shy' }).migrate();
    await admin.query('CREATE USER reader; GRANT ALL ON shy, shy_locks, shy_format TO reader');
    const refusal = {
      code: 'store_unavailable',
      message: expect.stringContaining('tmailr-webhook migrate'),
    };
    const limited = postgresStore(db.as('reader'), { table: 'shy' });
    await expect(limited.queue.insert('s', entry('a'))).rejects.toMatchObject(refusal);
    const tx = await admin.connect();
    const sent = postgresStore(admin, { table: 'shy' }).transactions.insert(tx, 's', [entry('a')]);
    await expect(sent.finally(() => tx.release())).rejects.toMatchObject(refusal);
    expect(await column(admin, 'SELECT version FROM shy_format')).toEqual([1]);
  });

  it('restores whatever is dropped that holds no event', async () => {
    const pool = db.connect();
    const store = postgresStore(pool, { table: 'mend.e' });
    await finish(store, 'a');
    const layout = await layoutOf(pool, 'mend');
    await pool.query('DROP FUNCTION mend.e_insert_events');
    await expect(finish(store, 'b')).rejects.toThrow('tmailr-webhook migrate');
    for (const damage of [
      'DROP FUNCTION mend.e_track CASCADE',
      'DROP INDEX mend.e_due',
      'DROP TRIGGER track_insert ON mend.e_done',
      'DROP TABLE mend.e_totals, mend.e_tags, mend.e_locks',
      'DROP TABLE mend.e_format',
      'ALTER TABLE mend.e DROP CONSTRAINT e_pkey',
    ]) {
      await pool.query(damage);
      await store.migrate();
      expect(await layoutOf(pool, 'mend')).toEqual(layout);
    }
    await finish(store, 'b');
    expect((await store.records.count('s')).done).toBe(2);
    expect((await store.records.list('s', { tag: 'tag', limit: 9 })).rows).toHaveLength(2);
  });

  it.each(['gone', 'lost_done', 'emptied_content'])(
    'says that %s is missing, and makes no empty one',
    async (name) => {
      const pool = db.connect();
      const store = postgresStore(pool, { table: name.split('_')[0] });
      await store.migrate();
      await pool.query(`DROP TABLE ${name}`);
      await expect(store.migrate()).rejects.toThrow(`The table ${name} is missing`);
      await expect(finish(store, 'a')).rejects.toMatchObject({ code: 'store_unavailable' });
      expect(await column(pool, 'SELECT to_regclass($1)', [name])).toEqual([null]);
    },
  );

  it('works on a newer revision that allows it, and leaves that as it is', async () => {
    const pool = db.connect();
    await postgresStore(pool, { table: 'later' }).migrate();
    await pool.query('UPDATE later_format SET revision = 99; DROP INDEX later_error');
    const store = postgresStore(pool, { table: 'later' });
    await store.migrate();
    await finish(store, 'a');
    expect(await find(store, 's', 'a')).toMatchObject({ state: 'done' });
    await expect(db.connect().query(store.schema)).rejects.toThrow('newer release');
    expect(await column(pool, 'SELECT revision FROM later_format')).toEqual([99]);
  });

  it('keeps its count, and no content, when done rows are deleted by hand', async () => {
    const pool = db.connect();
    const store = postgresStore(pool, { table: 'hand' });
    await Promise.all([...'abc'].map((key) => finish(store, key, true)));
    await store.queue.insert('s', entry('waiting'));
    const bodies = () => column(pool, "SELECT encode(body, 'escape') FROM hand_content ORDER BY 1");
    await pool.query("DELETE FROM hand_done WHERE token = 'a-token'");
    expect((await store.records.count('s')).done).toBe(2);
    expect(await bodies()).toEqual(['b', 'c', 'waiting']);
    await pool.query('TRUNCATE hand_done');
    expect(await bodies()).toEqual(['waiting']);
    expect((await store.records.count('s')).done).toBe(0);
  });
});
