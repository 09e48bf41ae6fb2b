import { type Log, resolveLogger } from '../observe/logger.js';
import type { Store } from '../store/contract.js';
import { tagOf } from '../store/keys.js';
import { demand, hasMethods, demandObject, isText, MAX_SPAN_MS, wholeNumber } from './checks.js';
import type { AlertOptions, EngineOptions, RetryOptions } from './types.js';

/** @internal */
export interface EngineSettings extends Readonly<
  Required<Omit<EngineOptions, 'retry' | 'alert' | 'logger'>>
> {
  readonly name: string;
  /** The name, as stores know it. */
  readonly scope: string;
  readonly retry: Required<RetryOptions>;
  readonly alert: Required<AlertOptions> | false;
  readonly log: Log;
}

function resolveRetry(retry: RetryOptions = {}): Required<RetryOptions> {
  demandObject('retry', retry, '{ delaysMs: [30000], jitter: 0.2 }');
  const { delaysMs = [30e3, 120e3, 600e3, 3600e3], jitter = 0.2 } = retry;
  demand(Array.isArray(delaysMs), 'retry.delaysMs', 'a list of waits, one for each retry');
  demand(typeof jitter === 'number' && jitter >= 0 && jitter <= 1, 'retry.jitter', 'from 0 to 1');
  return {
    delaysMs: Array.from(delaysMs, (ms, i) =>
      wholeNumber(`retry.delaysMs[${i}]`, ms, 0, MAX_SPAN_MS),
    ),
    jitter,
  };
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
    scope: tagOf(name),
    concurrency: wholeNumber('concurrency', options.concurrency ?? 32, 0),
    retry: resolveRetry(options.retry),
    leaseMs: wholeNumber('leaseMs', options.leaseMs ?? 30_000, 1),
    pollMs: wholeNumber('pollMs', options.pollMs ?? 1_000, 1),
    handlerTimeoutMs: wholeNumber('handlerTimeoutMs', options.handlerTimeoutMs ?? 300_000, 1),
    storeTimeoutMs: wholeNumber('storeTimeoutMs', options.storeTimeoutMs ?? 2_000, 1),
    retentionMs: wholeNumber('retentionMs', retentionMs, 1, MAX_SPAN_MS),
    keepPayloads,
    alert: resolveAlert(options.alert),
    log: resolveLogger(options.logger),
  });
}

export function isBuiltIn(store: unknown): store is Store {
  return hasMethods(store, 'enqueue', 'take', 'settle');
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
