import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { createConnection } from 'mysql2/promise';
import { describeWith, findBinary, freePort, startServer, tempFolder } from './process.js';

const run = promisify(execFile);

/** `MYSQLD=/path/to/mysqld` chooses the server. Otherwise it is MariaDB's, or else MySQL's. */
const BINARIES = process.env.MYSQLD ? [process.env.MYSQLD] : ['mariadbd', 'mysqld'];

export const describeMysql = () => describeWith([BINARIES], 'apt-get install mariadb-server');

/** A throwaway MariaDB or MySQL with a database `app`, durable unless `settings` say otherwise. */
export async function startMysql(settings: Record<string, string | number> = {}) {
  const command = findBinary(...BINARIES);
  const isMariadb = (await run(command, ['--version'])).stdout.includes('MariaDB');
  const folder = tempFolder('mysql');
  const common = [
    '--no-defaults',
    `--datadir=${path.join(folder, 'data')}`,
    `--tmpdir=${folder}`,
    ...(process.getuid() === 0 ? ['--user=root'] : []),
  ];
  if (isMariadb) {
    const passwordless = ['--auth-root-authentication-method=normal', '--skip-test-db'];
    await run(findBinary('mariadb-install-db'), [...common, ...passwordless]);
  } else {
    await run(command, [...common, '--initialize-insecure']);
  }

  const port = await freePort();
  const root = `mysql://root@127.0.0.1:${port}`;
  const all = {
    port,
    'bind-address': '127.0.0.1',
    socket: path.join(folder, 'socket'),
    ...(isMariadb ? {} : { mysqlx: 'OFF' }),
    ...settings,
  };
  const server = await startServer({
    command,
    args: [...common, ...Object.entries(all).map(([name, value]) => `--${name}=${value}`)],
    port,
    folder,
    async ready() {
      const connection = await createConnection(root);
      await connection.query('CREATE DATABASE IF NOT EXISTS app').finally(() => connection.end());
    },
  });
  return { ...server, url: `${root}/app`, isMariadb };
}
