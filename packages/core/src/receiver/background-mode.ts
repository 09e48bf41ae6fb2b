import type { WebhookEvent } from '../event.js';
import type { Acknowledged } from '../http/answers.js';
import type { Reporter } from '../observe/reporter.js';
import { builtInStore } from '../options/engine-settings.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import { fromPayload, usableId } from '../signature/verify-request.js';
import type { Catalog } from '../worker/catalog.js';
import { Engine } from '../worker/engine.js';
import { inProgress } from './route-mode.js';

const NOT_DURABLE =
  'Background mode is using the default memory store, which is not durable: a crash loses events ' +
  "that were acknowledged. Pass a `store`, such as sqliteStore('webhooks.db').";

/** Stores each event for the engine to run. */
export class BackgroundMode {
  readonly engine: Engine;
  readonly #settings: ReceiverSettings;
  readonly #catalog: Catalog;

  constructor(settings: ReceiverSettings, reporter: Reporter, catalog: Catalog) {
    const store = builtInStore(settings.store, 'background mode');
    if (settings.storeIsDefault) reporter.warnOnce(NOT_DURABLE);
    this.engine = new Engine(settings, store, reporter, { run: catalog.handle });
    this.#settings = settings;
    this.#catalog = catalog;
  }

  /** Resolves once every one of a request's events is safely stored. */
  async take(events: WebhookEvent[], bodyIsPayload: boolean): Promise<Acknowledged> {
    const { orderBy, storeTimeoutMs } = this.#settings;
    const orderKeys =
      orderBy && (await Promise.all(events.map((event) => this.#orderKey(orderBy, event))));
    const deadline = performance.now() + storeTimeoutMs;
    const outcomes = await Promise.all(
      events.map((event, index) =>
        this.engine.submit({ event, bodyIsPayload, orderKey: orderKeys?.[index] }, deadline),
      ),
    );
    if (outcomes.includes('in_progress')) throw inProgress();
    return outcomes.includes('accepted') ? 'accepted' : 'duplicate';
  }

  idle(): Promise<void> {
    return this.engine.idle();
  }

  async close(timeoutMs: number): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    // Nobody else can run what waits in a default store, so that is drained too.
    if (this.#settings.storeIsDefault) await this.engine.idle(timeoutMs);
    await this.engine.close(deadline - performance.now());
  }

  async #orderKey(
    orderBy: (event: WebhookEvent) => unknown,
    event: WebhookEvent,
  ): Promise<string | undefined> {
    const keyFor = async (payload: unknown) =>
      usableId(await fromPayload('orderBy', () => orderBy({ ...event, payload })));
    // A mismatch must still be stored, to go dead. It gets a key if its raw payload will serve.
    return this.#catalog
      .validate(event)
      .then(keyFor, () => keyFor(event.payload).catch(() => undefined));
  }
}
