import { constants } from 'node:buffer';
import { invalidOptions } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import type { BodyLimits } from './http/body.js';
import { providerOf, resolveScheme } from '../verify/schemes/registry.js';
import type { Scheme } from '../verify/schemes/scheme.js';
import type { Verifier } from '../verify/verify-request.js';
import { resolveClock, resolveTolerance, signatureWindowMs } from '../verify/window.js';
import type { IdempotencyStore } from '../store/contract.js';
import { memoryStore } from '../store/memory/index.js';
import { demand, hasMethods, isText, refuseUnknown, wholeNumber } from '../base/checks.js';
import { builtInStore, type EngineSettings, resolveEngineSettings } from '../engine/settings.js';
import type { Engine } from '../engine/engine.js';
import type { HandlerTable } from '../engine/handler-table.js';
import type { Reporter } from '../observe/reporter.js';
import type { CatchUpSource } from './catch-up/source.js';
import type { ReceiverOptions } from './options.js';

const MIB = 1024 * 1024;

export interface ReceiverSettings
  extends EngineSettings, Verifier, BodyLimits, Pick<ReceiverOptions, 'url' | 'verifyToken'> {
  readonly store: IdempotencyStore;
  readonly storeIsDefault: boolean;
  /** How long a request waits for the store: `storeTimeoutMs`, or as long as its provider allows. */
  readonly storeWaitMs: number;
  /** Whether `secret` is a function, so that ids may be scoped by a tenant. */
  readonly hasResolver: boolean;
  readonly catchUp?: CatchUpSource;
  readonly catchUpMs: number;
  readonly eventId?: (event: WebhookEvent) => unknown;
  readonly orderBy?: (event: WebhookEvent) => unknown;
  readonly latestBy?: (event: WebhookEvent) => unknown;
  readonly tags?: (event: WebhookEvent) => unknown;
  /** Whether a type, with its action, is one that `drop` names. */
  readonly drops: (type: string, action?: string) => boolean;
  /** The options that were given, and that route mode cannot honour. */
  readonly backgroundOptions: readonly string[];
}

/** What the parts of a receiver share. */
export interface ReceiverContext {
  settings: ReceiverSettings;
  reporter: Reporter;
  table: HandlerTable;
  /** Absent on a store of the user's own. */
  engine?: Engine;
}

const BACKGROUND_ONLY = ['orderBy', 'latestBy', 'catchUp', 'retry', 'concurrency'] as const;

const REQUIRED = {
  url: 'the public address that the provider calls, such as https://example.com/webhooks',
  verifyToken: 'the token that you entered when you subscribed',
};

