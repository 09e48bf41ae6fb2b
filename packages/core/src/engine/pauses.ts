// The pauses that this process obeys: those that it last read from the store, and those that it has made
// since. Its own apply at once, with no need to read all the others again.
import { oneAtATime } from '../base/time.js';
import type { Label, ValuesBackend } from '../store/backend/index.js';
import { Batcher } from '../store/batcher.js';
import { labelOf, type QueueParts } from '../store/keys.js';
import { addPauses, type PauseTarget, readPauses, type TimedPause } from '../store/pauses.js';

/** A pause is held as `TYPE|TENANT`, with `*` for any, so that `covers` is four look-ups. */
const part = (text?: string): string => (text === undefined ? '*' : labelOf(text));
const pairOf = ({ type, tenant }: PauseTarget): string => `${part(type)}|${part(tenant)}`;

export class Pauses {
  /** How long after the last read the first timed pause ends. */
  firstEndsInMs: number = Infinity;
  readonly #values: ValuesBackend;
  readonly #scope: Label;
  #stored = new Set<string>();
  readonly #own = new Map<string, { isWritten: boolean }>();
  readonly #holds: Batcher<TimedPause & { key: string }, void>;

  constructor(values: ValuesBackend, scope: Label) {
    this.#values = values;
    this.#scope = scope;
    this.#holds = new Batcher({
      run: (holds) => addPauses(values, scope, holds).then(() => []),
      bytesOf: () => 0,
      blamesItem: () => false,
    });
  }

  get size(): number {
    return this.#stored.size + this.#own.size;
  }

  covers({ type, tenant }: QueueParts): boolean {
    if (this.size === 0) return false;
    const pairs = ['*|*', `${type}|*`, `*|${tenant}`, `${type}|${tenant}`];
    return pairs.some((pair) => this.#stored.has(pair) || this.#own.has(pair));
  }

  /** Obeys a pause that this process has just written. */
  add(target: PauseTarget): void {
    this.#own.set(pairOf(target), { isWritten: true });
  }

  /** Obeys a hold on a tenant at once, and writes it. */
  async hold(tenant: string, forMs: number): Promise<void> {
    const target = { tenant, by: 'hold' } as const;
    const own = { isWritten: false };
    this.#own.set(pairOf(target), own);
    await this.#holds.add({ key: tenant, target, forMs }).finally(() => (own.isWritten = true));
  }

  readonly read: () => Promise<void> = oneAtATime(async () => {
    // The read will include the own pauses that are already written. The others must outlast it.
    const written = [...this.#own].filter(([, { isWritten }]) => isWritten);
    const { now, pauses } = await readPauses(this.#values, this.#scope);
    this.#stored = new Set(pauses.map(pairOf));
    for (const [pair, own] of written) if (this.#own.get(pair) === own) this.#own.delete(pair);
    this.firstEndsInMs = pauses.reduce(
      (ms, { until = Infinity }) => Math.min(ms, until - now),
      Infinity,
    );
  });
}
