// One pass over what a source lists: it asks the store which of those events it lacks, a batch at a time,
// and stores them the way a delivery would. The store deduplicates, so a pass is always safe to repeat.
import { isDate } from 'node:util/types';
import { demand } from '../../base/checks.js';
import { describeError } from '../../base/describe-error.js';
import { RetryLaterError, WebhookError } from '../../base/errors.js';
import type { WebhookEvent } from '../../base/event.js';
import { nextTurn } from '../../base/time.js';
import { readableSummary } from '../../store/codec.js';
import type { Store } from '../../store/contract.js';
import { keyOf } from '../../store/keys.js';
import { erasedAmong } from '../../store/sweep-state.js';
import type { Arrival } from '../arrival.js';
import type { BackgroundMode } from '../background-mode.js';
import { isAnotherType, typedIdOf } from '../deduplicator.js';
import type { ReceiverSettings } from '../settings.js';
import { identityOf, undeliveredArrival } from './arrival.js';
import type { Horizon } from './horizon.js';
import type { CatchUpContext, CatchUpSource, CaughtUp, FetchedEvent } from './source.js';

const BATCH_SIZE = 100;
/** A slow source's batches are cut short, since a drain may stop it before one is full. */
const BATCH_MS = 1000;

const OVERTAKEN =
  'Ids from the start of this sweep may have been forgotten while it ran, so their events could run ' +
  'again. Start from a later `since`, as the next routine sweep will.';

export interface Pass {
  dryRun: boolean;
  horizon: Horizon;
  /** Added to as it goes, so that a pass which fails still has its figures. */
  totals: CaughtUp;
  /** Called with the last event of each batch, once the batch is stored or skipped. */
  stored(last: FetchedEvent): Promise<void>;
  /** Called for an event whose payload could not be loaded. The pass goes on without it. */
  skipped(error: WebhookError): void;
}

/** A listed event. Its arrival is made as soon as its payload is at hand. */
interface Listed {
  given: FetchedEvent;
  event: Pick<WebhookEvent, 'id' | 'type' | 'tenant'>;
  arrival?: Arrival;
}

/** One event that cannot be loaded must not hold back the rest. A rate limit would fail them all. */
async function loadOrSkip(given: FetchedEvent, pass: Pass): Promise<unknown> {
  try {
    const payload = await given.load?.();
    demand(payload !== undefined, 'load', 'a function that gives the payload');
    return payload;
  } catch (cause) {
    if (cause instanceof RetryLaterError) throw cause;
    const message = `The event ${JSON.stringify(given.id)} could not be loaded, so this period must be swept again: ${describeError(cause).message}`;
    pass.skipped(new WebhookError('catch_up_failed', message, { cause }));
    return undefined;
  }
}

export class Sweep {
  readonly #settings: ReceiverSettings;
  readonly #store: Store;
  readonly #background: BackgroundMode;

  constructor(settings: ReceiverSettings, store: Store, background: BackgroundMode) {
    this.#settings = settings;
    this.#store = store;
    this.#background = background;
  }

  async run(source: CatchUpSource, context: CatchUpContext, pass: Pass): Promise<void> {
    const batch: FetchedEvent[] = [];
    let flushedAt = performance.now();
    const flush = async () => {
      await this.#take(batch.splice(0), context, pass);
      flushedAt = performance.now();
    };
    try {
      for await (const event of source(context)) {
        context.signal.throwIfAborted();
        batch.push(event);
        if (batch.length === BATCH_SIZE || performance.now() - flushedAt > BATCH_MS) await flush();
      }
    } finally {
      // What a source gave before it failed is as good as the rest.
      await flush();
    }
    // A source may obey its signal by ending early.
    context.signal.throwIfAborted();
  }

