// The limits on each endpoint: its concurrency, its rate limit, and a shared cap while it is slow. The
// scheduler needs them before a delivery starts, but an endpoint is looked up only during one. So each
// attempt records what it learned, and the next is scheduled by that.
import type { Policy, RateLimit } from '@tmailr-webhook/core/internal';
import type { Request } from './http/request.js';
import type { SenderSettings } from './options.js';

/** A throttled endpoint makes no attempt that would show a change to its limit, so it is asked anew. */
const RATE_LIMIT_FRESH_MS = 10_000;

/** What attempts have shown of the endpoints, by their labels. */
export class Observations {
  readonly slow: Set<string> = new Set();
  readonly #rateLimits = new Map<string, RateLimit & { staleAt: number }>();

  noteRateLimit(key: string, { rateLimit }: Request): void {
    if (!rateLimit) return void this.#rateLimits.delete(key);
    const { limit, windowMs } = rateLimit;
    const staleAt = performance.now() + RATE_LIMIT_FRESH_MS;
    this.#rateLimits.set(key, { key, limit, windowMs, staleAt });
  }

  rateLimitOf(label: string): RateLimit | undefined {
    const known = this.#rateLimits.get(label);
    return known && known.staleAt > performance.now() ? known : undefined;
  }
}

/** Slow endpoints share half of the slots, so that they cannot take them all between them. */
export class EndpointPolicy implements Policy {
  readonly retry: Policy['retry'];
  readonly timeoutMs: number;
  readonly #label: string;
  readonly #observed: Observations;
  readonly #usual: Policy['limits'];
  readonly #whileSlow: Policy['limits'];

  constructor(label: string, settings: SenderSettings, observed: Observations) {
    const own = { key: `endpoint ${label}`, max: settings.endpointConcurrency };
    this.retry = settings.retry;
    this.timeoutMs = settings.handlerTimeoutMs;
    this.#label = label;
    this.#observed = observed;
    this.#usual = [own];
    this.#whileSlow = [own, { key: 'slow endpoints', max: Math.ceil(settings.concurrency / 2) }];
  }

  get limits(): Policy['limits'] {
    return this.#observed.slow.has(this.#label) ? this.#whileSlow : this.#usual;
  }

  get rateLimit(): RateLimit | undefined {
    return this.#observed.rateLimitOf(this.#label);
  }
}
