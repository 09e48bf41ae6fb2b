import type { Claims } from './claims.js';
import type { Records } from './records.js';

/** The checks of one test, each named after the promise that it holds the store to. */
export interface Group {
  title: string;
  everyStore: Record<string, (claims: Claims) => Promise<void>>;
  /** For a store that has the inbox methods too. */
  builtIn: Record<string, (records: Records) => Promise<void>>;
}

/** A lease, delay or retention that never runs out during a check. */
export const HOUR = 3_600_000;

export const times = <Result>(count: number, make: (index: number) => Result): Result[] =>
  Array.from({ length: count }, (_, index) => make(index));
