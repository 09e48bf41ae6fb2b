// Installs the workspace, unless nothing has changed since the last time: starting pnpm takes seconds.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { packageNames, PNPM, root } from './workspace.mjs';

process.chdir(root);
const STAMP = 'node_modules/.installed';
const MANIFESTS = ['.', 'examples', 'tooling', ...packageNames.map((name) => `packages/${name}`)];
const INPUTS = ['pnpm-lock.yaml', 'pnpm-workspace.yaml'].concat(
  MANIFESTS.map((folder) => path.join(folder, 'package.json')),
);

function fingerprint() {
  const inputs = INPUTS.map((file) => fs.readFileSync(file, 'utf8'));
  // `npm install` removes what pnpm put here.
  const installed = fs.readdirSync('node_modules').filter((name) => !name.startsWith('.'));
  const state = JSON.stringify([process.platform, process.arch, inputs, installed]);
  return createHash('sha256').update(state).digest('hex');
}

if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== fingerprint()) {
  console.log('Installing dependencies...');
  const install = 'install --frozen-lockfile --prod=false --ignore-scripts --loglevel=error';
  const command = `npx --yes --loglevel=error ${PNPM} ${install}`;
  if (spawnSync(command, { shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
  fs.writeFileSync(STAMP, fingerprint());
}
