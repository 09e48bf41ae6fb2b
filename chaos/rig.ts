import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  freePort,
  removeFolder,
  startServer,
  tempFolder,
} from '../test/support/servers/process.js';
import { until } from '../test/support/wait.js';
import { DATABASES } from './databases.js';
import connect from './processes/connect.cjs';

export const LEASE_MS = 1500;
const DRAIN_MS = 60_000;

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** One database, the processes that share it, and the evidence that they leave. */
export async function startRig(name: keyof typeof DATABASES) {
  const folder = tempFolder('chaos');
  const database = await DATABASES[name](folder);
  const settings = {
    database: name,
    address: database.address,
    folder,
    secret: randomUUID(),
    leaseMs: LEASE_MS,
  };
  const processes = [];

  async function withConnection(use) {
    const connection = connect[name](database.address);
    try {
      return await use(connection);
    } finally {
      await connection.close();
    }
  }
  await withConnection((connection) => connection.create?.());

  function notes(file: string) {
    const text = fs.readFileSync(path.join(folder, file), { encoding: 'utf8', flag: 'a+' });
    return text.split('\n').slice(0, -1);
  }

  const isIdle = ({ url }) =>
    fetch(url, { signal: AbortSignal.timeout(5000) })
      .then(async (answer) => (await answer.text()) === '0')
      .catch(() => false);

  return {
    database,
    processes,
    secret: settings.secret,
    notes,

    /** Starts a script from `processes/`. The faults reach every process started this way. */
    async start(script: string, more = {}) {
      const port = await freePort();
      const file = path.join(__dirname, 'processes', script);
      const args = [file, JSON.stringify({ ...settings, ...more, port })];
      const server = await startServer({ command: process.execPath, args, port });
      const started = { ...server, url: `http://127.0.0.1:${port}` };
      processes.push(started);
      return started;
    },

    /** Throws if a process has ended by itself. */
    assertAlive() {
      const dead = processes.find((it) => !it.running());
      if (dead) throw new Error(`A process crashed:\n${dead.output()}`);
    },

    /** Whether everything was finished in time. */
    drained: () =>
      until(async () => (await Promise.all(processes.map(isIdle))).every(Boolean), DRAIN_MS).catch(
        () => false,
      ),

    /** The ids of the handlers' effects, in the order that they were made. */
    async effects() {
      const rows = await withConnection((connection) => connection.effects?.());
      const noted = notes('effects');
      if (noted.length > 0 || !rows) return { ids: noted, transactional: false };
      return { ids: rows.map(({ id }) => id), transactional: true };
    },

    async stop() {
      await Promise.all(processes.map((it) => it.stop()));
      await database.stop?.();
      removeFolder(folder);
    },
  };
}
