import { WebhookError } from '@tmailr-webhook/core';
import { PATIENCE_MS } from './retry.js';

/** How long a silent client may hold the store's own locks before the server ends its session. */
export const FROZEN_MS = 5000;

/** Connections that transactions leave for inserts and lease renewals. */
const RESERVED = 2;

/** Settles as `promise` does, or after `ms` calls `giveUp` and rejects. */
export function within<Result>(
  ms: number,
  promise: Promise<Result>,
  what: string,
  giveUp: () => void,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new WebhookError('store_unavailable', `Gave up on ${what} after ${ms} ms.`));
      giveUp();
    }, ms).unref();
    promise.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

/** A connection from a pool. One that arrives too late goes straight back. */
export function checkOut<Connection extends { release(): void }>(
  arriving: Promise<Connection>,
): Promise<Connection> {
  return within(PATIENCE_MS, arriving, 'a connection from the pool', () => {
    arriving.then((connection) => connection.release()).catch(() => {});
  });
}

/** Listens for `error` events, which would end the process. Queries report the same errors. */
export function ignoreError(): void {}

interface Turns {
  running: number;
  waiting: (() => void)[];
}

const turnsByPool = new WeakMap<object, Turns>();

/** Runs `work` once it can leave the pool its reserve, counting every store on that pool. */
export async function inTurn<Result>(
  pool: object,
  size: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const turns = turnsByPool.get(pool) ?? { running: 0, waiting: [] };
  turnsByPool.set(pool, turns);
  if (turns.running < Math.max(size - RESERVED, 1)) turns.running++;
  else await new Promise<void>((start) => turns.waiting.push(start));
  try {
    return await work();
  } finally {
    const next = turns.waiting.shift();
    if (next) next();
    else turns.running--;
  }
}

export function poolWarnings(size: number): string[] {
  return size > 1
    ? []
    : ['The pool has one connection: no lease can be renewed during a transaction. Allow three.'];
}
