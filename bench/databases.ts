import fs from 'node:fs';
import { createConnection } from 'mysql2/promise';
import { Client } from 'pg';
import { startMysql } from '../test/support/servers/mysql';
import { startPostgres } from '../test/support/servers/postgres';
import { removeFolder, tempFolder } from '../test/support/servers/process';
import { startRedis } from '../test/support/servers/redis';

const MS_PER_TICK = 10;

/** The CPU time of a process and of its children, living or not. Linux only: elsewhere 0. */
function cpuMsOf(pid: number) {
  if (process.platform !== 'linux') return 0;
  try {
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    const children =
      fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    const own = fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
    return children.reduce((sum, child) => sum + cpuMsOf(Number(child)), own);
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return 0;
    throw error;
  }
}

/** Matches the name of each of a store's tables. */
const tablesOf = (space: string) => `^${space}(_|$)`;

const sized = (server, bytes) => ({ ...server, cpuMs: () => cpuMsOf(server.pid()), bytes });

/** Each server keeps its default settings, except that Redis writes its append-only file. */
const START = {
  memory: async () => ({ stop() {} }),

  async sqlite() {
    const url = tempFolder('bench');
    const bytes = (space) => fs.statSync(`${url}/${space}.db`).size;
    return { url, bytes, stop: () => removeFolder(url) };
  },

  async redis() {
    const server = await startRedis();
    return sized(server, async () =>
      Number(/used_memory:(\d+)/.exec(await server.command('info', 'memory'))[1]),
    );
  },

  async postgres() {
    const server = await startPostgres();
    async function query(text: string, values?: string[]) {
      const client = new Client(server.url);
      await client.connect();
      return (await client.query(text, values).finally(() => client.end())).rows;
    }
    // As autovacuum would, within a minute.
    const vacuum = () => query('VACUUM');
    return sized({ ...server, vacuum }, async (space) => {
      await vacuum();
      const size = `SELECT sum(pg_total_relation_size(oid)) AS size FROM pg_class
        WHERE relkind = 'r' AND relname ~ $1`;
      return Number((await query(size, [tablesOf(space)]))[0].size);
    });
  },

  async mysql() {
    const server = await startMysql();
    return sized(server, async (space) => {
      const connection = await createConnection(server.url);
      await connection.query(`ANALYZE TABLE ${space}`);
      const [rows] = await connection
        .query(
          'SELECT sum(data_length + index_length) AS size FROM information_schema.tables WHERE table_name RLIKE ?',
          [tablesOf(space)],
        )
        .finally(() => connection.end());
      return Number(rows[0].size);
    });
  },
};

export const LABELS = {
  memory: 'memory',
  sqlite: 'SQLite',
  redis: 'Redis',
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
};

/** Runs `use` on a throwaway database. `fresh()` describes an empty store in it. */
export async function withDatabase(kind: keyof typeof START, use) {
  const server = await START[kind]();
  let spaces = 0;
  try {
    return await use({
      cpuMs: () => 0,
      ...server,
      fresh: () => ({ kind, url: server.url, space: `bench_${spaces++}` }),
    });
  } finally {
    await server.stop();
  }
}
