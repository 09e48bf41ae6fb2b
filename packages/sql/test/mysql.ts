import { createPool } from 'mysql2/promise';
import { describeMysql, startMysql } from '../../../test/support/servers/mysql.js';

/** Registers `body` on one server. Every pool that a test opens is ended after it. */
export function onMysql(body, settings?) {
  describeMysql()('MySQL', () => {
    const pools = [];
    const db = {
      server: undefined,
      connect(options?, uri = db.server.url) {
        pools.push(createPool({ uri, multipleStatements: true, ...options }));
        return pools.at(-1);
      },
      as: (user) => db.connect({}, db.server.url.replace('//root@', `//${user}@`)),
    };
    beforeAll(async () => void (db.server = await startMysql(settings)), 120_000);
    afterEach(() => Promise.all(pools.splice(0).map((pool) => pool.end())));
    afterAll(() => db.server?.stop());
    body(db);
  });
}

export const rows = async (pool, sql) => (await pool.query({ sql, rowsAsArray: true }))[0];

/** The first column of each row. */
export const column = async (pool, sql) => (await rows(pool, sql)).map(([first]) => first);
