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

export async function answersQueries(url: string) {
  const client = new Client(url).on('error', () => {});
  await client.connect();
  await client.query('SELECT 1').finally(() => client.end());
}

/** A throwaway PostgreSQL, durable unless `settings` say otherwise. */
export async function startPostgres(settings: Record<string, string | number> = {}) {
  const { folder, spawnOptions } = unprivileged('postgres');
  const init = ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'];
  await promisify(execFile)(findBinary('initdb'), init, spawnOptions);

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