  /** Looks a batch up in the store, loads the payloads of the events that it lacks, and stores those. */
  async #take(batch: FetchedEvent[], { since, signal }: CatchUpContext, pass: Pass): Promise<void> {
    if (batch.length === 0 || signal.aborted) return;
    const listed = new Map<string, Listed>();
    for (const given of batch) {
      signal.throwIfAborted();
      const one = await this.#list(given, pass);
      if (!one) continue;
      const name = JSON.stringify([one.event.tenant, one.event.id, one.event.type]);
      if (!listed.has(name)) listed.set(name, one);
    }
    pass.totals.found += listed.size;

    const missing = await this.#missing([...listed.values()]);
    // Before the horizon, an id that the store lacks may be one that it has forgotten.
    const horizon = pass.horizon(this.#settings.now());
    const sentAt = ({ given }: Listed) => (given.sentAt ?? since).getTime();
    if (missing.some((one) => since.getTime() <= sentAt(one) && sentAt(one) < horizon)) {
      throw new WebhookError('catch_up_failed', OVERTAKEN);
    }

    const arrivals: Arrival[] = [];
    try {
      for (const one of missing.filter((one) => sentAt(one) >= horizon)) {
        signal.throwIfAborted();
        const arrival = one.arrival ?? (await this.#arrivalOf(one.given, pass));
        if (arrival) arrivals.push(arrival);
      }
    } finally {
      // Payloads cost requests, so those at hand are stored even if the sweep ends here.
      pass.totals.missed += await this.#background.storeFetched(arrivals, pass.dryRun);
    }
    await pass.stored(batch.at(-1) as FetchedEvent);
    // Live deliveries go on, even beside a source and a store that never wait.
    await nextTurn();
  }

  async #list(given: FetchedEvent, pass: Pass): Promise<Listed | undefined> {
    const event = identityOf(this.#settings, given);
    const { sentAt } = given;
    const isTime = sentAt === undefined || (isDate(sentAt) && !Number.isNaN(sentAt.getTime()));
    demand(isTime, 'sentAt', 'a valid Date');
    // `eventId` reads the payload, so then nothing can be looked up without it.
    const canWait = given.load && (!this.#settings.eventId || this.#settings.drops(event.type));
    if (canWait) return { given, event };
    const arrival = await this.#arrivalOf(given, pass);
    return arrival && { given, event: arrival.event, arrival };
  }

  async #arrivalOf(given: FetchedEvent, pass: Pass): Promise<Arrival | undefined> {
    const payload = given.load ? await loadOrSkip(given, pass) : given.payload;
    if (given.load && payload === undefined) return undefined;
    const arrival = undeliveredArrival(this.#settings, { ...given, payload }, 'fetched');
    await this.#background.identify(arrival);
    if (given.unfit) {
      arrival.doubt = 'unfit_payload';
      arrival.failure = { error: new WebhookError(arrival.doubt, given.unfit) };
    }
    return arrival;
  }

  /** Those that are to be stored, and that the store neither holds nor was told to forget. */
  async #missing(listed: Listed[]): Promise<Listed[]> {
    const { name, scope, drops } = this.#settings;
    const { idsMayRepeat } = this.#background.deduplicator;
    const wanted = listed.filter(({ event, arrival }) => !drops(event.type, arrival?.action));
    const keysOf = ({ event }: Listed) =>
      [event.id, ...(idsMayRepeat ? [typedIdOf(event)] : [])].map((id) =>
        keyOf(name, event.tenant, id),
      );
    const keys = [...new Set(wanted.flatMap(keysOf))];
    if (keys.length === 0) return [];
    // In this order, since a discard writes its marker before it deletes its record.
    const rows = await this.#store.records.find(scope, keys, false);
    const erased = await erasedAmong(this.#store.values, scope, keys);
    const known = new Map(rows.flatMap((row) => (row ? [[row.key, row]] : [])));

    return wanted.filter((one) =>
      keysOf(one).every((key) => {
        const row = known.get(key);
        if (!row) return !erased.has(key);
        return idsMayRepeat && isAnotherType(one.event, readableSummary(row));
      }),
    );
  }
}
