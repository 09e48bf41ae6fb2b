import type { Label } from './records.js';

/** @internal How often something happened in one period. `series`, `at` and `name` identify it. */
export interface Counter {
  /** A label's characters, up to 64. */
  series: string;
  /** The start of the period, in whole Unix milliseconds. */
  at: number;
  name: Label;
  count: number;
  firstAt: number;
  lastAt: number;
  /** JSON text, or `''`. The first that is written stays. */
  note: string;
}

/** @internal Outcomes over time, summed across processes. */
export interface CountersBackend {
  /**
   * Adds up to 1,000 distinct counters to those that are stored, keeping the least `firstAt` and the
   * greatest `lastAt`. Each may be pruned `retentionMs` after it was last added to.
   */
  add(scope: Label, counters: Counter[], retentionMs: number): Promise<void>;
  /** The counters of a series with `since <= at < until`, in any order. */
  read(scope: Label, series: string, since: number, until: number): Promise<Counter[]>;
}
