// An insert says only that an id is known. This decides what that means, by reading the record that has it:
//
// | The record                                | The new event                                         |
// | ----------------------------------------- | ----------------------------------------------------- |
// | has another type, and ids may repeat      | is another event, and goes on under the id `ID:TYPE`  |
// | has other content, and ids may repeat     | may be either, so it is kept as dead, under `ID:HASH` |
// | was ignored, or fetched in another form  | takes its place, if it can run                        |
// | is anything else                          | is a copy                                             |
import { describeError } from '../base/describe-error.js';
import { WebhookError } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import type { Reporter } from '../observe/reporter.js';
import type { Entry, Row } from '../store/backend/index.js';
import { Batcher } from '../store/batcher.js';
import { insertPastClaims } from '../store/claims.js';
import { readableSummary, type Summary, sumOf } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { entryOf } from '../store/entry.js';
import { encodeHistory, readableHistory } from '../store/history.js';
import { errorLabel, keyOf } from '../store/keys.js';
import { ignoredEntry } from '../store/spares.js';
import { timedWrite } from '../store/timed-write.js';
import type { Arrival } from './arrival.js';
import type { ReceiverSettings } from './settings.js';

const CONFLICT =
  'An event came with a known id and other content, so it was kept and not run. If it is a different ' +
  'event, replay it, and set `eventId` to something that tells such events apart.';

/** A shared value, there once any event has been stored under `ID:TYPE`. Part of the stored format. */
const [SET, FLAG] = ['flags', 'reused-ids'];
const FLAG_FRESH_MS = 5000;

/** Writes an event that is to run: as pending, or as a route's claim. */
type Write<Result> = (arrival: Arrival) => Promise<Result | 'duplicate'>;

/** `kept` means stored as ignored or dead. `ignored` is a copy of an event that was. */
type Put<Result> = Result | 'duplicate' | 'in_progress' | 'kept' | 'ignored';

export const inProgress = (): WebhookError =>
  new WebhookError('in_progress', 'Another delivery of this event is being handled. Try again.');

export const typedIdOf = ({ id, type }: Pick<WebhookEvent, 'id' | 'type'>): string =>
  `${id}:${type}`;

export function isAnotherType(
  { type, rawBody }: Pick<WebhookEvent, 'type'> & { rawBody?: Buffer },
  known: Summary,
): boolean {
  if (type === '' || type === known.type) return false;
  // An earlier release may have read another type from these very bytes.
  if (known.sum !== undefined) return !rawBody || known.sum !== sumOf(rawBody);
  // An id given to `remember` stands for an event of any type.
  return known.type !== '' || known.retentionMs !== undefined;
}

/** Whether a record only stands in for an event that has yet to come in a form that can run. */
function givesWay(row: Row, { doubt }: Summary, { origin }: Arrival): boolean {
  const isUnfit = row.attempts === 0 && doubt === 'unfit_payload';
  if (origin === 'fetched' || !(row.state === 'ignored' || isUnfit)) return false;
  if (row.state === 'pending') return false;
  return !readableHistory(row.history).some(({ kind }) => kind === 'redacted');
}

/** The entry of an event that is finished from the start. */
function finishedEntry({ name, retentionMs }: ReceiverSettings, arrival: Arrival): Entry {
  const entry = entryOf(name, arrival);
  const { ignored, failure, doubt, keep } = arrival;
  if (ignored || !failure) {
    return ignoredEntry({ ...entry, content: keep ? entry.content : undefined }, retentionMs);
  }
  const { message, ...details } = describeError(failure.error);
  const error = failure.option ? `The \`${failure.option}\` function failed: ${message}` : message;
  const history = encodeHistory([{ attempt: 0, at: new Date().toISOString(), error, ...details }]);
  return {
    ...entry,
    finished: {
      state: 'dead',
      history,
      error: doubt ?? errorLabel(error, details.code),
      // A provider can make any number of conflicts, so they do not wait for an operator for ever.
      retentionMs: doubt === 'id_conflict' ? retentionMs : undefined,
    },
  };
}

export class Deduplicator {
  readonly #settings: ReceiverSettings;
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #finds: Batcher<{ key: string }, Row | undefined>;
  #flag?: { isSet: Promise<boolean>; staleAt: number };

