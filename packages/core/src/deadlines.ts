import { Roster, type Seat } from './roster.js';

/** @internal */
export interface Due {
  /** On the `performance.now()` clock. */
  readonly at: number;
  readonly expire: () => void;
}

/** @internal */
export type Deadline = Seat<Due>;

/**
 * @internal Many deadlines on one timer, which does not keep the process alive. Nearly all are
 * cleared long before they are due, and a timer each would cost more than the rest of the work.
 */
export class Deadlines {
  readonly #pending = new Roster<Due>();
  #timer?: NodeJS.Timeout;
  #wakeAt = Infinity;

  set(at: number, expire: () => void): Deadline {
    if (at < this.#wakeAt) this.#wake(at);
    return this.#pending.add({ at, expire });
  }

  clear(deadline: Deadline): void {
    this.#pending.remove(deadline);
  }

  #wake(at: number): void {
    clearTimeout(this.#timer);
    this.#wakeAt = at;
    const waitMs = Math.max(1, Math.ceil(at - performance.now()));
    this.#timer = setTimeout(() => this.#sweep(), waitMs).unref();
  }

  #sweep(): void {
    const now = performance.now();
    let next = Infinity;
    this.#wakeAt = Infinity;
    for (const deadline of this.#pending.seats()) {
      const { at, expire } = deadline.member;
      if (at > now) next = Math.min(next, at);
      else if (this.#pending.remove(deadline)) expire();
    }
    if (next < this.#wakeAt) this.#wake(next);
  }
}
