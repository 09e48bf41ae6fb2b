import type { Reply } from '../wire/post.js';

export interface Latency {
  p50: number;
  p90: number;
  p99: number;
  max: number;
}

/** Counts replies by status. Latency is of the answered ones alone. */
export class Tally {
  /** By status, or `'no answer'`. */
  readonly statuses: Record<string, number> = {};
  requests = 0;
  readonly #times: number[] = [];

  add({ status, ms }: Reply): void {
    const name = status ?? 'no answer';
    this.statuses[name] = (this.statuses[name] ?? 0) + 1;
    this.requests++;
    if (status !== undefined) this.#times.push(ms);
  }

  /** By nearest rank, in milliseconds. */
  latency(): Latency | undefined {
    if (this.#times.length === 0) return undefined;
    const sorted = Float64Array.from(this.#times).sort();
    const at = (percent: number) =>
      Number(sorted[Math.ceil((sorted.length * percent) / 100) - 1]?.toFixed(2));
    return { p50: at(50), p90: at(90), p99: at(99), max: at(100) };
  }
}
