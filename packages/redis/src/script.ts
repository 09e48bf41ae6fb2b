import { hash } from 'node:crypto';
import { PRELUDE } from './lua/shared/prelude.js';

export interface Script {
  source: string;
  /** The name under which Redis caches it. */
  sha: string;
}

/** The prelude, then the shared functions that an operation uses, then the operation. */
export function script(...parts: string[]): Script {
  const source = PRELUDE + parts.join('');
  return { source, sha: hash('sha1', source) };
}
