// A request does not always carry the id that the store knows its event by. A captured request can
// be sent again with another value in an unsigned id header, and a retry can arrive after an upgrade
// that changed how its scheme makes ids. Either gets its first id back here, and so is a duplicate.
import type { WebhookEvent } from '../base/event.js';
import { readableSummary, sumOf } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { keyOf } from '../store/keys.js';
import { timedWrite } from '../store/timed-write.js';
import { readValue } from '../store/values.js';
import { usableId } from '../verify/schemes/shared/fields.js';
import type { Identified } from '../verify/verify-request.js';
import { signatureWindowMs } from '../verify/window.js';
import type { ReceiverContext, ReceiverSettings } from './settings.js';

/** The set of shared values that gives each nonce's first id. Part of the stored format. */
const NONCES = 'nonces';

/** The id with which this nonce first came. If it is new, that is recorded to be the event's own. */
async function firstIdOf(
  settings: ReceiverSettings,
  store: Store,
  event: WebhookEvent,
  nonce: string,
): Promise<string> {
  const { name, scope, retentionMs } = settings;
  const key = keyOf(name, event.tenant, nonce);
  // A signed time passes only within its window, which whole seconds can stretch by one more.
  const ttlMs = event.signedAt ? signatureWindowMs(settings) + 1000 : retentionMs;
  const [isNew] = await store.values.swap(scope, NONCES, [
    { key, to: JSON.stringify(event.id), ttlMs, isForRequest: true },
  ]);
  return isNew
    ? event.id
    : ((await readValue<string>(store.values, [scope, NONCES], key)) ?? event.id);
}

/**
 * Whether an earlier release stored this event under `formerId`. Two events could share such an id, which
 * is why it was changed, so the bytes must agree as well.
 */
async function isStoredAs(
  { name, scope }: ReceiverSettings,
  store: Store,
  { tenant, rawBody }: WebhookEvent,
  formerId: string,
): Promise<boolean> {
  const [row] = await store.records.find(scope, [keyOf(name, tenant, formerId)], false);
  if (!row) return false;
  const { sum, retentionMs } = readableSummary(row);
  // Only records of formats 1 and 2 lack a retention. A later one with this id is another event.
  return retentionMs === undefined && (sum === undefined || sum === sumOf(rawBody));
}

/** The id to deduplicate on. A user's own store has no way to look one up, and gets the scheme's. */
export function deliveredId(
  { settings, reporter, engine }: ReceiverContext,
  { event, identity }: Identified,
): string | Promise<string> {
  const occurrence = usableId(identity.occurrence);
  if (occurrence !== undefined) event.id += `:${occurrence}`;
  const nonce = usableId(identity.nonce);
  const formerId = usableId(identity.formerId) ?? event.id;
  if (!engine || (nonce === undefined && formerId === event.id)) return event.id;

  const deadline = performance.now() + settings.storeWaitMs;
  return timedWrite(reporter.storeError, deadline, async () => {
    const { store } = engine;
    if (formerId !== event.id && (await isStoredAs(settings, store, event, formerId))) {
      return formerId;
    }
    return nonce === undefined ? event.id : firstIdOf(settings, store, event, nonce);
  });
}
