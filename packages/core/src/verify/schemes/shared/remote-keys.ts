// Fetching and caching the public keys of a provider that names them in its requests, or publishes a key
// set. This happens before anything is verified, so a stranger can cause it, and all of it is bounded.
import { WebhookError } from '../../../base/errors.js';
import { within } from '../../../base/time.js';
import { FUNCTION, type Rules, TEXT } from './option-rules.js';

export interface FetchingSchemeOptions {
  /** The default `name` of a receiver. Default: the provider's. */
  name?: string;
  /** Makes the scheme's HTTPS requests, in a test or through a proxy. Default: the global one. */
  fetch?: (url: string, init: { redirect: 'manual'; signal: AbortSignal }) => Promise<Response>;
}

export const FETCHING_RULES: Rules<FetchingSchemeOptions> = { name: TEXT, fetch: FUNCTION };

type Fetch = FetchingSchemeOptions['fetch'];

const DEADLINE_MS = 5000;
const MAX_BYTES = 256 * 1024;
const MAX_KEPT = 100;
const MINUTE_MS = 60_000;
/** An address that failed is left alone for as long as a 503 asks the provider to wait. */
const PAUSE_MS = 5000;
const MAX_FETCHES = 100;
const MAX_UNUSUAL_PER_MINUTE = 10;

/** The address in `text`, if it is HTTPS on one of `hosts`, with no credentials or port. */
export function urlOn(hosts: readonly string[], text: unknown): URL | undefined {
  if (typeof text !== 'string' || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  // `href` is what gets fetched, and it shows any credentials or port before the first slash.
  return hosts.some((host) => url.href.startsWith(`https://${host}/`)) ? url : undefined;
}

/** The text of a 200, within a deadline and a size. A redirect could lead anywhere, so it fails. */
export function download(
  url: string,
  fetch: Fetch = globalThis.fetch,
  stop: AbortController = new AbortController(),
): Promise<string> {
  async function read(): Promise<string> {
    const { status, body } = await fetch(url, { redirect: 'manual', signal: stop.signal });
    if (status !== 200) throw new Error(`The answer had the status ${status}.`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_BYTES) throw new Error('The answer is over 256 KiB.');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString();
  }
  const late = () => new Error(`There was no answer within ${DEADLINE_MS} ms.`);
  return within(DEADLINE_MS, read(), late).finally(() => stop.abort());
}

/** A 503, so that the provider tries again. */
export function unavailable(hint: string, cause?: unknown): WebhookError {
  const message = 'The provider could not be reached. Try again.';
  return new WebhookError('secret_unavailable', message, { hint, cause });
}

interface Dated<Value> {
  value: Value;
  at: number;
}

const ageOf = ({ at }: Dated<unknown>, now: number): number => Math.abs(now - at);

interface Fetching<Keys> extends Dated<Promise<Keys>> {
  stop: AbortController;
}

/**
 * Keys by the address that they came from, which the caller has checked to be the provider's.
 *
 * Anyone can name such an address, so a quota of fetches would be a stranger's to use up, and the
 * real key could not then be had. An address of the provider's `usual` form is therefore always
 * fetched, and the work is bounded by ending the oldest fetch. Only the others have a quota.
 */
export class RemoteKeys<Keys> {
  /** An LRU cache, with the least recently used first. */
  readonly #kept = new Map<string, Dated<Keys>>();
  /** The latest fetch of each address in the last minute, which requests at that time share. */
  readonly #fetches = new Map<string, Fetching<Keys>>();
  readonly #parse: (text: string) => Keys;
  readonly #fetch: Fetch;
  readonly #usual: RegExp;

  constructor(parse: (text: string) => Keys, fetch: Fetch, usual: RegExp = /^/) {
    this.#usual = usual;
    this.#parse = parse;
    this.#fetch = fetch;
  }

  /** Fetches unless the kept keys are younger than `maxAgeMs`. Rejects with a 503. */
  async get(url: string, now: number, maxAgeMs: number = Infinity): Promise<Keys> {
    const kept = this.#kept.get(url);
    if (kept && ageOf(kept, now) < maxAgeMs) return this.#keep(url, kept);

    const latest = this.#fetches.get(url);
    if (latest && ageOf(latest, now) < PAUSE_MS) return latest.value;
    this.#fetches.delete(url);
    this.#endOldFetches(now);
    if (!kept && !this.#usual.test(url)) {
      const unusual = [...this.#fetches.keys()].filter((address) => !this.#usual.test(address));
      if (unusual.length >= MAX_UNUSUAL_PER_MINUTE) {
        throw unavailable('Requests have named too many unknown keys in the last minute.');
      }
    }
    const stop = new AbortController();
    const value = this.#load(url, now, stop);
    this.#fetches.set(url, { value, at: now, stop });
    return value;
  }

  /** Forgets those that are over a minute old and, at the limit, aborts the oldest to make room for one. */
  #endOldFetches(now: number): void {
    for (const [address, fetch] of this.#fetches) {
      if (ageOf(fetch, now) < MINUTE_MS && this.#fetches.size < MAX_FETCHES) continue;
      this.#fetches.delete(address);
      fetch.stop.abort();
    }
  }

  async #load(url: string, at: number, stop: AbortController): Promise<Keys> {
    try {
      return this.#keep(url, { value: this.#parse(await download(url, this.#fetch, stop)), at });
    } catch (cause) {
      throw unavailable(`No key could be fetched from ${new URL(url).host}.`, cause);
    }
  }

  #keep(url: string, keys: Dated<Keys>): Keys {
    this.#kept.delete(url);
    this.#kept.set(url, keys);
    const [oldest = url] = this.#kept.keys();
    if (this.#kept.size > MAX_KEPT) this.#kept.delete(oldest);
    return keys.value;
  }
}
