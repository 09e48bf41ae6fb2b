import { WebhookError } from '../errors.js';
import type { Tag, Taken } from '../store/backend.js';
import { decodeEvent } from '../store/codec.js';
import { newToken } from '../store/token.js';
import { Job, type Workplace } from './job.js';
import { isSuspect } from './retry.js';

/** Events that may have killed their process wait here, and run one at a time. Stored format. */
export const SUSPECTS: Tag = '#suspects';
const RECLAIM_STEP = 32;

/** A record that cannot be read goes dead, and holds up no other. */
function jobsOf(place: Workplace, records: Taken[], token: string, lane: Tag): Job[] {
  const { settings, store, reporter } = place;
  return records.flatMap(({ key, summary, content, attempts: attempt, history }) => {
    try {
      const { event, ordered } = decodeEvent(summary, content);
      return new Job(place, { key, token, lane, event, attempt, history, ordered });
    } catch (error) {
      reporter.storeError(error);
      store.settle(settings.scope, { key, token, to: 'dead' }).catch(reporter.storeError);
      return [];
    }
  });
}

/** Leases due events. A store that fails gives none, and the next poll tries again. */
export async function takeJobs(place: Workplace, lane: Tag, limit: number): Promise<Job[]> {
  const { scope, leaseMs } = place.settings;
  const token = newToken();
  try {
    return jobsOf(
      place,
      await place.store.take(scope, lane, { token, leaseMs, limit }),
      token,
      lane,
    );
  } catch (error) {
    place.reporter.storeError(error);
    return [];
  }
}

/** Fails the attempts whose lease has lapsed, so that each is rerun or dead. Gives their number. */
export async function recoverLapsed(place: Workplace, isolateSuspects: boolean): Promise<number> {
  const { scope, leaseMs, retry } = place.settings;
  await place.leases.catchUp();
  let recovered = 0;
  for (let more = true; more && !place.leases.closed;) {
    const token = newToken();
    const lapsed = await place.store.reclaim(scope, { token, leaseMs, limit: RECLAIM_STEP });
    for (const job of jobsOf(place, lapsed, token, '')) {
      const error = new WebhookError(
        'lease_lost',
        'The process died or stalled during the attempt.',
      );
      job.fail(
        error,
        isolateSuspects && isSuspect(retry, job.attempt) ? SUSPECTS : place.laneOf(job.event),
      );
    }
    recovered += lapsed.length;
    more = lapsed.length === RECLAIM_STEP;
  }
  return recovered;
}
