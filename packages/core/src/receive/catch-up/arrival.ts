// An event that comes with no request, from a sweep or through `ingest`, is given the identity and the
// form that its delivery would have. So if both come, only one runs.
import { demand, demandObject, isText } from '../../base/checks.js';
import { invalidOptions } from '../../base/errors.js';
import type { WebhookEvent } from '../../base/event.js';
import { safely } from '../../base/describe-error.js';
import { usableId } from '../../verify/schemes/shared/fields.js';
import { type Arrival, arrivalOf } from '../arrival.js';
import type { ReceiverSettings } from '../settings.js';
import type { FetchedEvent } from './source.js';

const NEEDS_TENANT =
  "`secret` is a function, so ids may be scoped by tenant. Have the source, or the call of `ingest`, give each event's " +
  '`tenant` as that function does, or `tenant: false` if it gives none.';
const NEEDS_NO_TENANT =
  'Deliveries have a tenant only where `secret` is a function. Have the source, or the call of `ingest`, leave `tenant` out.';

/** Throws `invalid_options` where the identity could differ from a delivery's. */
export function identityOf(
  { hasResolver }: ReceiverSettings,
  given: FetchedEvent,
): Pick<WebhookEvent, 'id' | 'type' | 'tenant'> {
  demandObject('event', given, '{ id, type, payload }');
  const { type } = given;
  const tenant = given.tenant === false ? undefined : given.tenant;
  const id = usableId(given.id);
  demand(id !== undefined, 'id', 'a string that is not blank, or a whole number');
  demand(typeof type === 'string', 'type', 'a string');
  demand(tenant === undefined || isText(tenant), 'tenant', 'a string that is not blank');
  if (hasResolver && given.tenant === undefined) throw invalidOptions(NEEDS_TENANT);
  if (!hasResolver && tenant) throw invalidOptions(NEEDS_NO_TENANT);
  return { id, type, ...(tenant !== undefined && { tenant }) };
}

/** Such an event has no headers, and its body is the JSON of its payload. */
export function undeliveredArrival(
  settings: ReceiverSettings,
  given: FetchedEvent,
  origin: 'fetched' | 'ingested',
): Arrival {
  const identity = identityOf(settings, given);
  const json = safely(() => JSON.stringify(given.payload));
  demand(json !== undefined, 'payload', 'a value that JSON can hold');
  const event: WebhookEvent = {
    ...identity,
    // Parsed again, so that its first attempt sees what a later one would.
    payload: JSON.parse(json),
    rawBody: Buffer.from(json),
    headers: {},
    receivedAt: new Date(settings.now()),
  };
  return arrivalOf(settings, event, true, origin);
}
