import type { RequestListener } from 'node:http';
import { invalidOptions, WebhookError } from '../base/errors.js';
import type { AnyEvents, EventMap, EventOf } from '../base/event.js';
import type { Delivery, Verdict } from './http/delivery.js';
import { createEventLog } from '../log/event-log.js';
import { Reporter } from '../observe/reporter.js';
import { demand, demandObject, isRecord, refuseUnknown } from '../base/checks.js';
import { builtInStore, isBuiltIn } from '../engine/settings.js';
import { type ReceiverSettings, resolveReceiverSettings } from './settings.js';
import type { ReceiverOptions } from './options.js';
import { waitUntil } from '../base/time.js';
import { HandlerTable } from '../engine/handler-table.js';
import { Engine } from '../engine/engine.js';
import { closer, withEngine, type Worker } from './worker.js';
import { BackgroundMode } from './background-mode.js';
import { Intake } from './intake.js';
import { createKeyring } from './keyring.js';
import { listenerOf } from './listener.js';
import { registerName } from './name-clash.js';
import { undeliveredArrival } from './catch-up/arrival.js';
import { retentionChore } from './catch-up/horizon.js';
import { watchForSilence } from './catch-up/silence.js';
import type { CatchUpOptions, CaughtUp, IngestedEvent } from './catch-up/source.js';
import { Sweeper } from './catch-up/sweeper.js';

export interface Receiver<Events extends EventMap = AnyEvents> extends Worker {
  /** The event of a `req`, `request` or `ctx`. Throws `not_verified` unless this receiver verified it. */
  event(request: object): EventOf<Events>;
  /** A `node:http` request listener, for background mode. */
  readonly listener: RequestListener;
  /**
   * Sweeps at once, after any sweep that is running. It rejects if the source fails, or if the store
   * may have forgotten an id from after `since`.
   *
   * @example await receiver.catchUp({ since: new Date('2026-03-01'), dryRun: true });
   */
  catchUp(options?: CatchUpOptions): Promise<CaughtUp>;
  /** Stores one event that came with no request, as if it had been delivered. Nothing verifies it. */
  ingest(event: IngestedEvent): Promise<'accepted' | 'duplicate' | 'ignored'>;
  /** @internal Whether it has a `catchUp` source. */
  readonly canCatchUp: boolean;
  /** @internal Never rejects. */
  receive(delivery: Delivery): Promise<Verdict>;
  /** @internal What `.background` does. */
  setHandler(handler: unknown): void;
  /** @internal The `handlers` option, for a framework that finds them after the receiver is made. */
  setHandlers(handlers: unknown): void;
  /** @internal For an adapter that was given a `route`. Throws if an option needs background mode. */
  checkRouteMode(): void;
  /** @internal */
  inBackground(): boolean;
  /** @internal Whether the scheme has a GET handshake. */
  readonly greets: boolean;
}

const NEEDS_STORE =
  'Background mode answers 200 once an event is stored, so it needs a `store` that outlasts the ' +
  "process, such as sqliteStore('webhooks.db') or postgresStore(url). In a test, pass memoryStore().";

/** Refuses a handler or a schema that no event could ever reach. */
function checkReachable({ scheme, drops }: ReceiverSettings, option: string, byKey: unknown): void {
  for (const key of isRecord(byKey) ? Object.keys(byKey) : []) {
    if (key === '*' || key === '') continue;
    const unused = `\`${option}['${key}']\` would never be used`;
    if (scheme.hasTypes === false) {
      throw invalidOptions(
        `${unused}, since ${scheme.name} events have no type. Handle them with '*'.`,
      );
    }
    if (option === 'handlers' && drops(key)) {
      throw invalidOptions(`${unused}, since \`drop\` names it. Take it out of one of the two.`);
    }
  }
}

/**
 * Verifies, deduplicates and stores webhooks. The adapters make one from their options; make one
 * yourself to share it among them, or to use `node:http` alone.
 *
 * @example
 * const receiver = createReceiver({ store, handlers: { '*': (event) => console.log(event.id) } });
 * http.createServer(receiver.listener).listen(3000);
 */
