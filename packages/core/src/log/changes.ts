// Changes by hand. Each names the state in which its record was seen, so that changes which overlap, in
// one process or several, apply once.
import { invalidOptions } from '../base/errors.js';
import { nextTurn } from '../base/time.js';
import type { Change, Label, QueueName, Row } from '../store/backend/index.js';
import { readableSummary } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { readHandlerKeys } from '../store/handler-keys.js';
import { keyOf, labelOf, newToken, queueName } from '../store/keys.js';
import { liftPause, type PauseTarget, readPauses } from '../store/pauses.js';
import { restoreSpares } from '../store/spares.js';
import { markErased } from '../store/sweep-state.js';
import { storeTime } from '../store/values.js';
import type { Scheme } from '../verify/schemes/scheme.js';
import { type Filter, narrowsBeyond } from './filter.js';
import { doubtOf, isFinished, toDiscarded, toDue, toRedacted, toReplayed } from './records.js';
import { pages } from './search.js';
import type { BulkOptions, RunNowOptions } from './types.js';

const BATCH_SIZE = 200;
const CLAIM_MS = 30_000;

const NEEDS_WORKER =
  'Only routes have served this name, and a replayed event has no request to give a route. ' +
  'It needs a worker: start createWorker with this store and name, and replay it then.';

export interface LogSettings {
  name: string;
  scope: Label;
  retentionMs: number;
  /** Where it is known, it tells a type from a handler's key. */
  scheme?: Scheme;
}

/** Wakes the engine: for one queue in which something is due or, with none, for all. `paused` is a new pause. */
export type Changed = (queue?: QueueName, paused?: PauseTarget) => void;

/** What to do with a row, if anything. */
type Decide = (row: Row) => Change | undefined;

interface Tally {
  tried: number;
  applied: number;
}

export class Changes {
  readonly #settings: LogSettings;
  readonly #store: () => Store;
  readonly #changed: Changed;

  constructor(settings: LogSettings, store: () => Store, changed: Changed) {
    this.#settings = settings;
    this.#store = store;
    this.#changed = changed;
  }

  /** Makes the change that `decide` gives for each row, in one write, and wakes the queues that gain by it. */
  async apply(rows: Row[], decide: Decide, dryRun = false): Promise<Tally> {
    const { scope, retentionMs } = this.#settings;
    const { records, values } = this.#store();
    const decided = rows.flatMap((row) => {
      const change = decide(row);
      return change ? { row, change } : [];
    });
    const rowsTo = (...kinds: Change['to'][]) =>
      decided.filter(({ change }) => kinds.includes(change.to)).map(({ row }) => row);

    if (rowsTo('replayed').some((row) => readableSummary(row).route)) {
      if ((await readHandlerKeys(values, scope)).length === 0) throw invalidOptions(NEEDS_WORKER);
    }
    if (dryRun || decided.length === 0) return { tried: decided.length, applied: decided.length };

    await markErased(values, scope, rowsTo('discarded', 'redacted'), retentionMs);
    const changes = decided.map(({ change }) => change);
    const results = await records.change(scope, changes);
    const applied = decided.filter((_, index) => results[index]);

    const queues = new Set<QueueName | undefined>();
    for (const { row, change } of applied) {
      if (change.to === 'replayed' || change.to === 'due')
        queues.add(queueName(readableSummary(row)));
      // Discarding a pending event may free the next with its order key, in any queue.
      else if (row.state === 'pending') queues.add(undefined);
    }
    for (const queue of queues) this.#changed(queue);
    return { tried: decided.length, applied: applied.length };
  }

  async replayAll(filter: Filter, options: BulkOptions): Promise<number> {
    const decide: Decide = (row) =>
      doubtOf(row) && filter.error === undefined ? undefined : toReplayed(row, options.actor);
    return this.#applyAsOfNow(filter, decide, options);
  }

  async discardAll(filter: Filter, options: BulkOptions): Promise<number> {
    await this.#restoreSpares();
    const decide: Decide = (row) => toDiscarded(row, this.#settings.retentionMs);
    return this.#applyAsOfNow(filter, decide, options);
  }

  async runNow(filter: Filter, options: BulkOptions & RunNowOptions): Promise<number> {
    if ((filter.state ?? 'pending') !== 'pending') return 0;
    const now = await this.#now();
    const waiting = new Set<Label>();
    const decide: Decide = (row) => {
      waiting.add(row.tenant);
      return toDue(row, now, options.countsAsAttempt === false);
    };
    const { applied } = await this.#applyToAll({ ...filter, state: 'pending' }, decide, options);
    if (options.dryRun) return applied;

    // A hold ends if it keeps back one of these events, or if the filter takes in its whole tenant.
    const wholeTenants = !narrowsBeyond(filter, 'state', 'tenant');
    await this.#endHolds(
      (tenant) => waiting.has(tenant) || (wholeTenants && (filter.tenant ?? tenant) === tenant),
    );
    return applied;
  }

