import type { Claims } from './claims.js';
import type { Records } from './records.js';

/** The checks of one test, each named after the promise that it holds the store to. */
export interface Group {
  title: string;
  everyStore: Record<string, (claims: Claims) => Promise<void>>;
  /** For a store that has the inbox methods too. */
  builtIn: Record<string, (records: Records) => Promise<void>>;
}
