import type { Acknowledged } from '../base/answers.js';
import type { Engine } from '../engine/engine.js';
import type { HandlerTable } from '../engine/handler-table.js';
import type { Kind } from '../engine/known-handlers.js';
import { type Arrival, describe, identify } from './arrival.js';
import { Deduplicator, inProgress } from './deduplicator.js';
import type { ReceiverSettings } from './settings.js';

/** A large batch is stored in parts, each with the whole of `storeTimeoutMs`. */
const PART_SIZE = 500;

const kindOf = ({ event, action }: Arrival): Kind => ({ type: event.type, action });

/** Stores each event as pending or, if it cannot run, as ignored or dead. */
export class BackgroundMode {
  readonly deduplicator: Deduplicator;
  readonly #settings: ReceiverSettings;
  readonly #table: HandlerTable;
  readonly #engine: Engine;
  /** Calls that are on their way to the store. */
  #storing = 0;

  constructor(settings: ReceiverSettings, table: HandlerTable, engine: Engine) {
    this.#settings = settings;
    this.#table = table;
    this.#engine = engine;
    this.deduplicator = new Deduplicator(settings, engine.store, engine.reporter);
  }

  get isStoring(): boolean {
    return this.#storing > 0;
  }

  /** Resolves once every one of a request's events is safely stored. */
  async accept(arrivals: Arrival[]): Promise<Acknowledged> {
    let outcome: Acknowledged = 'ignored';
    this.#storing++;
    try {
      for (let from = 0; from < arrivals.length; from += PART_SIZE) {
        const part = this.#withoutDropped(arrivals.slice(from, from + PART_SIZE));
        if (this.#settings.eventId) await Promise.all(part.map((one) => this.identify(one)));
        const outcomes = await this.#store(part);
        if (outcomes.includes('accepted')) outcome = 'accepted';
        else if (outcome === 'ignored' && outcomes.includes('duplicate')) outcome = 'duplicate';
      }
    } finally {
      this.#storing--;
    }
    // Even for a duplicate: on a serverless host, nothing else may restart unfinished work.
    this.#engine.drainInBackground();
    return outcome;
  }

  /** Gives an event the id that `eventId` chooses. */
  async identify(arrival: Arrival): Promise<void> {
    if (!this.#isDropped(arrival)) await identify(this.#settings, arrival);
  }

  /** Stores up to 500 events that have their ids, and gives the number that will run or are dead. */
  async storeFetched(arrivals: Arrival[], dryRun: boolean): Promise<number> {
    if (dryRun) {
      const wanted = arrivals.filter((arrival) => !this.#isDropped(arrival));
      await this.#markIgnored(wanted);
      return wanted.filter(({ ignored }) => !ignored).length;
    }
    const outcomes = await this.#store(this.#withoutDropped(arrivals));
    return outcomes.filter((outcome) => outcome === 'accepted').length;
  }

  #isDropped({ event, action }: Arrival): boolean {
    return this.#settings.drops(event.type, action);
  }

  /** A dropped event is reported as ignored, and goes no further. */
  #withoutDropped(arrivals: Arrival[]): Arrival[] {
    return arrivals.filter((arrival) => {
      if (!this.#isDropped(arrival)) return true;
      this.#engine.reporter.report('ignored', { event: arrival.event });
      return false;
    });
  }

  /** Marks the events that no process has a handler for. That takes one read, for those in doubt. */
  async #markIgnored(arrivals: Arrival[]): Promise<void> {
    const inDoubt = arrivals.filter((arrival) => !this.#engine.expects(kindOf(arrival)));
    if (inDoubt.length === 0) return;
    const deadline = performance.now() + this.#settings.storeWaitMs;
    const handled = await this.#engine.othersHandle(inDoubt.map(kindOf), deadline);
    inDoubt.forEach((arrival, index) => (arrival.ignored = !handled[index]));
  }

  async #store(arrivals: Arrival[]): Promise<Acknowledged[]> {
    const settings = this.#settings;
    await this.#markIgnored(arrivals);
    // Every event is described before any is written, so that a slow `orderBy` cannot reorder them.
    if (settings.tags || settings.orderBy || settings.latestBy) {
      await Promise.all(arrivals.map((arrival) => describe(settings, this.#table, arrival)));
    }
    const deadline = performance.now() + settings.storeWaitMs;
    return await Promise.all(arrivals.map((arrival) => this.#put(arrival, deadline)));
  }

  async #put(arrival: Arrival, deadline: number): Promise<Acknowledged> {
    const { reporter } = this.#engine;
    const { event, ignored, failure } = arrival;
    const submit = (one: Arrival) => this.#engine.submit(one, deadline);
    const result = await this.deduplicator.put(arrival, deadline, submit);
    if (result === 'in_progress') throw inProgress();
    // The engine has reported this one itself, before it could start.
    if (result === 'accepted') return result;

    // An event that was stored as dead is still acknowledged as accepted.
    const outcome = result !== 'kept' ? result : ignored ? 'ignored' : 'accepted';
    reporter.report(outcome, { event });
    if (outcome === 'accepted')
      reporter.report('dead', { event, attempt: 0, error: failure?.error });
    return outcome;
  }
}
