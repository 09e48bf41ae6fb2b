import { AsyncResource } from 'node:async_hooks';
// Not the global, which a user's test may have replaced with a fake.
import { setImmediate } from 'node:timers';
import type { Seat } from '../roster.js';
import type { Tag } from '../store/backend.js';
import type { Job, Run } from './job.js';
import { Lane } from './lane.js';

/** If no slot frees for this long, events that were leased ahead go back to the store. */
const MAX_READY_MS = 250;
const MAX_TAKE = 500;

/** A handler must not inherit the AsyncLocalStorage of whichever request happened to start it. */
const noRequest = new AsyncResource('tmailr-webhook');

export interface DispatchPlan {
  concurrency: number;
  limitOf(lane: Tag): number;
  /** Whether events may be leased before they have a slot. See `Lane.ahead`. */
  leaseAhead: boolean;
  run: Run;
  /** Never rejects: a store that fails gives nothing, and the next poll tries again. */
  take(lane: Tag, limit: number): Promise<Job[]>;
}

/** Shares the process's slots among lanes, in turn, and refills them from the store. */
export class Dispatcher {
  readonly #plan: DispatchPlan;
  readonly #lanes = new Map<Tag, Lane>();
  /** Lanes that want a take, the longest waiting first. */
  readonly #turns = new Set<Lane>();
  /** Lanes that have been given jobs in this turn of the event loop. */
  readonly #filled = new Set<Lane>();
  #freeSlots: number;
  /** A lane is waiting for a slot, so the others must let theirs go. */
  #contended = false;
  #tickScheduled = false;
  #stopped = false;

  constructor(plan: DispatchPlan) {
    this.#plan = plan;
    this.#freeSlots = plan.concurrency;
  }

  get isQuiet(): boolean {
    return this.#freeSlots === this.#plan.concurrency && this.#turns.size === 0;
  }

  /** Books a slot for an event that is about to be stored. Follow it with `fill`. */
  book(name: Tag): Lane | undefined {
    const lane = this.#lane(name);
    if (this.#stopped || this.#contended || lane.behind || this.#room(lane) < 1) return undefined;
    // Events that are already in the store get the next free slot.
    if (lane.wanted && lane.ahead === 0) return undefined;
    this.#hold(lane, 1);
    return lane;
  }

  /** Runs a job in a booked slot, once this turn's answers are out. With none, gives the slot up. */
  fill(lane: Lane, job?: Job): void {
    if (!job || this.#stopped) {
      job?.handBack();
      return this.#release(lane, 1);
    }
    lane.ready.push(job);
    this.#filled.add(lane);
    this.#scheduleTick();
  }

  /** Says that the store has something due in a lane. */
  wake(name: Tag): void {
    if (this.#stopped) return;
    const lane = this.#lane(name);
    lane.wanted = true;
    this.#turns.add(lane);
    this.#scheduleTick();
  }

  setSlow(name: Tag, slow: boolean): void {
    this.#lane(name).slow = slow;
  }

  /** Drops what is known of lanes that have nothing in hand, of which a sender can have many. */
  forgetIdleLanes(): void {
    for (const lane of this.#lanes.values()) {
      if (lane.held === 0 && !lane.wanted && lane.ahead === 0) this.#lanes.delete(lane.name);
    }
  }

  /** Takes nothing more. What has a slot goes on. */
  stop(): void {
    this.#stopped = true;
    this.#turns.clear();
    this.#startFilled();
    for (const lane of this.#lanes.values()) this.#handBackReady(lane);
  }

  handBackRunning(): void {
    for (const lane of this.#lanes.values())
      for (const { member } of lane.running.seats()) member.handBack();
  }

  #lane(name: Tag): Lane {
    let lane = this.#lanes.get(name);
    if (!lane) this.#lanes.set(name, (lane = new Lane(name, this.#plan.limitOf(name))));
    return lane;
  }

  #room(lane: Lane): number {
    const unfilled = lane.limit - lane.slots;
    if (lane.slow) {
      const spare = this.#freeSlots - Math.ceil(this.#plan.concurrency / 2);
      return Math.min(this.#freeSlots, unfilled, Math.max(1 - lane.held, spare));
    }
    if (this.#contended || this.#freeSlots < unfilled) return Math.min(this.#freeSlots, unfilled);
    return lane.limit + lane.ahead - lane.held;
  }

  #hold(lane: Lane, count: number): void {
    this.#freeSlots += lane.slots;
    lane.held += count;
    this.#freeSlots -= lane.slots;
  }

  #release(lane: Lane, count: number): void {
    this.#hold(lane, -count);
    this.#scheduleTick();
  }

  #startFilled(): void {
    for (const lane of this.#filled) {
      noRequest.runInAsyncScope(() => this.#startReady(lane));
      if (lane.ready.length === 0) continue;
      lane.readyTimer ??= setTimeout(() => this.#handBackReady(lane), MAX_READY_MS).unref();
    }
    this.#filled.clear();
  }

  #startReady(lane: Lane): void {
    while (lane.running.size < lane.limit) {
      const job = lane.ready.shift();
      if (!job) break;
      const seat = lane.running.add(job);
      job.start(this.#plan.run, (startedAt) => this.#finish(lane, seat, startedAt));
    }
    if (lane.ready.length === 0) this.#clearReadyTimer(lane);
  }

  #finish(lane: Lane, seat: Seat<Job>, startedAt: number): void {
    lane.running.remove(seat);
    if (this.#plan.leaseAhead) lane.countFinished(startedAt);
    this.#release(lane, 1);
    // Only those that have been waiting: the others' answers may not be out yet.
    if (!lane.readyTimer) return;
    lane.readyTimer.refresh();
    this.#startReady(lane);
  }

  #clearReadyTimer(lane: Lane): void {
    clearTimeout(lane.readyTimer);
    lane.readyTimer = undefined;
  }

  #handBackReady(lane: Lane): void {
    this.#clearReadyTimer(lane);
    const jobs = lane.ready.splice(0);
    for (const job of jobs) job.handBack();
    this.#release(lane, jobs.length);
  }

  /** Once per turn of the event loop, so that one take serves all the slots freed in it. */
  #scheduleTick(): void {
    if (this.#tickScheduled || this.#turns.size + this.#filled.size === 0) return;
    this.#tickScheduled = true;
    setImmediate(() => {
      this.#tickScheduled = false;
      this.#startFilled();
      this.#refill();
    });
  }

  #refill(): void {
    let contended = false;
    for (const lane of this.#turns) {
      if (lane.taking) continue;
      const room = this.#room(lane);
      if (room > 0) void this.#take(lane, Math.min(room, MAX_TAKE));
      else if ((contended = lane.held < (lane.slow ? 1 : lane.limit))) break;
    }
    this.#contended = contended;
  }

  async #take(lane: Lane, limit: number): Promise<void> {
    this.#turns.delete(lane);
    lane.wanted = false;
    lane.taking = true;
    this.#hold(lane, limit);
    const jobs = await this.#plan.take(lane.name, limit);
    lane.taking = false;
    lane.behind = jobs.length === limit;
    if (lane.behind) this.wake(lane.name);
    this.#release(lane, limit - jobs.length);
    for (const job of jobs) this.fill(lane, job);
    // These were answered long ago.
    if (jobs.length > 0) this.#startFilled();
  }
}
