import type { EventLog, On, Outcomes, Worker } from '@tmailr-webhook/core';
import {
  closer,
  demand,
  describeError,
  Engine,
  isRecord,
  isText,
  Reporter,
} from '@tmailr-webhook/core/internal';
import { Deliveries, type TestResult } from './deliveries.js';
import { HttpClient } from './http/client.js';
import { eventFor, type Message, messageOf } from './message.js';
import { resolveSettings, type SenderOptions } from './options.js';
import { Outbox } from './outbox.js';

export interface SendOptions {
  /** On a SQL store: your open transaction's connection. The event commits or rolls back with it. */
  tx?: unknown;
}

/** What a sender's `on` reports, by name. `event.tenant` is the endpoint's id. */
export interface SenderOutcomes extends Outcomes {
  /** The endpoint answered 410, and wants no more. `dead` fires as well. */
  gone: Outcomes['dead'];
}

/** In `log`, the tenant is the endpoint's id. */
export interface Sender extends Omit<Worker, 'on'> {
  readonly on: On<SenderOutcomes>;
  /**
   * Resolves once the event is stored for each endpoint. A repeat is skipped. If an endpoint has the id
   * with another type or content, it rejects with `id_conflict`.
   *
   * @example
   * const { id } = await sender.send('acme', { type: 'invoice.paid', data: { total: 4200 } });
   */
  send(
    endpoint: string | readonly string[],
    event: Message,
    options?: SendOptions,
  ): Promise<{ id: string }>;
  /**
   * Signs and posts one message now, even to an endpoint that is paused, and says how that went.
   * Nothing is stored or retried. The default message is `{ type: 'test', data: {} }`.
   *
   * @example
   * const { ok, error } = await sender.test('acme');
   */
  test(endpoint: string, event?: Message): Promise<TestResult>;
}

function withGone(on: On): On<SenderOutcomes> {
  return (name, listener) => {
    const call = listener as (outcome: unknown) => unknown;
    if (name !== 'gone') return on(name, call);
    demand(typeof listener === 'function', 'on(name, listener)', 'given a function');
    return on('dead', (dead) => describeError(dead.error).code === 'gone' && call(dead));
  };
}

/** By default a try by hand uses no attempt, since customers press "Resend" while their server is still down. */
function withFreeTries(log: EventLog): EventLog {
  const free = <Options extends { countsAsAttempt?: boolean }>(options = {} as Options): Options =>
    isRecord(options) ? { ...options, countsAsAttempt: options.countsAsAttempt ?? false } : options;
  return {
    ...log,
    runNow: (filter, options) => log.runNow(filter, free(options)),
    runEventNow: (id, options) => log.runEventNow(id, free(options)),
  };
}

/**
 * Stores events, then signs and posts them until each endpoint answers 2xx or its attempts run out.
 *
 * @example
 * const sender = createSender({ store, endpoints: { acme: { url, secret } } });
 */
export function createSender(options: SenderOptions): Sender {
  const settings = resolveSettings(options);
  const reporter = new Reporter(settings);
  const client = new HttpClient(settings);
  const hold = (endpoint: string, forMs: number) => void engine.hold(endpoint, forMs);
  const deliveries = new Deliveries(settings, client, reporter, hold);
  const engine: Engine = new Engine(settings, settings.store, reporter, deliveries);
  const outbox = new Outbox(settings, engine);
  engine.runEvents();
  const sender: Sender = {
    name: settings.name,
    send: (endpoint, event, sendOptions) => outbox.send(endpoint, event, sendOptions),
    async test(endpoint, event = { type: 'test', data: {} }) {
      outbox.demandOpen();
      demand(isText(endpoint), 'endpoint', "one endpoint's id");
      return deliveries.test(eventFor(endpoint, messageOf(event)));
    },
    on: withGone(reporter.on),
    log: withFreeTries(engine.log),
    idle: () => engine.idle(),
    drain: engine.drain,
    health: engine.health,
    close: closer((timeoutMs) => {
      outbox.close();
      return engine.close(timeoutMs).finally(() => client.close());
    }),
  };
  // Hidden, so that logging a sender does not print its settings, which hold the proxy's password.
  return Object.defineProperty(sender, 'engine', { value: engine });
}
