/** @internal A member's place in a roster. */
export interface Seat<T> {
  readonly member: T;
  /** -1 once it has left. */
  index: number;
}

/**
 * @internal What is in progress, in no order. A `Set` would do the same, but V8 links the tables
 * that a busy one outgrows, and they keep whole requests alive until the next full collection.
 */
export class Roster<T> {
  readonly #seats: Seat<T>[] = [];

  get size(): number {
    return this.#seats.length;
  }

  add(member: T): Seat<T> {
    const seat = { member, index: this.#seats.length };
    this.#seats.push(seat);
    return seat;
  }

  /** False if it had left already. */
  remove(seat: Seat<T>): boolean {
    if (seat.index < 0) return false;
    const last = this.#seats.pop() as Seat<T>;
    if (last !== seat) this.#seats[(last.index = seat.index)] = last;
    seat.index = -1;
    return true;
  }

  /** A copy, so members may come and go while it is read. */
  seats(): Seat<T>[] {
    return [...this.#seats];
  }
}
