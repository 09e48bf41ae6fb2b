import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AnyEvents, EventMap, WebhookEvent } from '@tmailr-webhook/core';
import {
  type AdapterOptions,
  type Delivery,
  mount,
  type Mounted,
  onAnswer,
  optionsOf,
  pathMatcher,
  receiverOf,
  safely,
  writeAnswer,
} from '@tmailr-webhook/core/internal';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the way Express is extended
  namespace Express {
    interface Request {
      /** The verified event. `receiver.event(req)` gives it typed by `events`. */
      webhook?: WebhookEvent;
    }
  }
}

export type ExpressOptions<Events extends EventMap = AnyEvents> = AdapterOptions<Events> & {
  /** Guard only this path, such as `'/webhooks'` or `'/webhooks/:tenant'`. Default: every request. */
  path?: string;
};

export type ExpressMiddleware = (
  req: IncomingMessage,
  res: ServerResponse,
  next: (error?: unknown) => void,
) => void;

export type ExpressWebhook<Events extends EventMap = AnyEvents> = ExpressMiddleware &
  Mounted<Events, ExpressMiddleware>;

/** An entry of a router's stack, as Express 4 and 5 both have it. */
interface Layer {
  handle: { stack?: Layer[] };
  route?: { stack: { handle: unknown }[] };
  /** The part of the path that `match` took, in the versions where that gives only `true`. */
  path?: string;
  match(path: string): false | { path?: string };
}

interface Request extends IncomingMessage {
  originalUrl?: string;
  baseUrl?: string;
  path?: string;
  params?: Record<string, string>;
  body?: unknown;
  rawBody?: unknown;
  webhook?: WebhookEvent;
  route?: Layer['route'];
  app?: { _router?: Layer['handle']; router: Layer['handle'] };
  /** Tells Express 4's parsers that the body has been read. Express 5's see that for themselves. */
  _body?: boolean;
}

const RAW_BODY_FIX =
  'Mount tmailrWebhook() above express.json() and any other body parser, or have the parser keep ' +
  'the bytes: express.json({ verify: keepRawBody }).';

/** A generator, so that `req.body` is read only if it is needed: some hosts parse on that read. */
function* keptOn(req: Request): Iterable<unknown> {
  yield* [req.webhook?.rawBody, req.rawBody];
  yield req.body;
}

/**
 * Whether this request will reach `handler`, the function that `.background` gave. In background mode the
 * middleware answers by itself, so any other route behind it would never run, and core refuses that.
 * Express has no API for this, so it walks the router's stack.
 */
function leadsTo({ app, route, originalUrl = '' }: Request, handler: unknown): boolean {
  const has = (one: Layer['route']) => one?.stack.some(({ handle }) => handle === handler) ?? false;
  const reaches = ({ stack = [] }: Layer['handle'], path: string): boolean =>
    stack.some((layer) => {
      const match = (has(layer.route) || layer.handle.stack) && layer.match(path);
      if (!match) return false;
      const rest = path.slice((match.path ?? layer.path)?.length) || '/';
      return has(layer.route) || reaches(layer.handle, rest);
    });
  const router = app && (app._router ?? app.router);
  return has(route) || safely(() => router && reaches(router, originalUrl.split('?')[0]!)) === true;
}

/**
 * Express middleware that verifies and deduplicates webhooks.
 *
 * @example
 * app.use('/webhooks', tmailrWebhook());
 * app.post('/webhooks', (req, res) => { record(req.webhook); res.sendStatus(200); });
 */
export function tmailrWebhook<Events extends EventMap = AnyEvents>(
  options?: ExpressOptions<Events>,
): ExpressWebhook<Events> {
  const { path, ...rest } = optionsOf(options, ['path']);
  const match = path === undefined ? undefined : pathMatcher(path);
  const receiver = receiverOf<Events>(rest);

  function guard(
    req: Request,
    res: ServerResponse,
    next: (error?: unknown) => void,
    params: Request['params'],
    { broad, route }: Pick<Delivery, 'broad' | 'route'>,
  ): void {
    const { method = '', headers } = req;
    const url = req.originalUrl ?? req.url ?? '';
    receiver
      .receive({
        method,
        url,
        headers,
        params: params ?? {},
        raw: req,
        stream: req,
        kept: keptOn(req),
        rawBodyFix: RAW_BODY_FIX,
        broad,
        route,
      })
      .then(({ answer, admission }) => {
        if (answer) return writeAnswer(res, answer);
        if (admission) {
          const { event, settle } = admission;
          req.webhook = event;
          req.body = event.payload;
          req._body = true;
          // Something else, such as a timeout middleware, may have answered meanwhile.
          if (res.headersSent) return settle(500);
          onAnswer(res, admission);
        }
        next();
      })
      .catch(next);
  }

  const route: ExpressMiddleware = (req: Request, res, next) =>
    guard(req, res, next, req.params, {});
  const middleware: ExpressMiddleware = (req: Request, res, next) => {
    const behind = receiver.inBackground() && leadsTo(req, route) ? undefined : 'possible';
    if (!match) return guard(req, res, next, req.params, { broad: true, route: behind });
    // Under a prefix, `path` may be meant with that prefix or without it.
    const { baseUrl = '', path: pathname } = req;
    // Outside Express there is no pathname to go by, and nothing may pass unguarded.
    const params = pathname === undefined ? {} : (match(pathname) ?? match(baseUrl + pathname));
    if (params) guard(req, res, next, { ...req.params, ...params }, { route: behind });
    else next();
  };
  return mount(middleware, receiver, route);
}

/**
 * Makes a body parser that runs first keep the bytes.
 *
 * @example app.use(express.json({ verify: keepRawBody }));
 */
export function keepRawBody(req: IncomingMessage, _res: unknown, body: Buffer): void {
  (req as Request).rawBody = body;
}
