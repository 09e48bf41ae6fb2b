import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const MAX_LIFETIME_MS = 20 * 60_000;

/**
 * Runs `use` on one of the apps in `apps/`, named as `file.export`, in a fresh process.
 * `BENCH_NODE_OPTIONS=--cpu-prof` profiles it.
 */
export async function withApp(app: string, { nodeOptions = [], ...options }, use) {
  const child = fork(path.join(__dirname, 'apps/host.mjs'), [JSON.stringify({ app, ...options })], {
    execArgv: [
      '--expose-gc',
      ...nodeOptions,
      ...(process.env.BENCH_NODE_OPTIONS?.split(' ') ?? []),
    ],
  });
  // Node 24.24 clears the timer of fork's `timeout` on 'close', which never follows `disconnect()`.
  setTimeout(() => child.kill(), MAX_LIFETIME_MS).unref();
  const exited = once(child, 'exit');
  const reply = () =>
    new Promise((resolve, reject) => {
      const died = () => reject(new Error(`${app} exited`));
      child
        .once('exit', died)
        .once('message', ({ value }) => (child.off('exit', died), resolve(value)));
    });
  try {
    const port = await reply();
    return await use({ port, ask: (...question) => (child.send(question), reply()) });
  } finally {
    if (child.connected) child.disconnect();
    await exited;
  }
}
