import type { AnyEvents, EventMap } from '../base/event.js';
import type { EventLog } from '../log/event-log.js';
import type { On } from '../observe/outcomes.js';
import { Reporter } from '../observe/reporter.js';
import { demand, demandObject, MAX_TIMER_MS, refuseUnknown, wholeNumber } from '../base/checks.js';
import { builtInStore, resolveEngineSettings } from '../engine/settings.js';
import type { WorkerOptions } from './options.js';
import { resolveScheme } from '../verify/schemes/registry.js';
import { RECEIVER_OPTIONS, resolveCatchUpMs } from './settings.js';
import type { Drained, DrainOptions } from '../engine/drain.js';
import { HandlerTable } from '../engine/handler-table.js';
import { type Health, Engine } from '../engine/engine.js';
import { readSweepState } from '../store/sweep-state.js';
import { retentionChore } from './catch-up/horizon.js';

export interface CloseOptions {
  /** How long running work gets to finish. Default 8 000. */
  timeoutMs?: number;
}

export interface Worker {
  readonly name: string;
  readonly on: On;
  readonly log: EventLog;
  /** Resolves when nothing is running here and nothing is due. */
  idle(): Promise<void>;
  /**
   * Recovers lapsed leases, runs what is due and prunes a little, all within `timeoutMs`. Rejects with
   * `store_unavailable` if the store is down.
   */
  drain(options?: DrainOptions): Promise<Drained>;
  /** Asks the store how it is. Never rejects. */
  health(): Promise<Health>;
  /** Drains, hands back what is unfinished, and leaves your database client open. */
  close(options?: CloseOptions): Promise<void>;
  /** @internal Absent on a store of the user's own. */
  readonly engine?: Engine;
}

/** Options that apply as an event is stored, which a worker never does. */
const AT_INTAKE = ['orderBy', 'latestBy', 'tags'];

const ONLY_DRAINS =
  '`waitUntil` implies `resident: false`, so this worker runs events only inside `drain`.';

/** A worker that was given no name waits in silence while its receiver stores events under one. */
async function warnOfOtherNames({ store, settings, reporter }: Engine): Promise<void> {
  const { scope } = settings;
  const names = (await store.records.scopes()).filter((name) => name !== '');
  if (names.length === 0 || names.includes(scope)) return;
  reporter.warnOnce(
    `This worker has the default name, ${scope}, and its store has events only under ${names.sort().join(', ')}. Give it its receiver's \`name\`.`,
  );
}

/**
 * A worker never sweeps, and cannot see whether its receiver has the same `catchUp`. But if it has, a sweep
 * will have begun within one interval.
 */
function watchForSweeps(engine: Engine, catchUpMs: number): void {
  const { store, settings, reporter } = engine;
  const dueAt = performance.now() + catchUpMs;
  engine.every(async () => {
    const waitMs = dueAt - performance.now();
    if (waitMs > 0) return waitMs;
    if (!(await readSweepState(store.values, settings.scope))) {
      reporter.warnOnce(
        `\`catchUp\` does nothing on a worker, and no receiver has swept under the name ${settings.name}. Give it to the receiver.`,
      );
    }
    return MAX_TIMER_MS;
  });
}

/** With the 2 s that handing back may take, this fits the 10 s that `docker stop` allows. */
const DEFAULT_CLOSE_MS = 8_000;

/** @internal Makes a `close` that checks its options, and runs once however often it is called. */
export function closer(close: (timeoutMs: number) => Promise<void>): Worker['close'] {
  let closing: Promise<void> | undefined;
  return async (options = {}) => {
    demandObject('options', options, '{ timeoutMs: 8000 }');
    refuseUnknown(options, ['timeoutMs'], '`close`');
    const { timeoutMs = DEFAULT_CLOSE_MS } = options;
    if (timeoutMs !== Infinity) wholeNumber('timeoutMs', timeoutMs, 0);
    return (closing ??= close(timeoutMs));
  };
}

/** @internal Hidden from loggers and `JSON.stringify`, since an engine reaches every option. */
export const withEngine = <Owner>(owner: Owner, engine: Engine | undefined): Owner =>
  Object.defineProperty(owner, 'engine', { value: engine });

/**
 * Runs the events that a receiver stores, in another process and with no secret. Unless
 * `resident` is false, it keeps that process alive until `close()`.
 *
 * @example
 * const worker = createWorker({ store, handlers: { 'message.received': file } });
 */
export function createWorker<Events extends EventMap = AnyEvents>(
  options: WorkerOptions<Events>,
): Worker {
  demandObject('options', options, '{ store, handlers }');
  refuseUnknown(options, RECEIVER_OPTIONS, 'A worker');
  const scheme = resolveScheme(options.scheme);
  const settings = Object.freeze({
    ...resolveEngineSettings(options.name ?? scheme.name, options, scheme.retentionMs),
    scheme,
  });
  const catchUpMs = resolveCatchUpMs(options.catchUpMs);
  const store = builtInStore(options.store, 'a worker');
  const table = new HandlerTable(options, settings, true);
  demand(table.hasHandlers, 'handlers', "given, such as { '*': (event) => { ... } }");
  demand(settings.concurrency > 0, 'concurrency', 'at least 1 for a worker');

  const reporter = new Reporter(settings);
  // A receiver and its worker may share one object, and then it has the receiver's secret or scheme.
  const isShared = 'secret' in options || 'scheme' in options;
  for (const name of AT_INTAKE) {
    if (isShared || !(name in options)) continue;
    reporter.warnOnce(`\`${name}\` does nothing on a worker. Give it to the receiver.`);
  }
  if (settings.waitUntil && options.resident === undefined) reporter.warnOnce(ONLY_DRAINS);
  const engine = new Engine(settings, store, reporter, table);
  engine.runEvents({ stores: false });
  if (options.catchUp) watchForSweeps(engine, catchUpMs);
  if (settings.retentionIsGiven) {
    engine.every(retentionChore({ ...settings, now: () => Date.now() }, store));
  }
  if (settings.resident && options.name === undefined && options.scheme === undefined) {
    // Once is enough, and the polls report a store that is down.
    engine.every(async () => {
      await warnOfOtherNames(engine).catch(() => undefined);
      return MAX_TIMER_MS;
    });
  }
  const keepAlive = settings.resident ? setInterval(() => undefined, 2 ** 30) : undefined;
  const worker: Worker = {
    name: settings.name,
    on: reporter.on,
    log: engine.log,
    idle: () => engine.idle(),
    drain: engine.drain,
    health: engine.health,
    close: closer((timeoutMs) => engine.close(timeoutMs).finally(() => clearInterval(keepAlive))),
  };
  return withEngine(worker, engine);
}
