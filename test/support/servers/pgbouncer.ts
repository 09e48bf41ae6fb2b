import fs from 'node:fs';
import path from 'node:path';
import { answersQueries, unprivileged } from './postgres.js';
import { describeWith, findBinary, freePort, startServer } from './process.js';

export const describePgBouncer = () =>
  describeWith(['initdb', 'postgres', 'pgbouncer'], 'apt-get install postgresql pgbouncer');

/** A throwaway PgBouncer in transaction mode, which hands out its connections in rotation. */
export async function startPgBouncer(postgres: { port: number }) {
  const { folder, spawnOptions } = unprivileged('pgbouncer');
  const port = await freePort();
  const config = path.join(folder, 'pgbouncer.ini');
  const lines = [
    '[databases]',
    `* = host=127.0.0.1 port=${postgres.port} user=postgres`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'server_round_robin = 1',
  ];
  fs.writeFileSync(config, `${lines.join('\n')}\n`);
  fs.chmodSync(config, 0o644);

  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const plan = { command: findBinary('pgbouncer'), args: [config], port, folder, spawnOptions };
  return { ...(await startServer({ ...plan, ready: () => answersQueries(url) })), url };
}
