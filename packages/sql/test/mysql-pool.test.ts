// The pool that a store opens itself, and servers that are not as they should be.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import { createReceiver } from '@tmailr-webhook/core';
import { mysqlStore } from '@tmailr-webhook/sql';
import { closing } from '../../../test/support/cleanup.js';
import { until } from '../../../test/support/wait.js';
import { entry, find, HOUR, taking, times } from './dialects.js';
import { column, onMysql, rows } from './mysql.js';

jest.setTimeout(90_000);

const QUERIES = [
  ['one statement to a query', false],
  ['several statements to a query', true],
];

const unavailable = (text) => ({ code: 'store_unavailable', message: expect.stringMatching(text) });

/** Runs a program that has the built `mysqlStore`, and gives what it printed. */
async function run(program, prelude = '') {
  const built = JSON.stringify(path.join(__dirname, '../dist/index.js'));
  const script = `${prelude}; const { mysqlStore } = require(${built}); ${program}`;
  return (await promisify(execFile)(process.execPath, ['-e', script], { timeout: 60_000 })).stdout;
}

/** A path to the server whose open connections can be made to swallow everything, as a lost route does. */
async function startPath(port) {
  const [sockets, sent] = [[], []];
  const server = net.createServer((near) => {
    const far = net.connect(port, '127.0.0.1');
    sockets.push(near, far);
    for (const socket of [near, far]) socket.on('error', () => {});
    near.on('data', (chunk) => sent.push(chunk.toString('latin1')));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `mysql://root@127.0.0.1:${server.address().port}/app`,
    /** What clients have sent, as it was read. */
    sent,
    silence: () => sockets.forEach((socket) => socket.unpipe().pause()),
    close() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  };
}

it.each([
  ['an unset variable', undefined, /check that this is set/],
  ['a blank URL', ' ', /mysql:\/\/user:password@host\/database/],
  ['another database', 'postgres://app:hunter2@127.0.0.1/app', /must look like mysql:/],
  ['no database', 'mysql://app:hunter2@127.0.0.1', /must look like/],
  ['a # in the password', 'mysql://app:hunter2#@127.0.0.1/app', /Percent-encode/],
  ['TLS that it cannot give', 'mysql://app:hunter2@127.0.0.1/app?sslcert=ca.pem', /`sslcert`/],
])('refuses %s, and quotes no password', async (_, url, fix) => {
  const error = await (async () => mysqlStore(url))().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'invalid_options', message: expect.stringMatching(fix) });
  expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain('hunter2');
});

it('names the package to install if the driver is missing', async () => {
  const hide = `const Module = require('module'), resolve = Module._resolveFilename;
    Module._resolveFilename = (name, ...rest) => resolve(name.replace('mysql2', './absent'), ...rest)`;
  const program = `try { mysqlStore('mysql://127.0.0.1/app') } catch (e) { console.log(e.code, e.message) }`;
  expect(await run(program, hide)).toMatch(/^invalid_options .*npm install mysql2/);
});

