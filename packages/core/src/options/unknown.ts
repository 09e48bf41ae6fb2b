import type { Reporter } from '../observe/reporter.js';
import type { ReceiverOptions } from './types.js';

const KNOWN: Record<keyof ReceiverOptions, true> = {
  alert: true,
  bodyTimeoutMs: true,
  concurrency: true,
  eventId: true,
  events: true,
  handlers: true,
  handlerTimeoutMs: true,
  keepPayloads: true,
  leaseMs: true,
  logger: true,
  maxBodyBytes: true,
  maxBufferedBytes: true,
  name: true,
  now: true,
  orderBy: true,
  pollMs: true,
  retentionMs: true,
  retry: true,
  scheme: true,
  secret: true,
  store: true,
  storeTimeoutMs: true,
  toleranceSeconds: true,
  url: true,
  verifyToken: true,
};

/** Only a warning, so that a receiver, its adapter and a worker can share one object. */
export function warnOfUnknown(options: object, reporter: Reporter): void {
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(KNOWN, name))
      reporter.warnOnce(`There is no option \`${name}\` here, so it does nothing.`);
  }
}
