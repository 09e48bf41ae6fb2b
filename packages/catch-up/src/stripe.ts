// Stripe lists the events of a whole account, newest first, and says nothing of which endpoint got them.
// So this reads the endpoint's own settings, and takes only the types that it is sent.
import type { CatchUpSource, FetchedEvent } from '@tmailr-webhook/core';
import { demand, invalidOptions } from '@tmailr-webhook/core/internal';
import {
  ask,
  checkOptions,
  DAY_MS,
  refuseRepeats,
  retryAfterMs,
  type SourceOptions,
} from './provider.js';

const PAGE_SIZE = 100;
const MAX_TYPES = 20;
/** Stripe's limits are by the second, and its 429 need not say how long to wait. */
const RATE_LIMIT_WAIT_MS = 1000;

interface StripeEvent {
  id: string;
  type: string;
  created: number;
  api_version: string | null;
}

interface Query {
  created: { gte: number; lt: number };
  starting_after?: string;
  ending_before?: string;
}

interface Page {
  data: StripeEvent[];
  has_more: boolean;
}

/** The parts of the `stripe` package's client that are used. */
export interface StripeClient {
  events: { list(query: Query & { limit: number; types?: string[] }): PromiseLike<Page> };
  webhookEndpoints: {
    retrieve(id: string): PromiseLike<{
      api_version: string | null;
      application: string | null;
      created: number;
      enabled_events: string[];
      status: string;
    }>;
  };
}

export interface StripeOptions extends SourceOptions {
  /** The webhook endpoint's id, which begins with `we_`. */
  endpoint: string;
}

interface StripeError {
  type?: string;
  code?: string;
  statusCode?: number;
  headers?: Record<string, string>;
}

const STRIPE = {
  provider: 'Stripe',
  refusalOf: ({ type, code, statusCode, headers }: StripeError) => ({
    reason: [statusCode, type, code].filter(Boolean).join(' ') || 'no answer',
    waitMs:
      statusCode === 429
        ? (retryAfterMs(headers?.['retry-after']) ?? RATE_LIMIT_WAIT_MS)
        : undefined,
  }),
};

const THIN_EVENTS =
  "An `ed_` id is an event destination, whose thin events are not in Stripe's list of events. " +
  "Give a webhook endpoint's `we_` id, or write a source of your own on `stripe.v2.core.events.list`.";
const CONNECTED_ACCOUNTS =
  "This endpoint gets the events of connected accounts, which are not in your account's list. " +
  'Write a source of your own that lists them for each account, with `stripeAccount`.';

/**
 * The oldest events of a period that holds more than a page. Stripe can page forwards only from an event,
 * so this finds the first by a binary search on time, in about twenty requests at most.
 */
async function oldestPage(
  list: (query: Query) => Promise<Page>,
  gte: number,
  newest: Page,
): Promise<Page> {
  const endOf = ({ data }: Page) => (data.at(-1) as StripeEvent).created + 1;
  let [page, lt] = [newest, endOf(newest)];
  while (lt - gte > 1) {
    const middle = Math.floor((gte + lt) / 2);
    const half = await list({ created: { gte, lt: middle } });
    if (half.data.length === 0) gte = middle;
    else if (!half.has_more) return half;
    else [page, lt] = [half, endOf(half)];
  }
  // What is left was all made in one second.
  while (page.has_more) {
    const next = await list({ created: { gte, lt }, starting_after: page.data.at(-1)?.id });
    if (next.data.length === 0) break;
    page = next;
  }
  return page;
}

async function* oldestFirst(
  list: (query: Query) => Promise<Page>,
  created: Query['created'],
): AsyncGenerator<StripeEvent> {
  const newest = await list({ created });
  let page = newest.has_more ? await oldestPage(list, created.gte, newest) : newest;
  yield* page.data.toReversed();
  for (let more = newest.has_more; more; more = page.has_more) {
    page = await list({ created, ending_before: page.data[0]?.id });
    yield* page.data.toReversed();
  }
}

/**
 * The events that Stripe sent to one webhook endpoint, for the `catchUp` option. The client's key must be
 * allowed to read events and webhook endpoints.
 *
 * @example
 * tmailrWebhook({ scheme: 'stripe', store, handlers, catchUp: stripeEvents(stripe, { endpoint: 'we_123' }) });
 */
export function stripeEvents(stripe: StripeClient, options: StripeOptions): CatchUpSource {
  demand(typeof stripe?.events?.list === 'function', 'stripe', 'a client, such as new Stripe(key)');
  if (String(options?.endpoint).startsWith('ed_')) throw invalidOptions(THIN_EVENTS);
  checkOptions('stripeEvents', options, ['endpoint', /^we_\w+$/, 'we_123']);
  const { endpoint: id, tenant } = options;

  const source: CatchUpSource = async function* (context) {
    const { since, until, endpoint: tell } = context;
    const endpoint = await ask(STRIPE, context, () => stripe.webhookEndpoints.retrieve(id));
    if (endpoint.application) throw invalidOptions(CONNECTED_ACCOUNTS);
    const { enabled_events: enabled, api_version: version } = endpoint;
    tell?.({ enabled: endpoint.status === 'enabled', types: enabled });

    const takesAll = enabled.includes('*');
    const types = takesAll || enabled.length > MAX_TYPES ? undefined : enabled;
    const demandNew = refuseRepeats(STRIPE);
    const list = (query: Query) => {
      // The search on time moves by `created`, so the whole query is the cursor.
      demandNew(JSON.stringify(query));
      return ask(STRIPE, context, () => stripe.events.list({ ...query, types, limit: PAGE_SIZE }));
    };
    // The account's events from before the endpoint was made were never sent to it.
    const gte = Math.max(Math.floor(since.getTime() / 1000), endpoint.created);
    const lt = Math.ceil(until.getTime() / 1000);
    if (since >= until || gte >= lt) return;

    for await (const payload of oldestFirst(list, { gte, lt })) {
      const { id, type, created, api_version: listedAs } = payload;
      if (!takesAll && !enabled.includes(type)) continue;
      const event: FetchedEvent = { id, type, payload, tenant, sentAt: new Date(created * 1000) };
      if (version && listedAs !== version) {
        event.unfit =
          `Stripe lists this event in API version ${listedAs}, and the endpoint is sent ${version}. ` +
          "Resend it from Stripe's dashboard, and that copy will take its place and run.";
      }
      yield event;
    }
  };
  return Object.assign(source, { scheme: 'stripe', keepsMs: 30 * DAY_MS, savesProgress: true });
}
