import fs from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

/** The folder names under packages/. */
export const packageNames = fs.readdirSync(path.join(root, 'packages'));

export const manifestIn = (folder) =>
  JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
