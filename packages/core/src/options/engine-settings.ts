import type { RateLimitOptions, RetryOptions } from '../handlers.js';
import { type Log, resolveLogger } from '../observe/logger.js';
import type { Store } from '../store/contract.js';
import { labelOf } from '../store/keys.js';
import {
  demand,
  hasMethods,
  demandObject,
  isText,
  MAX_SPAN_MS,
  refuseUnknown,
  wholeNumber,
} from './checks.js';
import type { AlertOptions, EngineOptions } from './types.js';

/** @internal */
export interface EngineSettings extends Readonly<
  Required<Omit<EngineOptions, 'retry' | 'alert' | 'logger' | 'waitUntil'>>
> {
  readonly name: string;
  /** The name, as stores know it. */
  readonly scope: string;
  readonly retry: Required<RetryOptions>;
  readonly alert: Required<AlertOptions> | false;
  readonly log: Log;
  readonly waitUntil?: EngineOptions['waitUntil'];
}

const DEFAULT_RETRY = { delaysMs: [30e3, 120e3, 600e3, 3600e3], jitter: 0.2 };

export function resolveRetry(
  name: string,
  defaults: Required<RetryOptions>,
  retry: RetryOptions = {},
): Required<RetryOptions> {
  demandObject(name, retry, '{ delaysMs: [30000], jitter: 0.2 }');
  const { delaysMs = defaults.delaysMs, jitter = defaults.jitter } = retry;
  demand(Array.isArray(delaysMs), `${name}.delaysMs`, 'a list of waits, one for each retry');
  demand(typeof jitter === 'number' && jitter >= 0 && jitter <= 1, `${name}.jitter`, 'from 0 to 1');
  return {
    delaysMs: Array.from(delaysMs, (ms, i) =>
      wholeNumber(`${name}.delaysMs[${i}]`, ms, 0, MAX_SPAN_MS),
    ),
    jitter,
  };
}

/** @internal */
export function resolveRateLimit(
  name: string,
  rateLimit: RateLimitOptions | undefined,
): RateLimitOptions | undefined {
  if (rateLimit === undefined) return undefined;
  demandObject(name, rateLimit, '{ limit: 5, windowMs: 1000 }');
  refuseUnknown(rateLimit, ['limit', 'windowMs', 'per'], `\`${name}\``);
  const { limit, windowMs, per } = rateLimit;
  demand(per === undefined || per === 'tenant', `${name}.per`, "'tenant', or left out");
  return {
    limit: wholeNumber(`${name}.limit`, limit, 1),
    windowMs: wholeNumber(`${name}.windowMs`, windowMs, 1, MAX_SPAN_MS),
    per,
  };
}

function resolveHosting(
  options: EngineOptions,
): Pick<EngineSettings, 'resident' | 'waitUntil' | 'drainMs'> {
  const { waitUntil, resident = waitUntil === undefined, drainMs } = options;
  demand(waitUntil === undefined || typeof waitUntil === 'function', 'waitUntil', 'a function');
  demand(typeof resident === 'boolean', 'resident', 'true or false');
  demand(!(resident && waitUntil), 'resident', 'false, or left out, beside `waitUntil`');
  demand(
    !resident || drainMs === undefined,
    'drainMs',
    'given with `waitUntil` or `resident: false`',
  );
  return { resident, waitUntil, drainMs: wholeNumber('drainMs', drainMs ?? 25_000, 1) };
}

function resolveAlert(alert: AlertOptions | false = {}): EngineSettings['alert'] {
  if (alert === false) return false;
  demandObject('alert', alert, '{ failures: 10, windowMs: 60000 }, or false');
  return {
    failures: wholeNumber('alert.failures', alert.failures ?? 10, 1),
    windowMs: wholeNumber('alert.windowMs', alert.windowMs ?? 60_000, 1),
  };
}

/** @internal */
export function resolveEngineSettings(name: unknown, options: EngineOptions): EngineSettings {
  const { keepPayloads = false, retentionMs = 7 * 86_400_000 } = options;
  demand(isText(name), 'name', 'a string that is not blank');
  demand(typeof keepPayloads === 'boolean', 'keepPayloads', 'true or false');
  return Object.freeze({
    name,
    scope: labelOf(name),
    concurrency: wholeNumber('concurrency', options.concurrency ?? 32, 0),
    retry: resolveRetry('retry', DEFAULT_RETRY, options.retry),
    leaseMs: wholeNumber('leaseMs', options.leaseMs ?? 30_000, 1),
    pollMs: wholeNumber('pollMs', options.pollMs ?? 1_000, 1),
    handlerTimeoutMs: wholeNumber('handlerTimeoutMs', options.handlerTimeoutMs ?? 300_000, 1),
    storeTimeoutMs: wholeNumber('storeTimeoutMs', options.storeTimeoutMs ?? 2_000, 1),
    retentionMs: wholeNumber('retentionMs', retentionMs, 1, MAX_SPAN_MS),
    keepPayloads,
    ...resolveHosting(options),
    alert: resolveAlert(options.alert),
    log: resolveLogger(options.logger),
  });
}

export function isBuiltIn(store: unknown): store is Store {
  return hasMethods((store as Partial<Store> | undefined)?.queue, 'insert', 'take', 'settle');
}

/** @internal */
export function builtInStore(store: unknown, purpose: string): Store {
  demand(
    isBuiltIn(store),
    'store',
    `a built-in store (memoryStore, sqliteStore, redisStore, postgresStore or mysqlStore) for ${purpose}`,
  );
  return store;
}
