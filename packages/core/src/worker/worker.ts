import type { AnyEvents, EventMap } from '../event.js';
import type { EventLog } from '../log/event-log.js';
import type { On } from '../observe/outcomes.js';
import { Reporter } from '../observe/reporter.js';
import { demand, demandObject, wholeNumber } from '../options/checks.js';
import { builtInStore, resolveEngineSettings } from '../options/engine-settings.js';
import type { WorkerOptions } from '../options/types.js';
import { warnOfUnknown } from '../options/unknown.js';
import { Catalog } from './catalog.js';
import { Engine } from './engine.js';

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
  /** Drains, hands back what is unfinished, and leaves your database client open. */
  close(options?: CloseOptions): Promise<void>;
}

/** With the 2 s that handing back may take, this fits the 10 s that `docker stop` allows. */
const DEFAULT_CLOSE_MS = 8_000;

/** @internal Makes a `close` that checks its options, and runs once however often it is called. */
export function closer(close: (timeoutMs: number) => Promise<void>): Worker['close'] {
  let closing: Promise<void> | undefined;
  return async ({ timeoutMs = DEFAULT_CLOSE_MS } = {}) =>
    (closing ??= close(
      timeoutMs === Infinity ? timeoutMs : wholeNumber('timeoutMs', timeoutMs, 0),
    ));
}

/**
 * Runs the events that a receiver stores, in another process and with no secret. It keeps that
 * process alive until `close()`.
 *
 * @example
 * const worker = createWorker({ store, handlers: { 'message.received': file } });
 */
export function createWorker<Events extends EventMap = AnyEvents>(
  options: WorkerOptions<Events>,
): Worker {
  demandObject('options', options, '{ store, handlers }');
  const settings = resolveEngineSettings(options.name ?? 'tmailr', options);
  const store = builtInStore(options.store, 'a worker');
  const catalog = new Catalog(options);
  demand(catalog.hasHandlers, 'handlers', "given, such as { '*': (event) => { ... } }");
  demand(settings.concurrency > 0, 'concurrency', 'at least 1 for a worker');

  const reporter = new Reporter(settings);
  warnOfUnknown(options, reporter);
  const engine = new Engine(settings, store, reporter, { run: catalog.handle });
  const keepAlive = setInterval(() => undefined, 2 ** 30);
  return {
    name: settings.name,
    on: reporter.on,
    log: engine.log,
    idle: () => engine.idle(),
    close: closer((timeoutMs) => engine.close(timeoutMs).finally(() => clearInterval(keepAlive))),
  };
}