function checkCallbacks(options: ReceiverOptions): void {
  const { url, verifyToken } = options;
  for (const name of ['eventId', 'orderBy', 'latestBy', 'tags', 'catchUp'] as const) {
    demand(options[name] === undefined || typeof options[name] === 'function', name, 'a function');
  }
  demand(
    verifyToken === undefined || isText(verifyToken),
    'verifyToken',
    'a string that is not blank',
  );
  demand(
    url === undefined ||
      typeof url === 'function' ||
      (/^https?:\/\/[^?#\s]+$/i.test(url) && URL.canParse(url)),
    'url',
    'a function, or a whole http(s) address without its query',
  );
}

/** Another provider's events would be stored under this receiver's name, and given to its handlers. */
function checkSource(source: CatchUpSource | undefined, scheme: Scheme): void {
  const provider = providerOf(scheme);
  if (!source?.scheme || !provider || source.scheme === provider) return;
  throw invalidOptions(
    `\`catchUp\` fetches ${source.scheme} events, and this receiver's scheme is ${provider}. ` +
      `Set \`scheme: '${source.scheme}'\`, or give the source to the receiver that has it.`,
  );
}

export function resolveCatchUpMs(catchUpMs: number | undefined): number {
  return wholeNumber('catchUpMs', catchUpMs ?? 15 * 60_000, 1);
}

/** Entries are written like handler keys: a type, `type.action` or `prefix.*`. */
function resolveDrop(drop: readonly string[] = []): ReceiverSettings['drops'] {
  const isEntry = (entry: unknown) => typeof entry === 'string' && /^[^*]+(\.\*)?$/.test(entry);
  const expected = "a list of types and prefixes, such as ['email.opened', 'ping.*']";
  demand(Array.isArray(drop) && drop.every(isEntry), 'drop', expected);
  const entries: readonly string[] = drop;
  const names = new Set(entries);
  const prefixes = entries.filter((entry) => entry.endsWith('.*')).map((it) => it.slice(0, -1));
  return (type, action) => {
    const name = action === undefined ? type : `${type}.${action}`;
    return names.has(type) || names.has(name) || prefixes.some((it) => name.startsWith(it));
  };
}

/** An id that is forgotten while its signature still passes could be replayed. */
function checkRetention(settings: ReceiverSettings): void {
  const { retentionMs } = settings;
  const windowMs = signatureWindowMs(settings);
  if (retentionMs >= windowMs) return;
  throw invalidOptions(
    `\`retentionMs\` (${retentionMs}) must outlast the signature window of ${windowMs} ms. ` +
      'Raise it, or lower `toleranceSeconds`.',
  );
}

export function resolveReceiverSettings(options: ReceiverOptions): ReceiverSettings {
  refuseUnknown(options, RECEIVER_OPTIONS, 'A receiver');
  const scheme = resolveScheme(options.scheme);
  for (const name of scheme.requires ?? []) {
    demand(
      options[name] !== undefined,
      name,
      `set for the ${scheme.name} scheme: ${REQUIRED[name]}`,
    );
  }
  checkCallbacks(options);
  checkSource(options.catchUp, scheme);
  const { store = memoryStore(), maxBodyBytes = scheme.maxBodyBytes ?? 5 * MIB } = options;
  demand(
    hasMethods(store, 'claim', 'renew', 'complete', 'release'),
    'store',
    'a store such as redisStore(client), or an object with claim, renew, complete and release',
  );
  demand(
    options.catchUpMs === undefined || Boolean(options.catchUp),
    'catchUpMs',
    'given beside `catchUp`',
  );
  if (options.tags) builtInStore(store, '`tags`');
  if (options.waitUntil) builtInStore(store, '`waitUntil`');
  wholeNumber('maxBodyBytes', maxBodyBytes, 1, constants.MAX_STRING_LENGTH);
  const { maxBufferedBytes = Math.max(128 * MIB, 2 * maxBodyBytes) } = options;

  const engine = resolveEngineSettings(options.name ?? scheme.name, options, scheme.retentionMs);
  const settings = Object.freeze({
    ...engine,
    storeWaitMs: options.storeTimeoutMs ?? scheme.storeTimeoutMs ?? engine.storeTimeoutMs,
    hasResolver: typeof options.secret === 'function',
    catchUp: options.catchUp,
    catchUpMs: resolveCatchUpMs(options.catchUpMs),
    scheme,
    toleranceSeconds: resolveTolerance(options.toleranceSeconds),
    now: resolveClock(options.now),
    url: options.url,
    verifyToken: options.verifyToken?.trim(),
    store,
    storeIsDefault: options.store === undefined,
    eventId: options.eventId,
    orderBy: options.orderBy,
    latestBy: options.latestBy,
    tags: options.tags,
    drops: resolveDrop(options.drop),
    backgroundOptions: BACKGROUND_ONLY.filter((name) => options[name] !== undefined),
    maxBodyBytes,
    bodyTimeoutMs: wholeNumber('bodyTimeoutMs', options.bodyTimeoutMs ?? 30_000, 1),
    maxBufferedBytes: wholeNumber(
      'maxBufferedBytes',
      maxBufferedBytes,
      maxBodyBytes,
      Number.MAX_SAFE_INTEGER,
    ),
  });
  checkRetention(settings);
  return settings;
}

/** A worker takes them all too, so that it can share one object with its receiver. */
export const RECEIVER_OPTIONS: readonly string[] = Object.keys({
  alert: true,
  bodyTimeoutMs: true,
  catchUp: true,
  catchUpMs: true,
  concurrency: true,
  drainMs: true,
  drop: true,
  eventId: true,
  events: true,
  handlers: true,
  handlerTimeoutMs: true,
  keepPayloads: true,
  latestBy: true,
  leaseMs: true,
  logger: true,
  maxBodyBytes: true,
  maxBufferedBytes: true,
  name: true,
  now: true,
  orderBy: true,
  pollMs: true,
  resident: true,
  retentionMs: true,
  retry: true,
  scheme: true,
  secret: true,
  store: true,
  storeTimeoutMs: true,
  tags: true,
  toleranceSeconds: true,
  url: true,
  verifyToken: true,
  waitUntil: true,
} satisfies Record<keyof ReceiverOptions, true>);
