import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { releasedEntry } from '../support/released.js';
import { freePort, removeFolder, startServer, tempFolder } from '../support/servers/process.js';
import { until } from '../support/wait.js';
import type { Entry, Evidence } from './audit.js';
import { DATABASES } from './databases.js';
import { RATE_LIMIT } from './events.js';
import { readPayloads } from './payloads.js';
import connect from './processes/connect.cjs';

export const LEASE_MS = 1500;
export const POLL_MS = 200;
const STUCK_MS = 90_000;

const partsOf = (version: string) =>
  Object.fromEntries(['core', 'redis', 'sql'].map((it) => [it, releasedEntry(version, it)]));

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** The number that a process answers a GET with, or NaN. */
const ask = (url: string) =>
  fetch(url, { signal: AbortSignal.timeout(15_000) })
    .then(async (answer) => Number(await answer.text()))
    .catch(() => NaN);

function entryOf(line: string) {
  const [what, id, attempt, detail] = line.split(' ');
  return { what, id, attempt: Number(attempt), detail } as Entry;
}

/** One database, the processes that share it, and the evidence that they leave. */
export async function startRig(
  name: keyof typeof DATABASES,
  concurrency: number,
  log: (line: string) => void,
) {
  const folder = tempFolder('chaos');
  const database = await DATABASES[name](folder);
  const settings = {
    database: name,
    address: database.address,
    journal: path.join(folder, 'journal'),
    secret: randomUUID(),
    concurrency,
    leaseMs: LEASE_MS,
    pollMs: POLL_MS,
    rateLimit: RATE_LIMIT,
  };
  const processes = [];
  const heap: number[] = [];

  async function withConnection(use) {
    const connection = connect(name, database.address);
    try {
      return await use(connection);
    } finally {
      await connection.close();
    }
  }
  await withConnection((connection) => connection.create?.());

  /**
   * Starts a script from `processes/`. The faults reach every process started this way. One that is
   * `graceful` is stopped as a deploy would stop it, and any other is killed.
   */
  async function start(script: string, more: Record<string, unknown> = {}) {
    const port = await freePort();
    const file = path.join(__dirname, 'processes', script);
    const args = ['--expose-gc', file, JSON.stringify({ ...settings, ...more, port })];
    const stopSignal = more.graceful ? 'SIGTERM' : undefined;
    const server = await startServer({ command: process.execPath, args, port, stopSignal });
    const started = { ...server, script, more, url: `http://127.0.0.1:${port}` };
    processes.push(started);
    return started;
  }

  /** Waits for a count to reach 0. Throws if it stops falling, or a process ends by itself. */
  async function whileFalling(count: () => number | Promise<number>) {
    let [least, fellAt] = [Infinity, Date.now()];
    await until(async () => {
      const dead = processes.find((it) => !it.running());
      if (dead) throw new Error(`A process crashed:\n${dead.output()}`);
      const left = await count();
      if (left < least) [least, fellAt] = [left, Date.now()];
      if (Date.now() - fellAt > STUCK_MS) throw new Error(`Stuck, with ${left} events to go.`);
      return left <= 0;
    }, Infinity);
  }

  const untilReady = ({ url }) => until(async () => (await ask(url)) >= 0, STUCK_MS);

  async function unfinished() {
    const counts = await Promise.all(processes.map(({ url }) => ask(url)));
    // Counting a large store is work for it, too.
    if (counts.some((count) => count !== 0)) await sleep(500);
    return Math.max(...counts);
  }

  return {
    database,
    processes,
    secret: settings.secret,
    log,
    start,
    whileFalling,

    /** Those that take requests. */
    receivers: () => processes.filter(({ more }) => !more.isWorker),

    /** Like `start`, on a release's build. */
    startReleased: (version: string, script: string, more = {}) =>
      start(script, { ...more, released: partsOf(version) }),

    untilReady,

    /** Starts this build in a process's place, and stops the process once that can use the store. */
    async replace(old, more = {}) {
      await untilReady(await start(old.script, more));
      processes.splice(processes.indexOf(old), 1);
      await old.stop();
    },

    /** It waits until nothing is running, since events in flight can weigh more than a small leak. */
    async weighHeap() {
      await whileFalling(unfinished);
      heap.push(await until(() => ask(`${processes.at(-1).url}/heap`), STUCK_MS));
    },

    /** Waits for the processes to finish, and collects what they did. */
    async evidence(): Promise<Evidence> {
      const drained = await whileFalling(unfinished).then(
        () => true,
        (error) => log(error.message) ?? false,
      );
      const rows = (await withConnection((connection) => connection.effects?.())) ?? [];
      const lines = fs.readFileSync(settings.journal, 'utf8').split('\n').slice(0, -1);
      return { journal: lines.map(entryOf), committed: rows.map(({ id }) => id), heap, drained };
    },

    /** Reads back what the receivers stored for each of these bodies, by id. */
    payloads: (bodies: Map<string, string>) =>
      withConnection((connection) => readPayloads(connection, bodies)),

    async stop() {
      await Promise.all(processes.map((it) => it.stop()));
      await database.stop?.();
      removeFolder(folder);
    },
  };
}
