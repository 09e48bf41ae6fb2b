import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createReceiver } from '@tmailr-webhook/core';
import { sqliteStore } from '@tmailr-webhook/sql';
import Database from 'libsql';
import AsyncDatabase from 'libsql/promise';
import { closing } from '../../../test/support/cleanup.js';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { until } from '../../../test/support/wait.js';
import { entry, HOUR, times } from './dialects.js';
import { sqliteFiles } from './sqlite.js';

const { connect, file, open } = sqliteFiles();
const replace = (name) => fs.renameSync((fs.copyFileSync(name, file('copy')), file('copy')), name);

// Windows does not let an open file be deleted.
if (process.platform !== 'win32') {
  it.each([
    ['the file is deleted', '', fs.rmSync],
    ['the file is replaced', '', replace],
    ['the log is deleted', '-wal', fs.rmSync],
    ['the log is replaced', '-wal', replace],
    ["the log's index is deleted", '-shm', fs.rmSync],
  ])('answers 503 once %s', async (_, suffix, damage) => {
    const store = open();
    const options = { secret: SECRET, store, concurrency: 0, logger: false };
    const server = await closing(serve(closing(createReceiver(options)).listener));
    const send = async (id) => (await post(server.origin, signed({ id }))).status;
    expect(await send('before')).toBe(200);
    const tx = connect();
    damage(file() + suffix);
    expect([await send('after'), await send('before')]).toEqual([503, 503]);
    await expect(store.queue.poll('s')).rejects.toThrow(`app.db${suffix} was deleted or replaced`);
    expect(() => store.transactions.insert(tx, 's', [entry('a')])).toThrow('deleted or replaced');
  });

  it('does not acknowledge a write whose log is deleted before it commits', async () => {
    const database = connect();
    const store = sqliteStore(database);
    await store.migrate();
    const exec = database.exec.bind(database);
    database.exec = (sql) => (sql === 'COMMIT' && fs.rmSync(`${file()}-wal`), exec(sql));
    await expect(store.queue.insert('s', entry('a'))).rejects.toThrow('deleted or replaced');
  });

  it('notices a file that was deleted before its first use', async () => {
    const store = open();
    fs.rmSync(file());
    await expect(store.queue.insert('s', entry('a'))).rejects.toThrow('deleted or replaced');
  });
}

it.each([
  ['a closed database', () => ((database) => (database.close(), database))(connect()), /not open/],
  ['an asynchronous one', () => new AsyncDatabase(':memory:'), /synchronous/],
  ['some other object', () => ({ prepare() {}, exec() {} }), /better-sqlite3/],
  [
    'a read-only one',
    () => (connect().exec('CREATE TABLE t (n)'), new Database(`file:${file()}?mode=ro`)),
    /read-only/,
  ],
])('refuses %s at start-up', (_, make, fix) => {
  const message = expect.stringMatching(fix);
  expect(() => sqliteStore(make())).toThrow(
    expect.objectContaining({ code: 'invalid_options', message }),
  );
});

it('takes a `tx` only from its own binding, on its own file', async () => {
  const store = open();
  const send = (tx) => store.transactions.insert(tx, 's', [entry('a')]);
  const inner = connect();
  const foreign = new (class {
    inTransaction = true;
    prepare(sql) {
      return inner.prepare(sql);
    }
    exec(sql) {
      return inner.exec(sql);
    }
  })();
  expect(() => send(foreign)).toThrow('another SQLite binding');
  expect(() => send(connect('other.db'))).toThrow('another database');
  expect(await send(inner)).toEqual(['stored']);
});

it('lets timers run between the batches of bulk work', async () => {
  const store = open();
  await Promise.all(times(20, (n) => store.queue.insert('s', entry(`${n}`))));
  let turns = 0;
  let timer = setImmediate(function count() {
    turns++;
    timer = setImmediate(count);
  });
  for (let n = 0; n < 20; n++) {
    const [row] = (await store.records.list('s', { limit: 1 })).rows;
    await store.records.change('s', [{ ...row, to: 'discarded', retentionMs: HOUR }]);
    await store.prune('s', 1);
  }
  clearImmediate(timer);
  expect(turns).toBeGreaterThanOrEqual(60);
});

it('hears a signal from another process, and keeps none from ending', async () => {
  const heard = [];
  const { signals } = open();
  const stops = ['other', 's'].map((scope) => signals.listen(scope, () => heard.push(scope)));
  const script = `const { signals } = require(process.argv[1]).sqliteStore(process.argv[2]);
    signals.listen('s', () => {});
    signals.notify('s', 'work');`;
  const entryPoint = path.join(__dirname, '../../../dist/sql');
  execFileSync(process.execPath, ['-e', script, entryPoint, file()], { timeout: 20_000 });
  await until(() => heard.length);
  for (const stop of stops) stop();
  expect(new Set(heard)).toEqual(new Set(['s']));
});

it("has the SQLite in libsql that the manual's warning about corruption names", () => {
  const [{ version }] = connect().prepare('SELECT sqlite_version() AS version').all();
  const manual = fs.readFileSync(path.join(__dirname, '../../../docs/stores-sql.md'), 'utf8');
  expect(manual).toContain(`libsql has SQLite ${version}.`);
});

it('keeps a done record in under 400 bytes, with no VACUUM', async () => {
  const database = connect();
  const store = sqliteStore(database);
  const used = () =>
    database.prepare('SELECT sum(pgsize) AS bytes FROM dbstat').all()[0].bytes as number;
  await store.migrate();
  const before = used();
  const real = () => {
    const id = crypto.randomUUID();
    return entry(id.replaceAll('-', ''), {
      token: id.slice(0, 12),
      type: 'invoice.payment_paid',
      receivedAt: Date.now(),
      summary: `{"id":"evt_${id}","sum":1234567890}`,
      content: { meta: '{}', body: Buffer.alloc(1024) },
      leaseMs: HOUR,
    });
  };
  const handle = async ({ key, token, ...rest }) => {
    await store.queue.insert('default', { key, token, ...rest });
    await store.queue.settle('default', { key, token, to: 'done', retentionMs: HOUR, keep: false });
  };
  for (let round = 0; round < 30; round++) await Promise.all(times(100, real).map(handle));
  expect((used() - before) / 3000).toBeLessThan(400);
});
