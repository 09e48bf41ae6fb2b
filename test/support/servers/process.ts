// Throwaway server processes, for jest and for plain scripts run by tsx.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { until } from '../wait.js';

function binaryFolders() {
  const postgres = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim();
  return [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin', postgres].filter(Boolean);
}

/** The path of the first of these programs on PATH, in /usr/sbin or among PostgreSQL's. */
export function findBinary(...names: string[]) {
  const folders = binaryFolders();
  return names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, name)))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * `describe`, for suites that need programs: an inner list names alternatives. Where one is
 * missing the suite is skipped, or fails under `REQUIRE_ALL=1`.
 */
export function describeWith(binaries: (string | string[])[], installHint: string) {
  const missing = binaries.map((names) => [names].flat()).filter((names) => !findBinary(...names));
  if (missing.length === 0) return describe;
  const reason = `needs ${missing.map((names) => names.join(' or ')).join(', ')}: ${installHint}`;
  return (name: string, _body: () => void) => {
    if (process.env.REQUIRE_ALL === '1') {
      it(name, () => Promise.reject(new Error(`This suite ${reason}`)));
    } else {
      process.stderr.write(`Skipped "${name}", which ${reason}\n`);
      it.skip(`${name} (${reason})`, () => {});
    }
  };
}

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Pass it to `startServer` as `folder`, or remove it with `removeFolder`. */
export function tempFolder(label = 'test') {
  return fs.mkdtempSync(path.join(os.tmpdir(), `tmailr-${label}-`));
}

export function removeFolder(folder: string) {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

function accepts(port: number) {
  const socket = net.connect(port, '127.0.0.1');
  return once(socket, 'connect').finally(() => socket.destroy());
}

function liveProcesses() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** PostgreSQL's children leave its process group, so they are found by parent. */
function familyOf(pid: number, all = liveProcesses()): number[] {
  return [pid, ...all.filter((it) => it.parent === pid).flatMap((it) => familyOf(it.pid, all))];
}

function signal(pids: number[], name: NodeJS.Signals) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

/** Runs a shell script if this process ends, even by SIGKILL, before the result is called. */
function ifOrphaned(script: string, argument: string) {
  const guard = spawn('sh', ['-c', `read _ || { ${script}; }`, 'guard', argument], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.unref();
  (guard.stdin as net.Socket).unref().on('error', () => {});
  return () => void guard.stdin.end('\n');
}

export interface ServerPlan {
  command: string;
  args: string[];
  port: number;
  /** Its data, removed by `stop()`. */
  folder?: string;
  /** Polled until it neither throws nor gives false. Default: the port accepts a connection. */
  ready?: () => unknown;
  /** What `stop()` sends, five seconds before SIGKILL. Default: SIGKILL at once. */
  stopSignal?: NodeJS.Signals;
  /** Such as `env`, or `uid` and `gid` for a server that refuses to run as root. */
  spawnOptions?: object;
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Starts a server in the foreground and waits until it is ready. It never outlives its caller. */
export async function startServer(plan: ServerPlan) {
  const { command, args, port, folder, ready = () => accepts(port) } = plan;
  const keepFolder = folder && ifOrphaned('sleep 1; rm -rf "$1"', folder);
  let child;
  let output = '';
  const running = () => child?.pid && child.exitCode === null && child.signalCode === null;

  async function start() {
    child = spawn(command, args, { ...plan.spawnOptions, stdio: ['ignore', 'pipe', 'pipe'] });
    const record = (text) => (output = (output + text).slice(-20_000));
    child.on('error', record);
    child.stdout.on('data', record);
    child.stderr.on('data', record);
    if (child.pid) child.on('exit', ifOrphaned('kill -9 $(pgrep -P "$1") "$1"', `${child.pid}`));
    const isReady = async () => (await ready()) !== false;
    await until(() => !running() || isReady().catch(() => false), 60_000).catch(kill);
    if (!running()) throw new Error(`${command} did not start:\n${output}`);
  }

  /** The parent stops first, so that it cannot fork a child that would be missed. */
  function freeze() {
    if (!running()) return [];
    signal([child.pid], 'SIGSTOP');
    const family = familyOf(child.pid);
    signal(family, 'SIGSTOP');
    return family;
  }

  function thaw() {
    if (running()) signal(familyOf(child.pid), 'SIGCONT');
  }

  async function kill() {
    const family = freeze();
    signal(family, 'SIGKILL');
    await until(() => !running() && !liveProcesses().some(({ pid }) => family.includes(pid)));
  }

  async function stop() {
    if (plan.stopSignal && running()) {
      thaw();
      child.kill(plan.stopSignal);
      await until(() => !running(), 5_000).catch(() => {});
    }
    await kill();
    if (folder) removeFolder(folder);
    if (keepFolder) keepFolder();
  }

  await start().catch(async (error) => {
    await stop();
    throw error;
  });

  return {
    port,
    folder,
    pid: (): number => child.pid,
    running: () => Boolean(running()),
    /** The end of what it has printed. */
    output: () => output,
    /** Ends it and removes its folder. */
    stop,
    /** SIGKILL, keeping its data. */
    kill,
    /** Kills it if it is running, then starts it on the same port and data. */
    restart: () => kill().then(start),
    /** SIGSTOP, on it and its children. */
    freeze: () => void freeze(),
    thaw,
  };
}
