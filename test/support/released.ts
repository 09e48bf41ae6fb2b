import path from 'node:path';

/** The folder of the last release's build, which `node scripts/released.mjs` makes. */
export const RELEASED = path.join(__dirname, '../../.cache/released');

/** The file that `tmailr-webhook/NAME` was in the last release. */
export const releasedEntry = (name = 'core') => path.join(RELEASED, 'dist', name, 'index.js');
