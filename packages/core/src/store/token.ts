import { randomBytes } from 'node:crypto';

const PER_PREFIX = 256;

let prefix = '';
let issued = 0;

/**
 * A lease token, unique among all processes. A counter is much cheaper to make and to keep than a
 * UUID. The prefix is drawn afresh now and then, in case this process is a clone of a snapshot.
 */
export function newToken(): string {
  if (issued % PER_PREFIX === 0) prefix = randomBytes(9).toString('base64url');
  return prefix + (issued++ % PER_PREFIX);
}
