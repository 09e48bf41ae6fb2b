import type { EventLog } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import { Activity } from './activity.js';
import type { DashboardSource } from './options.js';
import { Problem } from './problem.js';

export const STORE_TIMEOUT_MS = 3000;

const INCOMING = {
  one: 'event',
  many: 'events',
  tenant: 'Tenant',
  arrived: 'Received',
  replay: 'Its handler runs again',
  empty: 'Send a signed request to your webhook route, and it will appear here.',
};

const OUTGOING: Words = {
  one: 'delivery',
  many: 'deliveries',
  tenant: 'Endpoint',
  arrived: 'Queued',
  replay: 'It is sent to its endpoint again',
  empty: 'Each webhook that is sent will appear here, with every attempt to deliver it.',
};

/** What the pages call things, which differs between receiving and sending. */
export type Words = Record<'one' | 'many' | 'tenant' | 'arrived' | 'replay' | 'empty', string>;

export interface Source {
  name: string;
  sends: boolean;
  words: Words;
  activity: Activity;
  /** Every call but `replayDead` answers, or throws a 503, within `STORE_TIMEOUT_MS`. */
  log: EventLog;
}

export function openSource(name: string, source: DashboardSource): Source {
  const { log } = source;
  const sends = 'send' in source;
  return {
    name,
    sends,
    words: sends ? OUTGOING : INCOMING,
    activity: new Activity(source),
    log: {
      list: (options) => promptly(log.list(options)),
      counts: (options) => promptly(log.counts(options)),
      get: (id, options) => promptly(log.get(id, options)),
      replay: (id, options) => promptly(log.replay(id, options)),
      discard: (id, options) => promptly(log.discard(id, options)),
      replayDead: (options) => log.replayDead(options).catch(unavailable),
    },
  };
}

function promptly<T>(call: Promise<T>): Promise<T> {
  const late = () => new Error(`The store gave no answer in ${STORE_TIMEOUT_MS} ms.`);
  return within(STORE_TIMEOUT_MS, call, late).catch(unavailable);
}

function unavailable(cause: unknown): never {
  const advice =
    'Try again in a moment. If you were replaying or discarding, check first whether it went through.';
  throw new Problem(503, 'The store is unavailable', advice, { cause });
}
