import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AnyEvents, Answer, EventMap } from '@tmailr-webhook/core';
import {
  type AdapterOptions,
  type Admission,
  type Delivery,
  discardBody,
  mount,
  type Mounted,
  onAnswer,
  optionsOf,
  pathMatcher,
  receiverOf,
} from '@tmailr-webhook/core/internal';

export type KoaOptions<Events extends EventMap = AnyEvents> = AdapterOptions<Events> & {
  /** Guard only this path, such as `'/webhooks'` or `'/webhooks/:tenant'`. Default: every request. */
  path?: string;
};

/** The parts of Koa's context that are used, so that `@types/koa` is not required. */
export interface KoaContext {
  req: IncomingMessage;
  res: ServerResponse;
  request: object;
  state: object;
  originalUrl: string;
  path: string;
  params?: Record<string, string>;
  status: number;
  body: unknown;
  set(headers: Record<string, string>): void;
}

export type KoaMiddleware = (ctx: KoaContext, next: () => Promise<unknown>) => Promise<unknown>;

export type KoaWebhook<Events extends EventMap = AnyEvents> = KoaMiddleware &
  Mounted<Events, KoaMiddleware>;

interface Parsed {
  body?: unknown;
  rawBody?: unknown;
}

const RAW_BODY_FIX =
  'Mount tmailrWebhook() above the body parser, or use one that keeps `ctx.request.rawBody`, such as @koa/bodyparser.';

/** A generator, so that `req.body` is read only if it is needed: some hosts parse on that read. */
function* keptOn(request: Parsed, req: Parsed): Iterable<unknown> {
  yield* [request.rawBody, req.rawBody, request.body];
  yield req.body;
}

function respond(ctx: KoaContext, { status, headers, body }: Answer): void {
  ctx.status = status;
  ctx.set(headers);
  ctx.body = body;
  discardBody(ctx.req);
}

async function runRoute(
  ctx: KoaContext,
  next: () => Promise<unknown>,
  admission: Admission,
): Promise<void> {
  const { event, settle } = admission;
  Object.assign(ctx.state, { webhook: event });
  Object.assign(ctx.request, { body: event.payload, rawBody: event.rawBody });
  // koa-body ignores a body that is already there, and goes by `ctx.is` alone.
  Object.assign(ctx, { is: () => null });
  // Something else, such as a timeout middleware, may have answered meanwhile.
  if (ctx.res.headersSent) return settle(500);
  onAnswer(ctx.res, admission);
  // After a hang-up Koa would not write the response, so the final status, which outer middleware may
  // still change, would never be seen.
  Object.defineProperty(ctx, 'writable', { get: () => !ctx.res.writableEnded, configurable: true });
  await next();
}

/** What `router.routes()` of @koa/router returns. */
interface Routes {
  router?: { match(path: string, method?: string): { pathAndMethod: { stack: unknown[] }[] } };
}

/**
 * Whether this request will reach `handler`, the function that `.background` gave. In background mode the
 * middleware answers by itself, so any other route behind it would never run, and core refuses that.
 * It is either the middleware after `from`, or a route of a router.
 */
function leadsTo(ctx: KoaContext, from: unknown, handler: unknown): boolean {
  const { middleware = [] } = (ctx as { app?: { middleware?: Routes[] } }).app ?? {};
  const routesTo = ({ router }: Routes) =>
    router
      ?.match(ctx.path, ctx.req.method)
      .pathAndMethod.some(({ stack }) => stack.includes(handler));
  return middleware.some(
    (one, at) => (one === from && middleware[at + 1] === handler) || routesTo(one),
  );
}

/**
 * Koa middleware that verifies and deduplicates webhooks. The event is `ctx.state.webhook`.
 *
 * @example
 * app.use(tmailrWebhook({ path: '/webhooks' }));
 * router.post('/webhooks', (ctx) => { record(ctx.state.webhook); ctx.status = 200; });
 */
export function tmailrWebhook<Events extends EventMap = AnyEvents>(
  options?: KoaOptions<Events>,
): KoaWebhook<Events> {
  const { path, ...rest } = optionsOf(options, ['path']);
  const match = path === undefined ? undefined : pathMatcher(path);
  const receiver = receiverOf<Events>(rest);

  async function guard(
    ctx: KoaContext,
    next: () => Promise<unknown>,
    params: KoaContext['params'],
    { broad, route }: Pick<Delivery, 'broad' | 'route'>,
  ): Promise<unknown> {
    const request: Parsed = ctx.request;
    const req: IncomingMessage & Parsed = ctx.req;
    const { answer, admission } = await receiver.receive({
      method: req.method ?? '',
      url: ctx.originalUrl,
      headers: req.headers,
      params: params ?? {},
      raw: ctx,
      stream: req,
      kept: keptOn(request, req),
      rawBodyFix: RAW_BODY_FIX,
      broad,
      route,
    });
    if (answer) return respond(ctx, answer);
    return admission ? runRoute(ctx, next, admission) : next();
  }

  const route: KoaMiddleware = (ctx, next) => guard(ctx, next, ctx.params, {});
  const middleware: KoaMiddleware = (ctx, next) => {
    const behind =
      receiver.inBackground() && leadsTo(ctx, middleware, route) ? undefined : 'possible';
    if (!match) return guard(ctx, next, ctx.params, { broad: true, route: behind });
    // Under a prefix, `path` may be meant with that prefix or without it.
    const params = match(ctx.path) ?? match(ctx.originalUrl.replace(/\?.*/s, ''));
    return params ? guard(ctx, next, { ...ctx.params, ...params }, { route: behind }) : next();
  };
  return mount(middleware, receiver, route);
}
