import type { WebhookEvent } from '@tmailr-webhook/core';
import {
  type AttemptContext,
  labelOf,
  type Policy,
  type Work,
} from '@tmailr-webhook/core/internal';
import { deliver } from './deliver.js';
import type { HttpClient } from './http/client.js';
import type { SenderSettings } from './options.js';

/** What a sender's engine runs, and the limits on each endpoint. */
export class Deliveries implements Work {
  /** One limit for all endpoints' suspects would let a slow endpoint hold up the others. */
  readonly isolatesSuspects = false;
  readonly #settings: SenderSettings;
  readonly #client: HttpClient;
  /** The labels of the endpoints whose last attempt was slow. */
  readonly #slow = new Set<string>();

  constructor(settings: SenderSettings, client: HttpClient) {
    this.#settings = settings;
    this.#client = client;
  }

  async run(event: WebhookEvent, context: AttemptContext): Promise<void> {
    const slowAt = performance.now() + this.#settings.timeoutMs / 2;
    try {
      await deliver(this.#settings, this.#client, event, context);
    } finally {
      if (performance.now() > slowAt) this.#slow.add(labelOf(event.tenant));
      else if (this.#slow.size > 0) this.#slow.delete(labelOf(event.tenant));
    }
  }

  /** Slow endpoints share half of the slots, so that they cannot take them all between them. */
  policyOf({ tenant }: { tenant: string }): Policy {
    const { concurrency, endpointConcurrency, retry, handlerTimeoutMs } = this.#settings;
    const own = { key: `endpoint ${tenant}`, max: endpointConcurrency };
    const shared = { key: 'slow endpoints', max: Math.ceil(concurrency / 2) };
    const slow = this.#slow;
    return {
      get limits() {
        return slow.has(tenant) ? [own, shared] : [own];
      },
      retry,
      timeoutMs: handlerTimeoutMs,
    };
  }
}
