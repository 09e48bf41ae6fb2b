import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { createReceiver } from '@tmailr-webhook/core';
import { postgresStore } from '@tmailr-webhook/sql';
import { Pool } from 'pg';
import { closing } from './support/cleanup.js';
import { post, SECRET, serve, signed } from './support/http.js';
import { describePostgres, startPostgres } from './support/servers/postgres.js';
import { until } from './support/wait.js';

jest.setTimeout(90_000);

describePostgres()('a host that freezes', () => {
  let server, pool, shared;
  beforeAll(async () => {
    server = await startPostgres({ fsync: 'off' });
    pool = new Pool({ connectionString: server.url });
    await postgresStore(pool).migrate();
  });
  afterAll(() => pool.end().finally(server.stop));
  beforeEach(() => {
    shared = { name: randomUUID(), secret: SECRET, logger: false, storeTimeoutMs: 20_000 };
  });

  /** Another copy of the app, which is not frozen. */
  const other = (options = {}) =>
    closing(createReceiver({ ...shared, store: postgresStore(pool), resident: false, ...options }));
  const stateOf = async (id) => (await other().log.get(id))?.state;

  async function start(host, signal, options = {}) {
    const settings = { ...shared, url: server.url, host, signal, resident: false, ...options };
    const script = path.join(__dirname, 'fixtures/freezing-host.cjs');
    const child = spawn(process.execPath, [script, JSON.stringify(settings)], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const exited = once(child, 'exit');
    closing({ close: () => (child.kill('SIGKILL'), exited) });
    const lines = [];
    createInterface(child.stdout).on('line', (line) => lines.push(line));
    const said = (word) =>
      lines.filter((line) => line.startsWith(word)).map((line) => line.slice(word.length + 1));
    const port = await until(() => lines[0], 60_000);
    return {
      ran: () => said('ran'),
      /** Makes a request, and gives what had settled when the host froze. */
      async call(body = {}) {
        const before = said('settled').length;
        post(`http://127.0.0.1:${port}`, signed(body)).catch(() => {});
        const result = await until(() => said('settled')[before], 60_000);
        return result === 'undefined' ? undefined : JSON.parse(result);
      },
      thaw: () =>
        until(() => child.kill('SIGCONT') && said('thawed').length === said('settled').length),
    };
  }

  describe.each(['SIGSTOP', 'SIGKILL'])('by %s', (signal) => {
    it.each(['express', 'fastify', 'koa', 'fetch'])(
      'has marked the event done when %s answers',
      async (host) => {
        const app = await start(host, signal);
        expect(await app.call({ id: 'a' })).toBe(200);
        expect(await stateOf('a')).toBe('done');
      },
    );

    it('has stored the event, and started nothing, when background mode answers', async () => {
      const app = await start('storeOnly', signal);
      expect(await app.call({ id: 'a' })).toBe(200);
      expect(await other().log.get('a')).toMatchObject({ state: 'pending', attempts: 0 });
      expect(await other({ handlers: { '*': () => {} } }).drain()).toMatchObject({ done: 1 });
      expect(app.ran()).toEqual([]);
    });

    it('has run the event, and counted it, when the promise given to waitUntil settles', async () => {
      const app = await start('waitUntil', signal);
      expect(await app.call({ id: 'a' })).toMatchObject({ done: 1 });
      expect(await stateOf('a')).toBe('done');
      expect((await other().log.activity()).totals).toMatchObject({ accepted: 1, done: 1 });
    });

    it('holds no lease when a drain ends at its deadline', async () => {
      const { origin } = await closing(serve(other({ concurrency: 0 }).listener));
      for (const id of ['a', 'b']) await post(origin, signed({ id, ms: 60_000 }));
      const app = await start('drain', signal, { drainMs: 4000, concurrency: 1 });
      expect(await app.call()).toEqual({ done: 0, retried: 1, dead: 0, more: true });
      expect(await other().log.get('a')).toMatchObject({
        state: 'pending',
        history: [{ code: 'handler_timeout' }],
      });
      expect(await other().log.get('b')).toMatchObject({ state: 'pending', attempts: 0 });
    });
  });

  it.each(['express', 'fastify', 'koa', 'fetch'])(
    "has freed the event for the sender's retry when %s answers 500",
    async (host) => {
      const app = await start(host, 'SIGSTOP');
      expect(await app.call({ id: 'a', fails: true })).toBe(500);
      expect(await stateOf('a')).toBeUndefined();
      await app.thaw();
      expect(await app.call({ id: 'a' })).toBe(200);
      expect(app.ran()).toEqual(['a', 'a']);
    },
  );

  it('is left holding the claim without `resident: false`', async () => {
    const app = await start('express', 'SIGSTOP', { resident: true });
    expect(await app.call({ id: 'a' })).toBe(200);
    expect(await stateOf('a')).toBe('running');
  });

  it('runs a retry that came due while it was frozen, along with the next event', async () => {
    const app = await start('waitUntil', 'SIGSTOP');
    expect(await app.call({ id: 'a', fails: true })).toMatchObject({ retried: 1 });
    expect(await other().log.runNow()).toBe(1);
    await app.thaw();
    expect(await app.call({ id: 'b' })).toMatchObject({ done: 2 });
    expect(app.ran().sort()).toEqual(['a', 'a', 'b']);
  });
});
