import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SECRET } from '../../../test/support/http.js';
import { removeFolder, tempFolder } from '../../../test/support/servers/process.js';
import { until } from '../../../test/support/wait.js';

export const ROOT = path.join(__dirname, '../../..');
const BIN = path.join(ROOT, 'dist/cli/bin.js');

const running = new Set();
let folder;

beforeEach(() => void (folder = tempFolder('cli')));
afterEach(async () => {
  await Promise.all([...running].map((command) => command.stop('SIGKILL')));
  removeFolder(folder);
});

/** A path in the test's own folder, where commands run. With `content`, the file is written. */
export function file(name, content?) {
  if (content !== undefined) fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** Starts the built command with `SECRET` in its environment. */
export function start(args, { env = {}, input = '', bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd: folder,
    env: { PATH: process.env.PATH, TMAILR_WEBHOOK_SECRET: SECRET, ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const command = {
    code: undefined,
    stdout: '',
    stderr: '',
    /** The lines printed so far, each read as JSON. */
    lines: () =>
      command.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    ended: new Promise((resolve) => {
      child.on('close', (code, signal) => {
        running.delete(command);
        resolve(Object.assign(command, { code: code ?? signal }));
      });
    }),
    stop(signal) {
      child.kill(signal);
      return command.ended;
    },
  };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => (command[name] += text));
  }
  running.add(command);
  return command;
}

export const run = (args, options?) => start(args, options).ended;

/** Runs a command that must succeed, with `--json`, and gives what it printed. */
export async function json(args, options?) {
  const command = await run([...args, '--json'], options);
  expect(command).toMatchObject({ code: 0 });
  return command.lines()[0];
}

/** Starts `listen --json` on free ports. */
export async function listen(args = [], options?) {
  const command = start(['listen', '--port', '0', '--json', ...args], options);
  await until(() => command.code !== undefined || command.lines()[0], 25_000);
  expect(command).toMatchObject({ code: undefined });
  const outcome = (name) => until(() => command.lines().find((line) => line.outcome === name));
  return Object.assign(command, command.lines()[0], { outcome });
}

/** Asserts a failure that is one line on standard error, and nothing else. */
export function expectError(command, pattern, code = 2) {
  expect(command).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*\n$/),
  });
  expect(command.stderr).toMatch(pattern);
}
