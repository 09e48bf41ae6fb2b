/**
 * An ordered set for things that come and go with every event. When a `Set` or `Map` has such turnover,
 * its discarded tables keep their members alive until V8 has promoted them to the old generation. That
 * doubles the time spent collecting garbage, and cost a tenth of receiving in interleaved runs.
 *
 * `delete` searches from the oldest member, which is usually the one to go.
 */
export class ArraySet<Member> {
  readonly #members: Member[] = [];

  get size(): number {
    return this.#members.length;
  }

  /** The member must not be there already. */
  add(member: Member): void {
    this.#members.push(member);
  }

  has(member: Member): boolean {
    return this.#members.includes(member);
  }

  delete(member: Member): boolean {
    const index = this.#members.indexOf(member);
    if (index >= 0) this.#members.splice(index, 1);
    return index >= 0;
  }

  find(matches: (member: Member) => boolean): Member | undefined {
    return this.#members.find(matches);
  }

  /** A copy, oldest first, so that members may be deleted meanwhile. */
  values(): Member[] {
    return [...this.#members];
  }
}
