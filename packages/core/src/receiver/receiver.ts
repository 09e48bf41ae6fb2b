import type { RequestListener } from 'node:http';
import { WebhookError } from '../errors.js';
import type { AnyEvents, EventMap, EventOf, Handler } from '../event.js';
import type { Delivery, Verdict } from '../http/delivery.js';
import { createEventLog } from '../log/event-log.js';
import { Reporter } from '../observe/reporter.js';
import { demandObject } from '../options/checks.js';
import { builtInStore } from '../options/engine-settings.js';
import { resolveReceiverSettings } from '../options/receiver-settings.js';
import { warnOfUnknown } from '../options/unknown.js';
import type { ReceiverOptions } from '../options/types.js';
import { Catalog } from '../worker/catalog.js';
import { closer, type Worker } from '../worker/worker.js';
import { Intake } from './intake.js';
import { createKeyring } from './keyring.js';
import { listenerOf } from './listener.js';

export interface Receiver<Events extends EventMap = AnyEvents> extends Worker {
  /** The event of a `req`, `request` or `ctx`. Throws `not_verified` unless this receiver verified it. */
  event(request: object): EventOf<Events>;
  /** A `node:http` request listener, for background mode. */
  readonly listener: RequestListener;
  /** @internal Never rejects. */
  receive(delivery: Delivery): Promise<Verdict>;
  /** @internal What `.background` does. */
  setHandler(handler: Handler<never>): void;
  /** @internal */
  inBackground(): boolean;
  /** @internal Whether the scheme has a GET handshake. */
  readonly greets: boolean;
}

const SAME_NAME =
  "Another receiver has the same store and name, so the two share ids and run each other's events. " +
  'Give each its own `name`, or share one with the `receiver` option.';

const NO_WORKER =
  'A replayed event has no request to give a route. It stays pending until a worker runs it: see createWorker.';

/** The names of the live receivers on each store. */
const liveNames = new WeakMap<object, string[]>();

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
  const keyring = createKeyring(untyped, settings);
  const reporter = new Reporter(settings);
  const intake = new Intake(settings, reporter, new Catalog(options), keyring);

  warnOfUnknown(options, reporter);
  const names = liveNames.get(store) ?? [];
  if (names.includes(name)) reporter.warnOnce(SAME_NAME);
  names.push(name);
  liveNames.set(store, names);

  return {
    name,
    on: reporter.on,
    log: createEventLog(settings, () => builtInStore(store, 'the log'), {
      laneOf: () => '',
      wake: (lane) =>
        intake.background ? intake.background.engine.wake(lane) : reporter.warnOnce(NO_WORKER),
    }),
    listener: listenerOf(intake),
    receive: (delivery) => intake.receive(delivery),
    setHandler: (handler) => intake.setHandler(handler as Handler),
    inBackground: () => intake.background !== undefined,
    greets: Boolean(settings.scheme.getHandshake ?? settings.scheme.preflight),

    event(request) {
      const event = intake.admitted.get(request);
      if (event) return event as EventOf<Events>;
      throw new WebhookError(
        'not_verified',
        'This receiver did not verify the request. Mount its middleware above the route, and check `path`.',
      );
    },

    idle: () => (intake.background ?? intake.route).idle(),

    close: closer(async (timeoutMs) => {
      intake.closing = true;
      names.splice(names.indexOf(name), 1);
      await Promise.all([intake.route.close(timeoutMs), intake.background?.close(timeoutMs)]);
      reporter.telemetry.close();
    }),
  };
}
