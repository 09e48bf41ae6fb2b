// Runs the examples as a user does: in a process of their own, through tsx, on the build.
import { execFile, spawn } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { SECRET } from './http.js';
import { describeWith, removeFolder, tempFolder } from './servers/process.js';
import { until } from './wait.js';

// `npm run released` points this at the last release's.
const EXAMPLES = process.env.EXAMPLES ?? path.join(__dirname, '../../examples');
const TSX = pathToFileURL(require.resolve('tsx')).href;

const running = new Set<(signal: NodeJS.Signals) => Promise<unknown>>();

/** Kills whatever examples a test left running. */
export function killExamples() {
  return Promise.all([...running].map((stop) => stop('SIGKILL')));
}

/** An event that every example handles, printing its subject. */
export function message(id, subject = `Subject of ${id}`) {
  return { id, type: 'message.received', data: { from: 'ada@example.com', subject } };
}

/**
 * Runs a file under examples/ in an empty folder, with `SECRET` and a free port. An `undefined` in
 * `env` removes that variable.
 */
export function runExample(file, { env = {}, args = [] } = {}) {
  const folder = tempFolder('example');
  const child = spawn(process.execPath, ['--import', TSX, path.join(EXAMPLES, file), ...args], {
    cwd: folder,
    env: {
      ...process.env,
      PORT: '0',
      TMAILR_WEBHOOK_SECRET: SECRET,
      SQLITE_FILE: undefined,
      FORCE_COLOR: undefined,
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }
  const exited = new Promise((resolve) => {
    child.on('close', (code, signal) => {
      ended = true;
      running.delete(stop);
      removeFolder(folder);
      resolve(code ?? signal);
    });
  });

  /** Gives 0 if it closed by itself, and `'SIGKILL'` if it had to be killed. */
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    const timer = setTimeout(() => child.kill('SIGKILL'), 15_000);
    return exited.finally(() => clearTimeout(timer));
  }
  running.add(stop);

  return {
    output: () => output,
    /** Its exit code, or the signal that ended it. */
    exited,
    /** Waits until the output matches, and gives the match. */
    async printed(pattern: RegExp) {
      await until(() => ended || pattern.test(output), 25_000).catch(() => {});
      const match = pattern.exec(output);
      if (!match) throw new Error(`${file} did not print ${pattern}:\n${output}`);
      return match;
    },
    stop,
  };
}

/** Starts examples/NAME/main.ts and waits until it listens. `url` takes the webhooks. */
export async function startExample(name, options = {}) {
  const example = runExample(`${name}/main.ts`, options);
  try {
    const [url, origin] = await example.printed(/(http:\/\/127\.0\.0\.1:\d+)\/webhooks/);
    return { ...example, url, origin, secret: SECRET };
  } catch (error) {
    await example.stop('SIGKILL');
    throw error;
  }
}

export const describeCurl = (name: string, body: () => void) =>
  describeWith(['curl', 'openssl'], 'apt-get install curl openssl')(name, body);

/** Runs a shell script with these variables and no others, and gives what it printed. */
export async function shell(script, variables = {}) {
  const env = { PATH: process.env.PATH, ...variables };
  return (await promisify(execFile)('sh', ['-c', script], { env })).stdout;
}