export function createReceiver<Events extends EventMap = AnyEvents>(
  options: ReceiverOptions<Events> = {},
): Receiver<Events> {
  demandObject('options', options, '{ secret }');
  const untyped = options as ReceiverOptions;
  const settings = resolveReceiverSettings(untyped);
  const { name, store } = settings;
  const { keyring, credentials } = createKeyring(untyped, settings);
  const reporter = new Reporter(settings);
  checkReachable(settings, 'events', options.events);
  checkReachable(settings, 'handlers', options.handlers);
  const table = new HandlerTable(options, settings, settings.scheme.action !== undefined);
  const engine = isBuiltIn(store) ? new Engine(settings, store, reporter, table) : undefined;
  const intake = new Intake({ settings, reporter, table, engine }, keyring);
  let sweeper: Sweeper | undefined;

  function engineFor(purpose: string): Engine {
    builtInStore(store, purpose);
    return engine as Engine;
  }
  function backgroundEngine(): Engine {
    if (settings.storeIsDefault) throw invalidOptions(NEEDS_STORE);
    return engineFor('background mode');
  }
  function useBackgroundMode(): void {
    const engine = backgroundEngine();
    if (!intake.background) {
      intake.background = new BackgroundMode(settings, table, engine);
      if (settings.catchUp) sweeper = new Sweeper(settings, engine, intake.background);
    }
    engine.runEvents();
  }

  const startsInBackground = table.hasHandlers || settings.concurrency === 0;
  if (startsInBackground) backgroundEngine();
  // Last of the checks, so that a receiver which fails another never holds its name.
  const forgetName = registerName(settings, credentials, (message) => reporter.errorOnce(message));
  if (engine) {
    engine.every(retentionChore(settings, engine.store));
    watchForSilence(engine);
  }
  if (startsInBackground) useBackgroundMode();

  const receiver: Receiver<Events> = {
    name,
    on: reporter.on,
    log: engine?.log ?? createEventLog(settings, () => builtInStore(store, 'the log')),
    canCatchUp: settings.catchUp !== undefined,
    async catchUp(request = {}) {
      if (sweeper) return sweeper.sweepNow(request);
      throw invalidOptions('`catchUp()` needs the `catchUp` option, in background mode.');
    },
    async ingest(given) {
      const { background, closing } = intake;
      demand(background !== undefined, 'ingest', 'called in background mode, with `handlers`');
      if (closing) throw new WebhookError('shutting_down', 'The receiver has been closed.');
      refuseUnknown(given ?? {}, ['id', 'type', 'payload', 'tenant'], '`ingest`');
      return background.accept([undeliveredArrival(settings, given, 'ingested')]);
    },
    listener: listenerOf(intake),
    receive: (delivery) => intake.receive(delivery),
    setHandler(handler) {
      backgroundEngine();
      table.setBackground(handler);
      intake.calledBackground = true;
      useBackgroundMode();
    },
    setHandlers(handlers) {
      checkReachable(settings, 'handlers', handlers);
      table.add(handlers);
      useBackgroundMode();
    },
    checkRouteMode: () => intake.route.checkOptions(),
    inBackground: () => intake.background !== undefined,
    greets: settings.scheme.preflight !== undefined,

    event(request) {
      const event = intake.admitted.get(request);
      if (event) return event as EventOf<Events>;
      throw new WebhookError(
        'not_verified',
        'This receiver did not verify the request. Mount its middleware above the route, and check `path`.',
      );
    },

    async idle() {
      await intake.route.idle();
      await waitUntil(() => !intake.background?.isStoring);
      await engine?.idle();
    },
    drain: async (drainOptions) => engineFor('`drain`').drain(drainOptions),
    // The four methods of a user's own store have no way to ask how it is.
    async health() {
      const health = (await engine?.health()) ?? { ok: true, store: 'up', overdueMs: 0 };
      return { ...health, ok: health.ok && !intake.closing };
    },

    close: closer(async (timeoutMs) => {
      intake.closing = true;
      forgetName();
      const requests = Promise.all([
        intake.route.close(timeoutMs),
        sweeper?.close(),
        waitUntil(() => !intake.background?.isStoring, timeoutMs + settings.storeTimeoutMs),
      ]);
      await (engine?.close(timeoutMs, requests) ?? requests);
      reporter.telemetry.close();
    }),
  };
  return withEngine(receiver, engine);
}
