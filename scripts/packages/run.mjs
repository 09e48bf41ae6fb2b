import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { root } from '../workspace.mjs';

/** Gives a program's output. If it fails, throws with all that it printed. */
export function run(cwd, command, ...args) {
  // NODE_PATH would let a consumer find packages that it never installed.
  const env = { ...process.env, NODE_PATH: undefined };
  const result = spawnSync(command, args, { cwd, env, encoding: 'utf8', timeout: 600_000 });
  if (result.status === 0) return result.stdout;
  const printed = result.error?.message ?? result.stdout + result.stderr;
  throw new Error(`${[command, ...args].join(' ')}\n${printed}`);
}

/** The path of one of the workspace's own tools. */
export const tool = (name) => path.join(root, 'node_modules/.bin', name);
