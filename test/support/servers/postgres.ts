import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { describeWith, findBinary, freePort, startServer, tempFolder } from './process.js';

export const describePostgres = () =>
  describeWith(['initdb', 'postgres'], 'apt-get install postgresql');

/** A folder, and the spawn options of a user who owns it. These servers refuse to run as root. */
export function unprivileged(label: string) {
  const folder = tempFolder(label);
  if (process.getuid() !== 0) return { folder, spawnOptions: { cwd: folder } };
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  fs.chownSync(folder, uid, gid);
  return { folder, spawnOptions: { cwd: folder, uid, gid } };
}

/** Runs one query on a connection of its own. */
export async function runQuery(url: string, text: string) {
  const client = new Client(url).on('error', () => {});
  await client.connect();
  return client.query(text).finally(() => client.end());
}

export const answersQueries = (url: string) => runQuery(url, 'SELECT 1');

type Settings = Record<string, string | number>;

/** A throwaway PostgreSQL, durable unless `settings` say otherwise. */
export const startPostgres = (settings: Settings = {}) =>
  startWith('initdb', ['-A', 'trust', '-E', 'UTF8', '--no-locale'], settings);

/** A copy of `primary` that streams from it. */
export const startPostgresStandby = (primary: { port: number }, settings: Settings = {}) =>
  startWith(
    'pg_basebackup',
    ['-h', '127.0.0.1', '-p', `${primary.port}`, '--write-recovery-conf', '--checkpoint=fast'],
    settings,
  );

/** `program` makes the data folder. */
async function startWith(program: string, args: string[], settings: Settings) {
  const { folder, spawnOptions } = unprivileged('postgres');
  const common = ['-D', folder, '-U', 'postgres', '--no-sync'];
  await promisify(execFile)(findBinary(program), [...common, ...args], spawnOptions);

  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', ...settings };
  const server = await startServer({
    command: findBinary('postgres'),
    args: ['-D', folder, ...Object.entries(all).map(([name, value]) => `--${name}=${value}`)],
    port,
    folder,
    spawnOptions,
    // An immediate shutdown, which unlike SIGKILL frees the shared memory.
    stopSignal: 'SIGQUIT',
    ready: () => answersQueries(url),
  });
  return { ...server, url };
}
