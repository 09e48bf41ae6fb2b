// Values of the released types, as a program written against 0.1.0 makes them. They must compile
// against every later build, so add to this file, and change nothing in it.
import type {
  Handler,
  HandlerContext,
  Handlers,
  Scheme,
  Store,
  WebhookEvent,
} from 'tmailr-webhook';
import { createReceiver, createWorker, hmacScheme, type IdempotencyStore } from 'tmailr-webhook';
import type { EventMap, ReceiverOptions, WorkerOptions } from 'tmailr-webhook';
import { type Access, createDashboard } from 'tmailr-webhook/dashboard';
import type { DashboardOptions } from 'tmailr-webhook/dashboard';
import { type ExpressOptions, tmailrWebhook } from 'tmailr-webhook/express';
import { createSender, type Endpoint, type OutgoingEvent } from 'tmailr-webhook/sender';

declare const store: Store;
declare const signal: AbortSignal;

const event: WebhookEvent<'a', { n: number }> = {
  id: 'evt_1',
  type: 'a',
  payload: { n: 1 },
  rawBody: Buffer.alloc(0),
  headers: {},
  receivedAt: new Date(),
};

// A unit test calls a handler with a context of its own.
const handler: Handler = (_event, { attempt, signal }) => signal.aborted || attempt;
const context: HandlerContext = { attempt: 1, signal };
handler(event, { attempt: 1, signal });

const handlers: Handlers<{ a: { n: number } }> = { a: ({ payload }) => payload.n, '*': handler };
handlers.a?.(event, context);
handlers['*']?.(event, context);
createReceiver<{ a: { n: number } }>({ store, handlers });
createWorker<{ a: { n: number } }>({ store, handlers });

const scheme: Scheme<string> = {
  name: 'own',
  signatureHeaders: ['x-own'],
  key: String,
  verify: () => ({ seconds: 0 }),
  identify: () => ({ id: 1, type: 'a' }),
  sign: ({ body }) => ({ headers: {}, body }),
};
createReceiver({ scheme });

// One scheme wraps another, and uses its result at once.
const base = hmacScheme();
const wrapped: Scheme<Buffer> = {
  ...base,
  verify(request, keys) {
    const time = base.verify(request, keys);
    return time && 'seconds' in time ? { seconds: time.seconds } : undefined;
  },
};
createReceiver({ scheme: wrapped });

const ownStore: IdempotencyStore = {
  claim: async () => 'claimed',
  renew: async () => true,
  complete: async () => true,
  release: async () => true,
};
createReceiver({ store: ownStore });

const endpoint: Endpoint = { url: 'https://example.com/webhooks', secret: 'whsec_a' };
const message: OutgoingEvent = { type: 'a', data: { n: 1 } };
const sender = createSender({ store, endpoints: { acme: endpoint } });
const { id } = await sender.send('acme', message);
await sender.send(['acme'], { type: message.type, data: message.data, id });

// Only an object type, and no union, can be extended.
interface Invoice extends OutgoingEvent {
  data: { cents: number };
}
await sender.send('acme', { type: 'a', data: { cents: 1 } } satisfies Invoice);

const tenantOf = (access: Access): string | undefined =>
  typeof access === 'boolean' ? undefined : access.tenant;
for (const access of [true, false, { tenant: 'acme' }] satisfies Access[]) {
  createDashboard({ sources: { sender }, authorize: async () => access });
  tenantOf(access);
}

// A program reads back what it put in its options, and then passes them on.
declare const workerOptions: WorkerOptions<{ a: { n: number } }>;
declare const receiverOptions: ReceiverOptions;
declare const expressOptions: ExpressOptions;
declare const dashboardOptions: DashboardOptions;
workerOptions.handlers.a?.(event, context);
receiverOptions.handlers?.['*']?.(event, context);
expressOptions.handlers?.a?.(event, context);
tenantOf(await dashboardOptions.authorize(undefined as never));
createWorker(workerOptions);
createReceiver(receiverOptions);
tmailrWebhook(expressOptions);
createDashboard(dashboardOptions);

// A wrapper does so for any events.
export const wrap = <Events extends EventMap>(options: ReceiverOptions<Events>) =>
  createReceiver(options);
