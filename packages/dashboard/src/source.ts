import { type EventLog, type Receiver, WebhookError } from '@tmailr-webhook/core';
import { isText, within } from '@tmailr-webhook/core/internal';
import type { DashboardOptions, DashboardSource } from './options.js';
import { Problem } from './reply.js';

export const STORE_TIMEOUT_MS = 3000;
const UNTIMED: (keyof EventLog)[] = ['replayAll', 'discardAll', 'runNow', 'redact'];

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
type Words = Record<'one' | 'many' | 'tenant' | 'arrived' | 'replay' | 'empty', string>;

/** Logs a failure. */
export type Report = (error: unknown) => void;

/** One tab of the dashboard: a receiver, a worker or a sender. */
export interface Source {
  name: string;
  sends: boolean;
  /** Whether events go to the app's own route, which cannot be replayed or paused. */
  routes: () => boolean;
  words: Words;
  /** Every call but a bulk change answers, or throws a 503, within `STORE_TIMEOUT_MS`. */
  log: EventLog;
  /** Absent unless this process has somewhere to fetch missed events from. */
  catchUp?: () => Promise<{ found: number; missed: number }>;
  /** The names that the app has for any of these tenants. It never rejects. */
  namesOf(tenants: string[]): Promise<Map<string, string>>;
}

export function openSource(
  name: string,
  source: DashboardSource,
  tenantNames: DashboardOptions['tenantNames'],
  report: Report,
): Source {
  const { log, inBackground, canCatchUp, catchUp } = source as DashboardSource & Partial<Receiver>;
  const sends = 'send' in source;

  async function namesOf(tenants: string[]): Promise<Map<string, string>> {
    if (!tenantNames || tenants.length === 0) return new Map();
    try {
      const names = await promptly('`tenantNames`', tenantNames(tenants, name));
      return new Map(tenants.flatMap((id) => (isText(names[id]) ? [[id, names[id]]] : [])));
    } catch (error) {
      report(error);
      return new Map();
    }
  }

  return {
    name,
    sends,
    routes: () => inBackground?.() === false,
    words: sends ? OUTGOING : INCOMING,
    namesOf,
    catchUp: canCatchUp && catchUp ? () => catchUp().catch(sweepFailed) : undefined,
    log: guarded(log),
  };
}

/** The same log, with a time limit on its calls, and with their failures turned into error pages. */
function guarded(log: EventLog): EventLog {
  return new Proxy({} as EventLog, {
    get:
      (_, method: keyof EventLog) =>
      (...given: unknown[]) => {
        const call = (log[method] as (...given: unknown[]) => Promise<unknown>)(...given);
        return (UNTIMED.includes(method) ? call : promptly('The store', call)).catch(unavailable);
      },
  });
}

function promptly<T>(who: string, call: T | PromiseLike<T>): Promise<T> {
  const late = () => new Error(`${who} gave no answer in ${STORE_TIMEOUT_MS} ms.`);
  return within(STORE_TIMEOUT_MS, call, late);
}

function sweepFailed(cause: unknown): never {
  const advice = 'What it had fetched is stored, and the next sweep goes on from there.';
  throw new Problem(502, 'The sweep failed', advice, { cause });
}

function unavailable(cause: unknown): never {
  // The log refused the request, and its message says why.
  if (cause instanceof WebhookError && cause.code === 'invalid_options') {
    throw new Problem(400, 'That cannot be done', cause.message);
  }
  const advice =
    'Try again in a moment. If you were changing something, check first whether it went through.';
  throw new Problem(503, 'The store is unavailable', advice, { cause });
}