  async runOneNow(row: Row, { countsAsAttempt }: RunNowOptions): Promise<boolean> {
    if (row.state !== 'pending') return false;
    const now = await this.#now();
    const { applied } = await this.apply([row], () => toDue(row, now, countsAsAttempt === false));
    return (await this.#endHolds((tenant) => tenant === row.tenant)) || applied > 0;
  }

  async redact(
    filter: Filter,
    options: BulkOptions,
  ): Promise<{ redacted: number; skipped: number }> {
    await this.#restoreSpares();
    let unfinished = 0;
    const decide: Decide = (row) => {
      if (!isFinished(row)) unfinished++;
      return toRedacted(row, this.#settings.retentionMs);
    };
    const { tried, applied } = await this.#applyToAll(filter, decide, options);
    // Also when nothing matched, so that a repeat makes up for a scrub that failed.
    if (!options.dryRun) await this.scrub();
    return { redacted: applied, skipped: unfinished + tried - applied };
  }

  /** Removes what is left of redacted events: their spares, and their bytes in the store's files. */
  async scrub(): Promise<void> {
    await this.#restoreSpares();
    await this.#store().records.scrub?.();
  }

  /** Each id is claimed and completed, as route mode would. */
  async remember(ids: string[], tenant: string | undefined): Promise<number> {
    const { name, scope, retentionMs } = this.#settings;
    const store = this.#store();
    const blank = { type: '', tenant, payload: null, rawBody: Buffer.alloc(0), headers: {} };
    async function rememberOne(id: string): Promise<boolean> {
      const event = { ...blank, id, receivedAt: new Date() };
      const claim = { key: keyOf(name, tenant, id), token: newToken(), event, scope, retentionMs };
      const claimed = (await store.claim(claim, CLAIM_MS)) === 'claimed';
      return claimed && store.complete(claim, retentionMs);
    }

    let remembered = 0;
    for (let start = 0; start < ids.length; start += BATCH_SIZE) {
      const results = await Promise.all(ids.slice(start, start + BATCH_SIZE).map(rememberOne));
      remembered += results.filter(Boolean).length;
      await nextTurn();
    }
    return remembered;
  }

  /** After a route's process has died, an event may exist only as a spare, which no filter finds. */
  #restoreSpares(): Promise<void> {
    const { name, scope, retentionMs } = this.#settings;
    return restoreSpares(this.#store(), { name, scope, retentionMs });
  }

  #now(): Promise<number> {
    return storeTime(this.#store().values, this.#settings.scope);
  }

  /** Lifts the `Retry-After` holds of the tenants that match, and says whether there were any. */
  async #endHolds(applies: (tenant: Label) => boolean): Promise<boolean> {
    const { scope } = this.#settings;
    const { values } = this.#store();
    const { pauses } = await readPauses(values, scope);
    const holds = pauses.filter(({ by, tenant }) => by === 'hold' && applies(labelOf(tenant)));
    for (const hold of holds) await liftPause(values, scope, hold);
    if (holds.length > 0) this.#changed();
    return holds.length > 0;
  }

  /**
   * Leaves out what finishes after the call. Live traffic would otherwise be replayed too, and so would
   * an event that another process, doing the same, has already replayed.
   */
  async #applyAsOfNow(filter: Filter, decide: Decide, options: BulkOptions): Promise<number> {
    const now = await this.#now();
    const unlessLater: Decide = (row) => ((row.finishedAt ?? 0) > now ? undefined : decide(row));
    return (await this.#applyToAll(filter, unlessLater, options)).applied;
  }

  /** Goes through the rows that match, oldest first, and decides on each once. */
  async #applyToAll(filter: Filter, decide: Decide, options: BulkOptions): Promise<Tally> {
    const { onProgress, dryRun, asOf } = options;
    const query = { ...filter, oldestFirst: true, limit: BATCH_SIZE };
    const total = { tried: 0, applied: 0 };
    const isInTime = (row: Row) => !asOf || (row.finishedAt ?? row.receivedAt) <= asOf.getTime();
    // A replayed row moves behind the others that arrived in its millisecond, and may be met again.
    let met = { receivedAt: NaN, keys: new Set<string>() };
    function isNew({ key, receivedAt }: Row): boolean {
      if (receivedAt !== met.receivedAt) met = { receivedAt, keys: new Set() };
      return !met.keys.has(key) && Boolean(met.keys.add(key));
    }

    for await (const { rows } of pages(this.#store().records, this.#settings.scope, query)) {
      const { tried, applied } = await this.apply(
        rows.filter(isNew).filter(isInTime),
        decide,
        dryRun,
      );
      total.tried += tried;
      total.applied += applied;
      onProgress?.(total.applied);
    }
    return total;
  }
}
