// The receiver runs in a `preParsing` hook, where the body is still a stream of the signed bytes. It
// reads that stream to its end, so Fastify must not try to parse it too. For a request that goes on to
// its route, the headers that announce a body are therefore hidden until `preValidation`.
import type { Readable } from 'node:stream';
import type { Answer, EventMap, Receiver } from '@tmailr-webhook/core';
import { type Delivery, discardBody, onAnswer } from '@tmailr-webhook/core/internal';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { watchSilentReturns } from './silent-return.js';

const RAW_BODY_FIX =
  'Register the plugin in the scope of the route, above any hook that reads the body: `app.register(webhook)`.';

/** With these headers Fastify sees no body, so it runs no parser, size limit or media type check. */
const NO_BODY = {
  'content-type': undefined,
  'content-length': undefined,
  'transfer-encoding': undefined,
};

/** What `request.headers` was last set to. Fastify lays it over the real headers. */
const overlayOf = (request: FastifyRequest) =>
  (request as { additionalHeaders?: FastifyRequest['headers'] }).additionalHeaders;

/** The overlays of requests whose body is hidden from Fastify. */
const hidden = new WeakMap<FastifyRequest, FastifyRequest['headers'] | undefined>();

/** Fastify binds a route's handler, so the one that `.background` returns is known by its name. */
const BACKGROUND_ROUTE = 'tmailrWebhookBackground';

const isBackgroundRoute = (request: FastifyRequest): boolean =>
  request.routeOptions.handler.name.endsWith(BACKGROUND_ROUTE);

/** A generator, so that `raw.body` is read only if it is needed: some hosts parse on that read. */
function* keptOn(request: FastifyRequest): Iterable<unknown> {
  const { rawBody, raw } = request as {
    rawBody?: unknown;
    raw: { rawBody?: unknown; body?: unknown };
  };
  yield* [request.webhook?.rawBody, rawBody, raw.rawBody, request.body];
  yield raw.body;
}

function deliveryOf(request: FastifyRequest, stream: Readable, broad: boolean): Delivery {
  const { headers } = request;
  return {
    method: request.method,
    url: request.originalUrl,
    // An earlier hook that replaces the stream, as @fastify/compress does, has decoded it.
    headers: stream === request.raw ? headers : asDecoded(headers),
    params: request.params as Delivery['params'],
    raw: request,
    stream,
    kept: keptOn(request),
    rawBodyFix: RAW_BODY_FIX,
    broad,
    route: broad && !isBackgroundRoute(request) ? 'possible' : undefined,
  };
}

function asDecoded(headers: Delivery['headers']): Delivery['headers'] {
  if (headers['content-encoding'] === undefined) return headers;
  const { 'content-length': _length, 'content-encoding': _encoding, ...others } = headers;
  return { ...others, 'transfer-encoding': 'chunked' };
}

function send(reply: FastifyReply, { status, headers, body }: Answer): FastifyReply {
  discardBody(reply.request.raw);
  return reply
    .code(status)
    .headers(headers)
    .send(body || undefined);
}

/** Puts the receiver in front of every route of a scope. */
export function guardScope<Events extends EventMap>(
  app: FastifyInstance,
  receiver: Receiver<Events>,
  broad: boolean,
): void {
  const onSilentReturn = watchSilentReturns(app);
  if (!app.hasRequestDecorator('webhook')) app.decorateRequest('webhook', undefined);

  app.addHook('preParsing', (request, reply, payload, done) => {
    if (request.is404) return done();
    receiver
      .receive(deliveryOf(request, payload, broad))
      .then(({ answer, admission }) => {
        if (answer) return void send(reply, answer);
        if (admission) {
          const { event, settle } = admission;
          // Something else, such as Fastify's `handlerTimeout`, may have answered meanwhile.
          if (reply.sent) return void settle(500);
          request.webhook = event;
          request.body = event.payload;
          if (!hidden.has(request)) hidden.set(request, overlayOf(request));
          request.headers = { ...overlayOf(request), ...NO_BODY };
          onAnswer(reply.raw, admission);
          onSilentReturn(reply, settle);
        }
        done();
      })
      .catch(done);
  });

  app.addHook('preValidation', (request, _reply, done) => {
    if (hidden.has(request)) request.headers = hidden.get(request) as FastifyRequest['headers'];
    hidden.delete(request);
    done();
  });
}

/**
 * What `.background` returns. Where the plugin is registered, deliveries are answered before they
 * get here. Where it is not, Fastify has parsed the body, and only kept bytes can be verified.
 */
export function unguardedRoute<Events extends EventMap>(
  receiver: Receiver<Events>,
): (request: FastifyRequest, reply: FastifyReply) => Promise<unknown> {
  const route = async (request: FastifyRequest, reply: FastifyReply) => {
    const { answer } = await receiver.receive(deliveryOf(request, request.raw, false));
    return answer ? send(reply, answer) : reply.callNotFound();
  };
  return Object.defineProperty(route, 'name', { value: BACKGROUND_ROUTE });
}
