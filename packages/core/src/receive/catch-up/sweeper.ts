// Decides when to sweep and over which period, and keeps the place. The place is a cursor in the store:
// everything that the provider sent before it has been checked. It moves only after the events before it
// are stored, so a sweep that fails or is killed leaves no gap.
import { isDate } from 'node:util/types';
import { demand, demandObject, MAX_TIMER_MS, refuseUnknown } from '../../base/checks.js';
import { describeError } from '../../base/describe-error.js';
import { invalidOptions, RetryLaterError, WebhookError } from '../../base/errors.js';
import type { Engine } from '../../engine/engine.js';
import { isPresent, readSightings } from '../../store/handler-keys.js';
import { CATCH_UP, readSweepState, type SweepState } from '../../store/sweep-state.js';
import { parseValue, updateValues } from '../../store/values.js';
import type { BackgroundMode } from '../background-mode.js';
import type { ReceiverSettings } from '../settings.js';
import { type Horizon, readHorizon } from './horizon.js';
import { withSweepLock } from './lock.js';
import type { CatchUpContext, CatchUpOptions, CatchUpSource, CaughtUp } from './source.js';
import { type Pass, Sweep } from './sweep.js';

/** The last few minutes are left to the webhook, which is probably on its way. */
const LAG_MS = 3 * 60_000;
/** A provider may list an event late, so each sweep starts this far before the cursor. */
const OVERLAP_MS = 15 * 60_000;
/** How much a routine sweep asks at once of a source that cannot say how far it has got. */
const WINDOW_MS = 6 * 3_600_000;
/** A routine sweep is stopped after this, or a source that hangs would hold the lock for good. */
const MAX_SWEEP_MS = 3_600_000;
const FAILURES_BEFORE_ALERT = 3;

const STALLED =
  'The sweep ran out of time before it got any further. If it runs in a drain, give that more time, ' +
  'or call `catchUp()`.';

type Endpoint = Parameters<NonNullable<CatchUpContext['endpoint']>>[0];

/** What a sweep covers, and how much of that it asks for at once. */
interface Period {
  since: number;
  until: number;
  windowMs: number;
  /** Called once everything that was sent before `time` is stored. */
  reached: (time: number) => Promise<void>;
}

const iso = (time: number): string => new Date(time).toISOString();

/** Whether an endpoint that is subscribed to `type` gets any event that the handler `key` takes. */
const feeds = (type: string, key: string): boolean =>
  [type, key].includes('*') ||
  `${key}.`.startsWith(`${type}.`) ||
  (key.endsWith('.*') && type.startsWith(key.slice(0, -1)));

/** Settles as `work` does, or as soon as `signal` aborts: a source may take no notice of it. */
function orAbort<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

export class Sweeper {
  readonly #settings: ReceiverSettings;
  readonly #source: CatchUpSource;
  readonly #engine: Engine;
  readonly #sweep: Sweep;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  /** A process that stays up sweeps as it starts, whether or not that is due. */
  #isStarting: boolean;

  constructor(settings: ReceiverSettings, engine: Engine, background: BackgroundMode) {
    this.#settings = settings;
    this.#source = settings.catchUp as CatchUpSource;
    this.#engine = engine;
    this.#sweep = new Sweep(settings, engine.store, background);
    this.#isStarting = settings.resident;
    engine.every((signal) => this.#sweepIfDue(AbortSignal.any([signal, this.#closing.signal])));
  }

  async sweepNow(options: CatchUpOptions): Promise<CaughtUp> {
    demandObject('options', options, '{ since, dryRun }');
    refuseUnknown(options, ['since', 'dryRun'], '`catchUp`');
    const { since, dryRun = false } = options;
    demand(typeof dryRun === 'boolean', 'dryRun', 'true or false');
    const isPast = isDate(since) && since.getTime() <= this.#settings.now();
    demand(since === undefined || isPast, 'since', 'a valid Date that is not in the future');
    const { signal } = this.#closing;
    signal.throwIfAborted();
    const totals = await this.#locked(true, signal, () =>
      this.#run(signal, since?.getTime(), dryRun),
    );
    this.#engine.drainInBackground();
    return totals as CaughtUp;
  }

