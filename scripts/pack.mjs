// Packs the built root package and the scoped ones into a folder: `node scripts/pack.mjs FOLDER`.
import fs from 'node:fs';
import path from 'node:path';
import { run } from './packages/run.mjs';
import { PNPM, root } from './workspace.mjs';

const folder = path.resolve(process.argv[2] ?? '.cache/packs');
const destination = ['--pack-destination', folder];

fs.mkdirSync(folder, { recursive: true });
run(root, 'npm', 'pack', '--ignore-scripts', ...destination);
// Unlike npm, pnpm turns `workspace:` ranges into versions and adds the root's LICENSE.
run(root, 'npx', '--yes', PNPM, '--filter', './packages/*', 'pack', ...destination);
console.log(`Packed into ${folder}`);
