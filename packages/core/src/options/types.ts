import type { IncomingHttpHeaders } from 'node:http';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { AnyEvents, EventMap, EventOf, WebhookEvent } from '../event.js';
import type { Handlers, RetryOptions } from '../handlers.js';
import type { Logger } from '../observe/logger.js';
import type { SchemeName } from '../schemes/registry.js';
import type { Scheme } from '../schemes/scheme.js';
import type { Secret } from '../signature/secrets.js';
import type { IdempotencyStore, Store } from '../store/contract.js';

/** A request that has not been verified yet. Trust none of it. */
export interface RequestInfo {
  headers: IncomingHttpHeaders;
  /** The path and query as received. */
  url: string;
  /** The route's parameters, and those of the `path` option. */
  params: Record<string, string | undefined>;
  /** The framework's own `req`, `request`, `ctx` or `Request`. */
  raw: unknown;
}

/** `undefined` refuses the request. With a `tenant`, ids are scoped by it. */
export type ResolvedSecret = Secret | { tenant: string; secret: Secret | undefined } | undefined;

/**
 * Finds the secret for one request.
 *
 * @example ({ params }) => ({ tenant: params.account, secret: secrets.get(params.account) })
 */
export type SecretResolver = (request: RequestInfo) => ResolvedSecret | Promise<ResolvedSecret>;

/** A key, alone or with a version. With no version, the later arrival is the newer. */
export type Latest =
  string | number | { key: string | number | undefined; version?: number | Date };

export interface AlertOptions {
  /** Default 10. */
  failures?: number;
  /** Default 60 000. */
  windowMs?: number;
}

/** What receivers, workers and senders have in common. */
export interface EngineOptions {
  /** Handlers running at once in this process. Default 32. 0 stores events and runs nothing. */
  concurrency?: number;
  retry?: RetryOptions;
  /** How long a dead process keeps its events from the others. Default 30 000. */
  leaseMs?: number;
  /** How often to look for due retries and for other processes' events. Default 1 000. */
  pollMs?: number;
  /** Past this, `signal` aborts and the attempt has failed. Default 300 000. */
  handlerTimeoutMs?: number;
  /** All that a request waits on the store. Default 2 000. */
  storeTimeoutMs?: number;
  /** How long a done id is remembered. Default 7 days. */
  retentionMs?: number;
  /** Keep done events' payloads, for the log and replay. Default false. */
  keepPayloads?: boolean;
  /** When to emit `alert`. Default: 10 failures of one kind within a minute. */
  alert?: AlertOptions | false;
  /** pino's shape. Default: warnings and errors to the console, rate-limited. */
  logger?: Logger | false;
  /**
   * `false` is for a host that freezes between requests: no timer or loop is left behind, and handlers
   * run only inside `drain`. Default: true, unless there is a `waitUntil`.
   */
  resident?: boolean;
  /** The host's own, such as Next.js's `after`. After each stored event it is handed a drain. */
  waitUntil?: (promise: Promise<unknown>) => unknown;
  /** The longest of those drains, and the default of `drain`. Default 25 000. */
  drainMs?: number;
}

export interface HandlingOptions<Events extends EventMap, Given> {
  /** The types to take, each with a Standard Schema (zod, valibot, arktype). Default: all. */
  events?: Events & Record<keyof Events, StandardSchemaV1>;
  /** Background handlers by type, `type.action` or `prefix.*`. `'*'` takes every other type. */
  handlers?: NoInfer<Given>;
}

/** For handlers with a prefix, a policy or steps, `Given` is `HandlerMap<Events>`. */
export interface WorkerOptions<Events extends EventMap = AnyEvents, Given = Handlers<Events>>
  extends EngineOptions, HandlingOptions<Events, Given> {
  /** The store that the receiver writes to. */
  store: Store;
  /** The receiver's `name`. Default `'tmailr'`. */
  name?: string;
  handlers: NoInfer<Given>;
}

/** For handlers with a prefix, a policy or steps, `Given` is `HandlerMap<Events>`. */
export interface ReceiverOptions<Events extends EventMap = AnyEvents, Given = Handlers<Events>>
  extends EngineOptions, HandlingOptions<Events, Given> {
  /** Default: `TMAILR_WEBHOOK_SECRET` and `TMAILR_WEBHOOK_SECRET_PREVIOUS` in the environment. */
  secret?: Secret | SecretResolver;
  /** Default `'tmailr'`. */
  scheme?: SchemeName | Scheme;
  /** How far the signed time may be from now, either way. Default 300. */
  toleranceSeconds?: number;
  /** For a scheme that signs it: the public address up to the `?`, or a function that gives all of it. */
  url?: string | ((request: RequestInfo) => string);
  /** For `meta`: the token that you chose for its subscription handshake. */
  verifyToken?: string;
  /** Default `memoryStore()`, which is not durable. Background mode needs a built-in store. */
  store?: Store | IdempotencyStore;
  /** Scopes ids and work in a shared store. Default: the scheme's name. */
  name?: string;
  /** What to deduplicate on. Default, and where this gives nothing usable: the scheme's id. */
  eventId?: (event: Pick<WebhookEvent, 'payload' | 'headers' | 'rawBody'>) => string | undefined;
  /** Background mode: events with equal keys run one at a time, in the order they were stored. */
  orderBy?: (event: NoInfer<EventOf<Events>>) => string | undefined;
  /** Background mode: an event is skipped once a newer one with its key is stored. Replaces `orderBy`'s key. */
  latestBy?: (event: NoInfer<EventOf<Events>>) => Latest | undefined;
  /** What an event is about, to find it by in the log. Up to 20. Blank ones are dropped. */
  tags?: (
    event: NoInfer<EventOf<Events>>,
  ) => readonly (string | number | null | undefined)[] | undefined;
  /** After decompression. Default 5 MiB, or more where the provider sends more. */
  maxBodyBytes?: number;
  /** Default 30 000. */
  bodyTimeoutMs?: number;
  /** Bodies held for all unanswered requests. Past it, large ones get 503. Default 128 MiB. */
  maxBufferedBytes?: number;
  /** The clock for signature freshness, in Unix milliseconds. Default `Date.now`. */
  now?: number | (() => number);
}