  constructor(settings: ReceiverSettings, store: Store, reporter: Reporter) {
    this.#settings = settings;
    this.#store = store;
    this.#reporter = reporter;
    this.#finds = new Batcher({
      run: (items) =>
        store.records.find(
          settings.scope,
          items.map(({ key }) => key),
          false,
        ),
      bytesOf: () => 0,
      blamesItem: () => false,
    });
  }

  /** Whether two events of different types can have one id. */
  get idsMayRepeat(): boolean {
    return this.#settings.scheme.idsMayRepeat === true && !this.#settings.eventId;
  }

  /** Stores an event, unless it is a copy. It throws `store_unavailable` by `deadline`. */
  async put<Result>(
    arrival: Arrival,
    deadline: number,
    write: Write<Result>,
  ): Promise<Put<Result>> {
    const { event } = arrival;
    let mayRename = this.idsMayRepeat || arrival.hash !== undefined;
    // The first event may have expired or been discarded, and this one's copy must not take its id.
    if (mayRename && (await this.#hasTypedIds(deadline))) {
      if (await this.#find(event, typedIdOf(event), deadline)) {
        event.id = typedIdOf(event);
        mayRename = false;
      }
    }

    for (;;) {
      const runs = !arrival.ignored && !arrival.failure;
      const result = await (runs ? write(arrival) : this.keep(arrival, deadline));
      if (result !== 'duplicate') return result;

      const row = await this.#find(event, event.id, deadline);
      // It has gone since the insert met it.
      if (!row) continue;
      const known = readableSummary(row);
      if (mayRename && isAnotherType(event, known)) {
        await this.#timed(deadline, () => this.#noteTypedIds());
        this.#reporter.count('reused', event);
        event.id = typedIdOf(event);
        mayRename = false;
      } else if (arrival.hash && known.hash && arrival.hash !== known.hash) {
        await this.#keepConflict(arrival, deadline);
        return 'duplicate';
      } else if (runs && arrival.replaces !== row.seq && givesWay(row, known, arrival)) {
        arrival.replaces = row.seq;
      } else {
        return arrival.ignored && row.state === 'ignored' ? 'ignored' : 'duplicate';
      }
    }
  }

  /** Stores an event as ignored or dead. */
  async keep(arrival: Arrival, deadline: number): Promise<'kept' | 'duplicate' | 'in_progress'> {
    const entry = finishedEntry(this.#settings, arrival);
    const inserted = await this.#timed(deadline, () =>
      insertPastClaims(this.#store, this.#settings, entry, deadline),
    );
    return inserted === 'stored' || inserted === 'leased' ? 'kept' : inserted;
  }

  async #keepConflict(arrival: Arrival, deadline: number): Promise<void> {
    const event = { ...arrival.event, id: `${arrival.event.id}:${arrival.hash}` };
    const error = new WebhookError('id_conflict', CONFLICT);
    const conflict = { ...arrival, event, ignored: false, failure: { error } };
    if ((await this.keep({ ...conflict, doubt: 'id_conflict' }, deadline)) !== 'kept') return;
    this.#reporter.count('reused', event);
    this.#reporter.report('dead', { event, attempt: 0, error });
  }

  #timed<T>(deadline: number, call: () => Promise<T>): Promise<T> {
    return timedWrite(this.#reporter.storeErrorBy(deadline), deadline, call);
  }

  #find({ tenant }: WebhookEvent, id: string, deadline: number): Promise<Row | undefined> {
    const key = keyOf(this.#settings.name, tenant, id);
    return this.#timed(deadline, () => this.#finds.add({ key }, { deadline }));
  }

  /** Until ids have been reused, this is the only cost: one read every few seconds. */
  #hasTypedIds(deadline: number): Promise<boolean> {
    const now = performance.now();
    if (this.#flag && now < this.#flag.staleAt) return this.#flag.isSet;
    const isSet = this.#timed(deadline, async () => {
      const { values } = await this.#store.values.read(this.#settings.scope, SET, [FLAG]);
      return values.has(FLAG);
    });
    const flag = (this.#flag = { isSet, staleAt: Infinity });
    isSet.then(
      (found) => (flag.staleAt = found ? Infinity : now + FLAG_FRESH_MS),
      () => (flag.staleAt = 0),
    );
    return isSet;
  }

  async #noteTypedIds(): Promise<void> {
    if (await this.#flag?.isSet) return;
    const swap = { key: FLAG, to: 'true', isForRequest: true };
    await this.#store.values.swap(this.#settings.scope, SET, [swap]);
    this.#flag = { isSet: Promise.resolve(true), staleAt: Infinity };
  }
}
