import type { IncomingHttpHeaders } from 'node:http';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { AnyEvents, EventMap, EventOf, WebhookEvent } from '../base/event.js';
import type { Handlers } from '../base/handlers.js';
import type { EngineOptions } from '../engine/settings.js';
import type { SchemeName } from '../verify/schemes/registry.js';
import type { Scheme } from '../verify/schemes/scheme.js';
import type { Secret } from '../verify/secrets.js';
import type { IdempotencyStore, Store } from '../store/contract.js';
import type { CatchUpSource } from './catch-up/source.js';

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

/**
 * An event map whose entries are all schemas. It has a name so that TypeScript can read `Events` back out
 * of options that were spread. From a bare intersection, it would take the whole for `Events`.
 */
type Schemas<Events> = Events & Record<keyof Events, StandardSchemaV1>;

export interface HandlingOptions<Events extends EventMap> {
  /** The types to take, each with a Standard Schema (zod, valibot, arktype). Default: all. */
  events?: Schemas<Events>;
  /** Background handlers by type, `type.action` or `prefix.*`. `'*'` takes every other type. */
  handlers?: NoInfer<Handlers<Events>>;
}

/** A worker takes a receiver's options too, so that one object can serve both. */
export interface WorkerOptions<
  Events extends EventMap = AnyEvents,
> extends ReceiverOptions<Events> {
  /** The store that the receiver writes to. */
  store: Store;
  /** The receiver's `name`. Default: the name of `scheme`, as on a receiver. */
  name?: string;
  handlers: NoInfer<Handlers<Events>>;
}

export interface ReceiverOptions<Events extends EventMap = AnyEvents>
  extends EngineOptions, HandlingOptions<Events> {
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
  /** Background mode needs a built-in one. Route mode defaults to `memoryStore()`. */
  store?: Store | IdempotencyStore;
  /** Scopes ids and work in a shared store. Default: the scheme's name. */
  name?: string;
  /** What to deduplicate on. Default, and where this gives `undefined` or a blank: the scheme's id. */
  eventId?: (event: Pick<WebhookEvent, 'payload' | 'headers' | 'rawBody'>) => string | undefined;
  /** Background mode: events with equal keys run one at a time, in the order they were stored. */
  orderBy?: (event: NoInfer<EventOf<Events>>) => string | undefined;
  /** Background mode: an event is skipped once a newer one with its key is stored. Replaces `orderBy`'s key. */
  latestBy?: (event: NoInfer<EventOf<Events>>) => Latest | undefined;
  /** What an event is about, to find it by in the log. Up to 20. Blank ones are dropped. */
  tags?: (
    event: NoInfer<EventOf<Events>>,
  ) => readonly (string | number | null | undefined)[] | undefined;
  /** Types to answer and not store, such as `['email.opened', 'ping.*']`. */
  drop?: readonly string[];
  /** Background mode: asks the provider what it sent, and stores what never arrived. */
  catchUp?: CatchUpSource;
  /** The time between those sweeps. Default 15 minutes. */
  catchUpMs?: number;
  /** After decompression. Default 5 MiB, or more where the provider sends more. */
  maxBodyBytes?: number;
  /** Default 30 000. */
  bodyTimeoutMs?: number;
  /** Bodies held for all unanswered requests. Past it, large ones get 503. Default 128 MiB. */
  maxBufferedBytes?: number;
  /** The clock for signature freshness, in Unix milliseconds. Default `Date.now`. */
  now?: number | (() => number);
}