onMysql((db) => {
  it('opens a pool from a URL as Prisma writes it, and ends it on close', async () => {
    const admin = db.connect();
    await admin.query(
      "CREATE USER own@localhost IDENTIFIED BY 'p#w'; GRANT ALL ON app.* TO own@localhost",
    );
    const url = `${db.server.url.replace('root', 'own:p%23w')}?connection_limit=5&allowPublicKeyRetrieval=true\n`;
    const store = mysqlStore(url, { table: 'own' });
    expect(await store.queue.insert('s', entry('a'))).toBe('stored');
    const connections = () =>
      column(admin, "SELECT id FROM information_schema.processlist WHERE user = 'own'");
    expect(await connections()).not.toEqual([]);
    await Promise.all([store.close(), store.close()]);
    await until(async () => (await connections()).length === 0);
    await expect(find(store, 's', 'a')).rejects.toThrow('closed');
  });

  describe('the connection that it keeps for new events', () => {
    it('carries a batch and its commit in one query', async () => {
      const route = await closing(startPath(db.server.port));
      const store = closing(mysqlStore(route.url, { table: 'whole' }));
      await Promise.all(['a', 'b'].map((key) => store.queue.insert('s', entry(key))));
      expect(route.sent.filter((query) => /INSERT INTO `app`/.test(query))).toEqual([
        expect.stringMatching(/`whole`.*; .*whole_content.*; .*COMMIT/s),
      ]);
      expect(await find(store, 's', 'b')).toMatchObject({ content: entry('b').content });
    });

    it('is never lent to a transaction', async () => {
      const store = closing(mysqlStore(db.server.url, { table: 'lent' }));
      const codes = [];
      const twoStatements = (tx) => tx.query('DO 1; DO 2').catch(({ code }) => codes.push(code));
      const receiver = closing(
        createReceiver({
          secret: 'whsec_test',
          store,
          handlers: { '*': (event) => store.transaction(event, twoStatements) },
        }),
      );
      await Promise.all(times(12, (n) => receiver.ingest({ id: `${n}`, type: 't', payload: {} })));
      await receiver.idle();
      await receiver.close();
      expect(codes).toEqual(times(12, () => 'ER_PARSE_ERROR'));
    });

    it('is passed by other events while it waits for a lock', async () => {
      const store = closing(mysqlStore(db.server.url, { table: 'passed' }));
      await store.migrate();
      const admin = db.connect();
      const tx = await admin.getConnection();
      await tx.query('BEGIN');
      await store.transactions.insert(tx, 's', [entry('a', { token: 'open' })]);
      const waiting = store.queue.insert('s', entry('a'));
      const inserting =
        "SELECT id FROM information_schema.processlist WHERE info LIKE '/*%`passed`%'";
      await until(async () => (await column(admin, inserting)).length);
      // InnoDB's check for a copy also locks the gap in front of its key, so these sort after it.
      const others = await Promise.all(times(9, (n) => store.queue.insert('s', entry(`b${n}`))));
      expect(others).toEqual(times(9, () => 'stored'));
      await tx.query('COMMIT');
      tx.release();
      expect(await waiting).toBe('duplicate');
    });

    it.each([1, 5])('counts towards connectionLimit=%i', async (limit) => {
      const user = `capped${limit}`;
      await db.connect().query(
        `CREATE USER ${user}@localhost WITH MAX_USER_CONNECTIONS ${limit};
        GRANT ALL ON app.* TO ${user}@localhost`,
      );
      await mysqlStore(db.connect(), { table: user }).migrate();
      const url = `${db.server.url.replace('root', user)}?connectionLimit=${limit}`;
      const store = closing(mysqlStore(url, { table: user }));
      await Promise.all(times(20, () => store.records.count('s')));
      const answers = await Promise.all(times(20, (n) => store.queue.insert(`s${n}`, entry('a'))));
      expect(answers).toEqual(times(20, () => 'stored'));
    });

    it('is left out if the URL says multipleStatements=false', async () => {
      const route = await closing(startPath(db.server.port));
      const store = closing(
        mysqlStore(`${route.url}?multipleStatements=false`, { table: 'apart' }),
      );
      await store.queue.insert('s', entry('a'));
      expect(route.sent.filter((query) => /INSERT INTO `app`/.test(query))).toHaveLength(2);
    });
  });

  it('leaves a pool that it was given open', async () => {
    const pool = db.connect();
    await mysqlStore(pool).close();
    expect(await column(pool, "SELECT 'open'")).toEqual(['open']);
  });

  it('lets a program end, with or without close', async () => {
    const open = `const store = mysqlStore('${db.server.url}'); store.records.count('s')`;
    expect(await run(`${open}.then(() => console.log('counted'))`)).toBe('counted\n');
    expect(await run(`${open}.then(store.close).then(() => console.log('closed'))`)).toBe(
      'closed\n',
    );
  });

  // MariaDB here has no certificate, and MySQL makes itself one that nobody has signed.
  it.each(['sslaccept=strict', 'ssl-mode=VERIFY_IDENTITY', 'ssl=true'])(
    'does not connect without verified TLS if the URL has %s',
    async (query) => {
      const store = closing(mysqlStore(`${db.server.url}?${query}`));
      await expect(store.migrate()).rejects.toThrow(/secure connection|certificate/);
    },
  );

  it('loses one call to a path that went silent, and not one for each connection', async () => {
    const route = await closing(startPath(db.server.port));
    const store = closing(mysqlStore(route.url, { table: 'silent' }));
    await store.migrate();
    await Promise.all(times(5, () => store.records.count('s')));
    route.silence();
    await expect(store.queue.poll('s')).rejects.toMatchObject(unavailable(/Gave up on MySQL/));
    expect(await store.queue.insert('s', entry('a'))).toBe('stored');
    route.silence();
    await store.close();
  });

  it('fails its check while the server is read-only', async () => {
    const admin = db.connect();
    await mysqlStore(admin, { table: 'replica' }).migrate();
    await admin.query(
      'CREATE USER plain@localhost; GRANT SELECT, INSERT, UPDATE, DELETE ON app.* TO plain@localhost',
    );
    const store = mysqlStore(db.as('plain'), { table: 'replica' });
    await admin.query('SET GLOBAL read_only = ON');
    try {
      await expect(store.check()).rejects.toMatchObject(unavailable(/read-only.*writable primary/));
      await expect(store.queue.insert('s', entry('a'))).rejects.toThrow(/read-only/);
    } finally {
      await admin.query('SET GLOBAL read_only = OFF');
    }
    await store.check();
  });

  it('stores nothing in a table that has lost its key, until migrate gives it back', async () => {
    const pool = db.connect();
    const store = mysqlStore(pool, { table: 'keyless' });
    await store.queue.insert('s', entry('a'));
    await pool.query('DROP INDEX by_id ON keyless');
    const copy = entry('a', { token: 'copy' });
    await expect(store.queue.insert('s', copy)).rejects.toMatchObject(unavailable(/migrate/));
    await expect(store.check()).rejects.toMatchObject(unavailable(/no index by_id.*migrate/));
    await store.migrate();
    expect(await store.queue.insert('s', copy)).toBe('duplicate');

    await pool.query('ALTER TABLE keyless_values DROP PRIMARY KEY');
    for (const call of [store.check, store.migrate]) {
      await expect(call()).rejects.toMatchObject(unavailable(/keyless_values has lost its key/));
    }
  });

  it('makes no empty table in place of lost content', async () => {
    const pool = db.connect();
    const store = mysqlStore(pool, { table: 'hollow' });
    await store.queue.insert('s', entry('a'));
    await pool.query('DROP TABLE hollow_content');
    await expect(store.migrate()).rejects.toMatchObject(unavailable(/hollow_content.*backup/));
  });

  it.each(['NO_CHAIN', 'CHAIN', 'RELEASE'])('commits under completion_type %s', async (type) => {
    const pool = db.connect({ connectionLimit: 1 });
    const commits = new Set();
    pool.on('connection', (connection) => {
      connection.query(`SET completion_type = '${type}'`);
      const query = connection.query.bind(connection);
      connection.query = (options, ...rest) => {
        commits.add(/COMMIT\b.*$/.exec(options.sql)?.[0].trim());
        return query(options, ...rest);
      };
    });
    const store = mysqlStore(pool, { table: type.toLowerCase() });
    await store.queue.insert('s', entry('a'));
    expect(await store.queue.take('s', taking(1))).toHaveLength(1);
    expect(await column(db.connect(), `SELECT phase FROM \`${type.toLowerCase()}\``)).toEqual([
      'running',
    ]);
    // Vitess has only the plain word.
    expect(commits.has('COMMIT AND NO CHAIN NO RELEASE')).toBe(type !== 'NO_CHAIN');
  });

  describe.each(QUERIES)('a batch of new events, with %s', (_, multipleStatements) => {
    const connect = (options) => db.connect({ multipleStatements, ...options });
    const named = (table) => `${table}${Number(multipleStatements)}`;
    const insertAll = (store, keys) =>
      Promise.all(keys.map((key) => store.queue.insert('s', entry(key))));

    it('takes six statements, and leaves the connection as it was', async () => {
      const pool = connect({ connectionLimit: 1 });
      const store = mysqlStore(pool, { table: named('few') });
      await insertAll(store, ['first']);
      const asked = async () => (await rows(pool, "SHOW SESSION STATUS LIKE 'Questions'"))[0][1];
      const settings = () => rows(pool, 'SELECT @@autocommit, @@wait_timeout');
      for (const autocommit of [1, 0]) {
        await pool.query(`SET autocommit = ${autocommit}, wait_timeout = 77`);
        const before = await asked();
        await insertAll(
          store,
          times(50, (n) => `${autocommit}-${n}`),
        );
        expect((await asked()) - before - 1).toBe(6);
        expect(await settings()).toEqual([[autocommit, 77]]);
      }
      expect(await column(db.connect(), `SELECT COUNT(*) FROM ${named('few')}_content`)).toEqual([
        101,
      ]);
    });

    it('hands its connection on to the next, and the last gives it back as it was', async () => {
      const pool = connect({ connectionLimit: 2 });
      const store = mysqlStore(pool, { table: named('handed') });
      await store.migrate();
      await find(store, 's', 'a');
      let [acquired, released] = [0, 0];
      pool.on('acquire', () => acquired++).on('release', () => released++);
      for (const key of 'abc') await insertAll(store, [key]);
      expect(acquired).toBe(1);
      expect(await column(db.connect(), `SELECT COUNT(*) FROM ${named('handed')}_content`)).toEqual(
        [3],
      );
      await until(() => released === 1);
      const settings = 'SELECT @@autocommit, @@wait_timeout = @@GLOBAL.wait_timeout';
      expect(await rows(pool, settings)).toEqual([[1, 1]]);
    });

    it('gives each its own content, around a copy and whatever the step between numbers', async () => {
      const pool = connect({ connectionLimit: 1 });
      const store = mysqlStore(pool, { table: named('stepped') });
      await pool.query('SET auto_increment_increment = 7');
      await insertAll(store, ['z', 'a', 'm']);
      const copy = entry('a', { token: 'copy', content: entry('other').content });
      const batch = [entry('y'), copy, entry('b')].map((one) => store.queue.insert('s', one));
      expect(await Promise.all(batch)).toEqual(['stored', 'duplicate', 'stored']);
      for (const key of 'zamyb') {
        expect(await find(store, 's', key)).toMatchObject({ content: entry(key).content });
      }
    });

    it('leaves no record whose content was refused', async () => {
      const pool = connect({});
      const store = mysqlStore(pool, { table: named('halved') });
      await store.migrate();
      await pool.query(`ALTER TABLE ${named('halved')}_content ADD CHECK (body <> 'bad')`);
      const sent = ['good', 'bad'].map((key) => store.queue.insert('s', entry(key)));
      expect(await Promise.allSettled(sent)).toMatchObject([
        { value: 'stored' },
        { status: 'rejected' },
      ]);
      expect((await column(pool, `SELECT packed_key FROM ${named('halved')}`)).map(String)).toEqual(
        ['good'],
      );
    });

    it('does not commit a transaction that was left open on its connection', async () => {
      const pool = connect({ connectionLimit: 1 });
      const store = mysqlStore(pool, { table: named('leaked') });
      await insertAll(store, ['first']);
      await pool.query('CREATE TABLE IF NOT EXISTS unfinished (n INT)');
      await pool.query('BEGIN');
      await pool.query('INSERT INTO unfinished VALUES (1)');
      await expect(insertAll(store, ['a'])).rejects.toThrow('has a transaction open');
      expect(await insertAll(store, ['a'])).toEqual(['stored']);
      expect(await column(pool, 'SELECT n FROM unfinished')).toEqual([]);
    });
  });

  describe('while a dump is restored', () => {
    /** What mysqldump writes for a store's tables, as one list of statements for each, in its order. */
    async function dump(pool, table) {
      const names = (await column(pool, 'SHOW TABLES')).filter((name) => name.startsWith(table));
      const tables = [];
      for (const name of names.sort()) {
        const [[, create]] = await rows(pool, `SHOW CREATE TABLE ${name}`);
        const stored = (await rows(pool, `SHOW COLUMNS FROM ${name}`))
          .flatMap((about) => (/STORED/.test(about.at(-1)) ? [] : `\`${about[0]}\``))
          .join();
        const data = await rows(pool, `SELECT ${stored} FROM ${name}`);
        const load = data.map((row) =>
          pool.format(`INSERT INTO ${name} (${stored}) VALUES (?)`, [row]),
        );
        tables.push([
          `DROP TABLE IF EXISTS ${name}`,
          create,
          `LOCK TABLES ${name} WRITE`,
          ...load,
          'UNLOCK TABLES',
        ]);
      }
      return tables;
    }

    /** A table's time of creation is kept in whole seconds. */
    async function nextSecond(pool) {
      const second = async () => (await column(pool, 'SELECT UNIX_TIMESTAMP()'))[0];
      const first = await second();
      await until(async () => (await second()) > first);
    }

    it.each(['idle', 'busy'].flatMap((state) => QUERIES.map((query) => [state, ...query])))(
      'breaks no restore and loses nothing that it acknowledges: %s, with %s',
      async (state, _, multipleStatements) => {
        const pool = db.connect({ multipleStatements });
        const restorer = await db.connect().getConnection();
        const table = `restored_${state}_${multipleStatements}`;
        const store = mysqlStore(pool, { table });
        await store.queue.insert('s', entry('old'));
        const [[drop, create, ...load], ...others] = await dump(pool, table);
        await nextSecond(pool);
        if (state === 'busy') await store.queue.insert('s', entry('not in the dump'));

        const answers = new Map();
        const sending = [];
        /** Lets the store get as far as it can: to its answer, or to holding the event back. */
        async function send(key, changes?) {
          const rollbacks = async () =>
            Number((await rows(pool, "SHOW GLOBAL STATUS LIKE 'Handler_rollback'"))[0][1]);
          const before = await rollbacks();
          const sent = store.queue.insert('s', entry(key, { token: 'again', ...changes }));
          sending.push(sent.catch(() => 'refused').then((answer) => answers.set(key, answer)));
          await until(
            async () => answers.has(key) || sending.length > 1 || (await rollbacks()) > before,
          );
        }
        for (const statement of [drop, create]) await restorer.query(statement);
        await send('old');
        for (const statement of load) await restorer.query(statement);
        await send('new', { tags: ['tag'], leaseMs: HOUR });
        for (const statement of others.flat()) await restorer.query(statement);
        restorer.release();

        await Promise.all(sending);
        expect(['duplicate', 'refused']).toContain(answers.get('old'));
        if (answers.get('new') === 'refused')
          await store.queue.insert('s', entry('new', { tags: ['tag'] }));
        for (const key of ['old', 'new']) {
          expect(await find(store, 's', key)).toMatchObject({ content: entry(key).content });
        }
        expect((await store.records.list('s', { tag: 'tag', limit: 9 })).rows).toHaveLength(1);
      },
    );

    it('does not set up the tables that an empty database is still waiting for', async () => {
      const [pool, restorer] = [db.connect(), await db.connect().getConnection()];
      await mysqlStore(pool, { table: 'moved' }).queue.insert('s', entry('old'));
      const tables = await dump(pool, 'moved');
      for (const [drop] of tables) await restorer.query(drop);
      const store = mysqlStore(pool, { table: 'moved' });
      for (const statements of tables.slice(0, -1)) {
        for (const statement of statements) await restorer.query(statement);
        const sent = store.queue.insert('s', entry('new'));
        await expect(sent).rejects.toMatchObject({ code: 'store_unavailable' });
      }
      for (const statement of tables.at(-1)) await restorer.query(statement);
      restorer.release();
      expect(await store.queue.insert('s', entry('new'))).toBe('stored');
      expect(await store.queue.take('s', taking(9))).toHaveLength(2);
    });

    it('goes on by itself after the table was only rebuilt', async () => {
      const pool = db.connect();
      const store = mysqlStore(pool, { table: 'rebuilt' });
      await store.queue.insert('s', entry('a'));
      await nextSecond(pool);
      await pool.query('OPTIMIZE TABLE rebuilt');
      expect(await store.queue.insert('s', entry('b'))).toBe('stored');
    });
  });
});
