// Compiled, never run. Each @ts-expect-error marks something that must not compile.
import { createServer } from 'node:http';
import Router from '@koa/router';
import express from 'express';
import Fastify from 'fastify';
import Koa from 'koa';
import type Stripe from 'stripe';
import {
  type ByType,
  createReceiver,
  createWorker,
  memoryStore,
  type Receiver,
  type ReceiverOptions,
  verify,
  type WebhookEvent,
  type WorkerOptions,
} from 'tmailr-webhook';
import { keepRawBody, tmailrWebhook as onExpress } from 'tmailr-webhook/express';
import { tmailrWebhook as onFastify } from 'tmailr-webhook/fastify';
import { tmailrWebhook as onFetch } from 'tmailr-webhook/fetch';
import { tmailrWebhook as onKoa } from 'tmailr-webhook/koa';
import * as v from 'valibot';
import { z } from 'zod';
import { is } from './is.js';

// @ts-expect-error: the check itself can fail
is<string>()(JSON.parse(''));

const events = {
  received: z.object({ size: z.string().transform(Number) }),
  bounced: v.object({ reason: v.string() }),
};
type Typed =
  WebhookEvent<'received', { size: number }> | WebhookEvent<'bounced', { reason: string }>;

const app = express().use(express.json({ verify: keepRawBody }), onExpress());
const webhook = onExpress({
  events,
  orderBy: (event) => (event.type === 'bounced' ? event.payload.reason : undefined),
});
app.post('/', webhook, (req, res) => {
  is<Typed>()(webhook.receiver.event(req));
  is<WebhookEvent | undefined>()(req.webhook);
  res.sendStatus(200);
});
app.post(
  '/',
  webhook.background((event, { attempt, signal }) => {
    is<number>()(attempt);
    is<AbortSignal>()(signal);
    if (event.type === 'received') is<number>()(event.payload.size);
    // @ts-expect-error: not narrowed yet
    void event.payload.size;
    // @ts-expect-error: not a listed type
    void (event.type === 'sent');
  }),
);

onExpress({
  events,
  handlers: {
    received: (event) => is<{ size: number }>()(event.payload),
    '*': (event) => is<WebhookEvent>()(event),
  },
});
// @ts-expect-error: a handler for a type that is not listed
onExpress({ events, handlers: { sent() {} } });
onExpress({
  events,
  // @ts-expect-error: a handler for another payload
  handlers: { received(_event: WebhookEvent<'received', { size: string }>) {} },
});
// @ts-expect-error: not a schema
onExpress({ events: { received: { size: 1 } } });
// @ts-expect-error: not a scheme
onExpress({ scheme: 'strype' });
// @ts-expect-error: not an option
onExpress({ tolerance: 5 });

// Without `events`, any type may have a handler, and payloads are unknown.
onExpress({ handlers: { anything: (event) => is<unknown>()(event.payload) } });
onExpress().background((event) => is<WebhookEvent>()(event));
is<unknown>()(verify({ secret: 'k', headers: {}, body: '' }).payload);

// A type argument gives types with no runtime check.
interface Plain {
  paid: { cents: number };
}
onExpress<Plain>().background((event) => is<number>()(event.payload.cents));
onExpress<Plain>({ handlers: { paid: (event) => is<number>()(event.payload.cents) } });

const receiver = createReceiver({ events });
onKoa({ receiver }).background((event) => is<Typed>()(event));
createServer(receiver.listener);
receiver.on('dead', ({ event, attempt }) => [is<string>()(event.id), is<number>()(attempt)]);
// @ts-expect-error: not an outcome
receiver.on('died', () => {});

// Any receiver will do where a plain one is asked for, but not the reverse.
declare const options: ReceiverOptions;
const spread = createReceiver({ ...options, store: memoryStore() });
[spread, receiver, webhook.receiver, createReceiver<Plain>()] satisfies Receiver[];
is<WebhookEvent>()(spread.event({}));
declare const plain: Receiver;
// @ts-expect-error: its payloads are unknown
plain satisfies Receiver<typeof events>;
// @ts-expect-error: it has other events
receiver satisfies Receiver<Plain>;

const plugin = onFastify({ events });
Fastify()
  .register(onFastify)
  .register(onFastify, {
    secret: 'k',
    path: '/',
    route: (request, reply) => reply.send(request.webhook?.id),
  })
  .register(onFastify, { events, handlers: { received: (event) => event.id } })
  .register(plugin)
  .register(plugin, { prefix: '/api' })
  .post('/', (request) => is<Typed>()(plugin.receiver.event(request)))
  .post(
    '/',
    plugin.background((event) => is<Typed>()(event)),
  );
// @ts-expect-error: options are checked in this form too
Fastify().register(onFastify, { secret: 5 });

const middleware = onKoa({ events });
const router = new Router().post('/', middleware, (ctx) =>
  is<Typed>()(middleware.receiver.event(ctx)),
);
new Koa().use(onKoa()).use(
  router
    .post(
      '/',
      middleware.background((event) => is<Typed>()(event)),
    )
    .routes(),
);

onFetch({ events, route: (event) => Response.json(is<Typed>()(event)) }) satisfies (
  request: Request,
) => Promise<Response>;

createWorker({
  store: memoryStore(),
  events,
  handlers: { bounced: (event) => is<string>()(event.payload.reason) },
});
// @ts-expect-error: a worker needs a store
createWorker({ handlers: { '*'() {} } });

// Annotated options keep their events when they are spread.
type StripeEvents = ByType<Stripe.Event>;
declare const shared: WorkerOptions<StripeEvents>;
declare const receiving: ReceiverOptions<StripeEvents>;
declare const validating: WorkerOptions<typeof events>;
is<Receiver<StripeEvents>>()(onExpress({ ...shared, concurrency: 0 }).receiver);
is<Receiver<StripeEvents>>()(onFastify({ ...shared, concurrency: 0 }).receiver);
is<Receiver<StripeEvents>>()(onKoa({ ...receiving, concurrency: 0 }).receiver);
is<Receiver<StripeEvents>>()(onFetch({ ...receiving, concurrency: 0 }).receiver);
is<Receiver<StripeEvents>>()(createReceiver({ ...shared, concurrency: 0 }));
is<Typed>()(createReceiver({ ...validating, concurrency: 0 }).event({}));
createWorker({ ...shared, concurrency: 4 });
