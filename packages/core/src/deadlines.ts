/** @internal */
export interface Deadline {
  /** On the `performance.now()` clock. */
  readonly at: number;
  readonly expire: () => void;
}

/**
 * @internal Many deadlines on one timer, which does not keep the process alive. Nearly all are
 * cleared long before they are due, and a timer each would cost more than the rest of the work.
 */
export class Deadlines {
  readonly #pending = new Set<Deadline>();
  #timer?: NodeJS.Timeout;
  #wakeAt = Infinity;

  set(at: number, expire: () => void): Deadline {
    const deadline = { at, expire };
    this.#pending.add(deadline);
    if (at < this.#wakeAt) this.#wake(at);
    return deadline;
  }

  clear(deadline: Deadline): void {
    this.#pending.delete(deadline);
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
    for (const deadline of this.#pending) {
      if (deadline.at > now) next = Math.min(next, deadline.at);
      else if (this.#pending.delete(deadline)) deadline.expire();
    }
    if (next < this.#wakeAt) this.#wake(next);
  }
}
