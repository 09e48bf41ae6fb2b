import fs from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

/** Where released.mjs builds the last release. */
export const released = path.join(root, '.cache', 'released');

export const PNPM = 'pnpm@10.34.9';

/** The folder names under packages/. */
export const packageNames = fs
  .readdirSync(path.join(root, 'packages'))
  .filter((name) => fs.existsSync(path.join(root, 'packages', name, 'package.json')));

export const manifestIn = (folder) =>
  JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
