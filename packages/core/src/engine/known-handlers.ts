// Processes that share a name may have different handlers, as they do during a rolling deploy. So each
// writes its handler keys to the store, and reads the others' to answer two questions: is an event that
// it cannot run worth queueing, and has a queued one been left with nobody to run it?
import { oneAtATime } from '../base/time.js';
import type { ValuesBackend } from '../store/backend/index.js';
import {
  awakeUntil,
  type HandlerKey,
  isPresent,
  PRESENT_MS,
  readSightings,
  type Sighting,
  writeSightings,
} from '../store/handler-keys.js';
import { isDigest, labelOf } from '../store/keys.js';
import type { EngineSettings } from './settings.js';

/** How often a process renews its keys, and how long it relies on having seen another's. */
const RENEW_MS = 60_000;
const ABANDONED_MS = 3_600_000;

/** A type and action as text or, where a queue's name is all that is known, as its digests. */
export interface Kind {
  type: string;
  action?: string;
}

/** Whether `given` is this text, or its digest. */
const spells = (text: string, given: string): boolean =>
  text === given || (isDigest(given) && labelOf(text) === given);

/** Whether a handler takes events of this kind. A digest might stand for a type with any prefix. */
function covers({ key, types }: HandlerKey, { type, action }: Kind): boolean {
  if (types && !types.some((listed) => spells(listed, type))) return false;
  if (key === '*' || spells(key, type)) return true;
  if (key.endsWith('.*')) {
    return isDigest(type) || (action ? `${type}.` : type).startsWith(key.slice(0, -1));
  }
  if (!action) return false;
  // In a key of the form `type.action`, any dot may be the one between the two.
  return [...key.matchAll(/\./g)].some(
    ({ index }) => spells(key.slice(0, index), type) && spells(key.slice(index + 1), action),
  );
}

/** What the processes of one name can run, as the store last said. */
export class KnownHandlers {
  readonly #values: ValuesBackend;
  readonly #settings: EngineSettings;
  #sightings: Sighting[] = [];
  /** The store's time at the last read. */
  #now = 0;
  #readAt = -Infinity;
  #written = { at: -Infinity, keys: [] as readonly HandlerKey[] };

  constructor(values: ValuesBackend, settings: EngineSettings) {
    this.#values = values;
    this.#settings = settings;
  }

  /** Resolves with a view that is no older than the call. */
  readonly read: () => Promise<void> = oneAtATime(async () => {
    const { now, sightings } = await readSightings(this.#values, this.#settings.scope);
    this.#sightings = sightings;
    this.#now = now;
    this.#readAt = performance.now();
  });

  /** Tells the others of this process's keys, unless it has lately. `now` is the store's time. */
  async renew(keys: readonly HandlerKey[], now: number): Promise<void> {
    if (keys === this.#written.keys && Math.abs(now - this.#written.at) < RENEW_MS) return;
    await writeSightings(this.#values, this.#settings, keys);
    this.#written = { at: now, keys };
  }

  /** Whether the last read is fresh enough to justify queueing an event. Ignoring one always needs a new read. */
  get isRecent(): boolean {
    const lastsMs = this.#sightings.length > 0 ? RENEW_MS : this.#settings.pollMs;
    return performance.now() - this.#readAt < lastsMs;
  }

  /** Whether an event that this process cannot run should wait for another process. */
  isExpected(kind: Kind): boolean {
    const { concurrency, retentionMs } = this.#settings;
    if (concurrency > 0) {
      const lastHadAt = this.#lastHad(kind);
      return lastHadAt !== undefined && this.#absenceSince(lastHadAt) < PRESENT_MS;
    }
    // A receiver that runs nothing cannot tell a retired worker from one that is down for a long time.
    const oldest = this.#now - Math.max(retentionMs, PRESENT_MS);
    const known = this.#sightings.filter((sighting) => awakeUntil(sighting) > oldest);
    return known.length === 0 || known.some((sighting) => covers(sighting, kind));
  }

  /** Whether events that have been due since `dueAt` have no handler left to wait for. */
  isAbandoned(kind: Kind, dueAt: number): boolean {
    return this.#absenceSince(this.#lastHad(kind) ?? dueAt) >= ABANDONED_MS;
  }

  #lastHad(kind: Kind): number | undefined {
    const times = this.#sightings.filter((sighting) => covers(sighting, kind)).map(awakeUntil);
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  /**
   * A handler's absence counts only while others are present. After an outage, the first process to
   * come back must not take all the rest for gone.
   */
  #absenceSince(lastHadAt: number): number {
    const present = this.#sightings.filter((sighting) => isPresent(sighting, this.#now));
    const watchedSince = Math.min(this.#now, ...present.map(({ since }) => since));
    return this.#now - Math.max(lastHadAt, watchedSince);
  }
}
