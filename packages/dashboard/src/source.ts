import type { EventLog } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import type { DashboardSource } from './options.js';
import { Problem } from './problem.js';

export const STORE_TIMEOUT_MS = 3000;
const BULK: (keyof EventLog)[] = ['replayDead', 'runNow', 'redact'];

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
  /** Whether events go to the app's own route, which cannot be replayed or paused. */
  routes: () => boolean;
  words: Words;
  /** Every call but a bulk change answers, or throws a 503, within `STORE_TIMEOUT_MS`. */
  log: EventLog;
}

export function openSource(name: string, source: DashboardSource): Source {
  const { log, inBackground } = source as DashboardSource & { inBackground?: () => boolean };
  const sends = 'send' in source;
  return {
    name,
    sends,
    routes: () => inBackground?.() === false,
    words: sends ? OUTGOING : INCOMING,
    log: new Proxy({} as EventLog, {
      get:
        (_, method: keyof EventLog) =>
        (...given: unknown[]) => {
          const call = (log[method] as (...given: unknown[]) => Promise<unknown>)(...given);
          return BULK.includes(method) ? call.catch(unavailable) : promptly(call);
        },
    }),
  };
}

function promptly<T>(call: Promise<T>): Promise<T> {
  const late = () => new Error(`The store gave no answer in ${STORE_TIMEOUT_MS} ms.`);
  return within(STORE_TIMEOUT_MS, call, late).catch(unavailable);
}

function unavailable(cause: unknown): never {
  const advice =
    'Try again in a moment. If you were changing something, check first whether it went through.';
  throw new Problem(503, 'The store is unavailable', advice, { cause });
}