  /** Stops any sweep, and gives it the time to free its lock. */
  async close(): Promise<void> {
    this.#closing.abort(new WebhookError('shutting_down', 'The receiver has been closed.'));
    const freed = Promise.allSettled(this.#running);
    await orAbort(AbortSignal.timeout(this.#settings.storeTimeoutMs), freed).catch(() => undefined);
  }

  #locked<T>(waits: boolean, signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    const running = withSweepLock(this.#engine, { waits, signal }, work);
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  /** Gives the wait before it is to be called again. */
  async #sweepIfDue(signal: AbortSignal): Promise<number> {
    const { scope, catchUpMs, leaseMs, now } = this.#settings;
    const dueInMs = async () => {
      const { last, notBefore = 0 } =
        (await readSweepState(this.#engine.store.values, scope)) ?? {};
      const isDue = !last || this.#isStarting || this.#isFromWrongClock(last.at);
      const dueAt = isDue ? 0 : last.at + catchUpMs;
      return Math.max(dueAt, notBefore) - now();
    };
    const waitMs = await dueInMs();
    if (waitMs > 0 || signal.aborted) return Math.min(Math.max(waitMs, 1), MAX_TIMER_MS);

    const swept = await this.#locked(false, signal, async () => {
      // Another process may have finished one meanwhile.
      if ((await dueInMs()) > 0) return true;
      const late = new AbortController();
      const timer = setTimeout(() => late.abort(), MAX_SWEEP_MS).unref();
      // A failure is recorded and logged by `#run`.
      await this.#run(AbortSignal.any([signal, late.signal])).catch(() => undefined);
      clearTimeout(timer);
      return true;
    });
    this.#isStarting = false;
    // If another process is sweeping, it may die before it has finished.
    return swept ? catchUpMs : Math.min(catchUpMs, leaseMs);
  }

  /** Clocks differ a little between processes. A time well ahead is from one that has been set back. */
  #isFromWrongClock(time: number): boolean {
    return time > this.#settings.now() + LAG_MS;
  }

  /**
   * One sweep, under the lock: from `asked` or else from the cursor, until a few minutes ago. Unless it is
   * a dry run, its outcome is recorded and its alerts are raised, even if it then throws.
   */
  async #run(signal: AbortSignal, asked?: number, dryRun = false): Promise<CaughtUp> {
    const now = this.#settings.now();
    const state = await this.#update((known) => {
      if (!this.#isFromWrongClock(known.cursor)) return known;
      // A fast clock left the cursor in the future. The last sweep by it was about one interval ago.
      const cursor = now - this.#settings.catchUpMs;
      return { ...known, cursor, startedAt: Math.min(known.startedAt, cursor) };
    }, dryRun);
    if (now < (state.notBefore ?? 0)) {
      const message = `The provider has asked not to be called before ${iso(state.notBefore as number)}.`;
      throw new WebhookError('catch_up_failed', message);
    }
    const horizon = await readHorizon(this.#settings, this.#engine.store);
    const since = this.#startOf(state, horizon, asked, dryRun);
    const until = Math.max(since, now - LAG_MS);
    // One that starts past the cursor says nothing of the time between.
    const movesCursor = !dryRun && (asked === undefined || asked <= state.cursor);
    let { cursor } = state;
    const reached = async (time: number) => {
      if (!movesCursor) return;
      ({ cursor } = await this.#update((it) => ({ ...it, cursor: Math.max(it.cursor, time) })));
    };

    const windowMs = asked === undefined && !this.#source.savesProgress ? WINDOW_MS : Infinity;
    const totals = { found: 0, missed: 0 };
    const period = { since, until, windowMs, reached };
    try {
      await orAbort(signal, this.#pass(period, signal, { dryRun, totals, horizon }));
      if (!dryRun) await this.#record(totals);
      return totals;
    } catch (error) {
      if (dryRun || this.#closing.signal.aborted) throw error;
      if (signal.aborted) await this.#recordStop(totals, cursor > state.cursor);
      else await this.#record(totals, { error });
      throw error;
    } finally {
      if (!dryRun && totals.missed > 0) {
        const message = `A sweep stored ${totals.missed} events that never arrived. Check why deliveries failed.`;
        this.#alert('missed', totals.missed, message);
      }
    }
  }

  /** Where a sweep begins. A routine one that cannot reach the cursor raises an alert, and does what it can. */
  #startOf(
    state: SweepState,
    horizon: Horizon,
    asked: number | undefined,
    dryRun: boolean,
  ): number {
    const { retentionMs } = this.#settings;
    const now = this.#settings.now();
    if (asked !== undefined && asked < horizon(now)) {
      throw invalidOptions(
        `\`since\` must not be before ${iso(horizon(now))}. Earlier ids may have been forgotten, by this \`retentionMs\` or by a shorter one in an earlier or another process, so their events would run again.`,
      );
    }
    // Ids go on expiring while a sweep runs, so a routine one starts with time to spare.
    const spareMs = asked === undefined ? Math.min(OVERLAP_MS, retentionMs / 10) : 0;
    const knownFrom = horizon(now + spareMs);
    const earliest = Math.max(knownFrom, now - (this.#source.keepsMs ?? Infinity));
    const gapFrom = asked ?? state.cursor;
    if (gapFrom < earliest && !dryRun) {
      const reason =
        earliest === knownFrom
          ? 'their ids may have been forgotten'
          : 'the provider no longer lists them';
      const message = `Events from ${iso(gapFrom)} to ${iso(earliest)} cannot be fetched, since ${reason}.`;
      this.#alert('catch_up', 1, message);
    }
    return asked ?? Math.max(state.startedAt, state.cursor - OVERLAP_MS, earliest);
  }

  /** An event that is skipped holds the cursor back, and fails the pass once the later ones are stored. */
  async #pass(
    { since, until, windowMs, reached }: Period,
    signal: AbortSignal,
    pass: Omit<Pass, 'stored' | 'skipped'>,
  ): Promise<void> {
    const source = this.#source;
    let endpoint: Endpoint | undefined;
    let firstSkipped: WebhookError | undefined;
    const skipped: Pass['skipped'] = (error) => (firstSkipped ??= error);
    const advance = async (time: number) => (firstSkipped ? undefined : reached(time));
    const told: Pick<CatchUpContext, 'endpoint' | 'limited'> = {
      endpoint: (settings) => (endpoint = settings),
      limited: async (waitMs) => {
        const notBefore = this.#settings.now() + waitMs;
        await this.#update((it) => ({ ...it, notBefore }), pass.dryRun);
      },
    };
    do {
      const end = Math.min(until, since + windowMs);
      const context = { since: new Date(since), until: new Date(end), signal, ...told };
      const stored: Pass['stored'] = async ({ sentAt }) => {
        if (source.savesProgress && sentAt) await advance(Math.min(sentAt.getTime(), end));
      };
      await this.#sweep.run(source, context, { ...pass, stored, skipped });
      await advance((since = end));
    } while (since < until);
    if (endpoint && !pass.dryRun) await this.#checkEndpoint(endpoint);
    if (firstSkipped) throw firstSkipped;
  }

  async #checkEndpoint({ enabled, types }: Endpoint): Promise<void> {
    if (!enabled)
      this.#alert('catch_up', 1, 'The provider has disabled this endpoint. Enable it there.');
    const { now, sightings } = await readSightings(this.#engine.store.values, this.#settings.scope);
    const keys = new Set(sightings.filter((it) => isPresent(it, now)).map(({ key }) => key));
    const unfed = [...keys].filter((key) => types && !types.some((type) => feeds(type, key)));
    if (unfed.length === 0) return;
    const message = `The provider does not send this endpoint ${unfed.sort().join(', ')}, which has a handler. Add it there.`;
    this.#alert('catch_up', unfed.length, message);
  }

  /** A sweep that runs out of time is still due. But if such sweeps keep getting nowhere, they have failed. */
  async #recordStop(totals: CaughtUp, hasMoved: boolean): Promise<void> {
    const isStalled = !hasMoved && totals.missed === 0;
    const { stalls = 0 } = await this.#update((it) => ({
      ...it,
      stalls: isStalled ? (it.stalls ?? 0) + 1 : undefined,
    }));
    if (stalls < FAILURES_BEFORE_ALERT) return;
    await this.#record(totals, {
      error: new WebhookError('catch_up_failed', STALLED),
      count: stalls,
    });
  }

  async #record(totals: CaughtUp, failure?: { error: unknown; count?: number }): Promise<void> {
    const { name, log, now } = this.#settings;
    const err = failure && describeError(failure.error);
    if (err) log.error?.({ receiver: name, err }, 'webhook catch-up failed');
    const waitMs = failure?.error instanceof RetryLaterError ? failure.error.delayMs : 0;
    const { failures = 0 } = await this.#update((it) => ({
      ...it,
      last: { at: now(), ...totals },
      error: err?.message,
      failures: failure ? (it.failures ?? 0) + (failure.count ?? 1) : 0,
      stalls: undefined,
      notBefore: waitMs > 0 ? now() + Math.min(waitMs, MAX_TIMER_MS) : failure && it.notBefore,
    }));
    if (failures >= FAILURES_BEFORE_ALERT) {
      this.#alert('catch_up', failures, `The last ${failures} sweeps failed: ${err?.message}`);
    }
  }

  /** Changes the stored state. With none yet, it starts from now: what came before was another system's. */
  async #update(change: (state: SweepState) => SweepState, dryRun = false): Promise<SweepState> {
    const { scope, now } = this.#settings;
    let state: SweepState = { startedAt: now(), cursor: now() };
    await updateValues(this.#engine.store.values, [scope, CATCH_UP], ['state'], (_, stored) => {
      state = change(parseValue<SweepState>(stored) ?? state);
      return dryRun ? undefined : { to: JSON.stringify(state) };
    });
    return state;
  }

  #alert(kind: 'missed' | 'catch_up', failures: number, message: string): void {
    const { alert, catchUpMs: windowMs } = this.#settings;
    if (alert) this.#engine.reporter.report('alert', { kind, failures, windowMs, message });
  }
}
