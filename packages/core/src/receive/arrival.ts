// What is to become of a verified event, decided before anything is written: whether it is to run, its
// id, and what the user's own functions say of it. Nothing that goes wrong here loses the event.
import { isDate } from 'node:util/types';
import { isRecord } from '../base/checks.js';
import { describeError } from '../base/describe-error.js';
import { invalidOptions } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import { stringifyJson } from '../base/json.js';
import type { HandlerTable } from '../engine/handler-table.js';
import { hashOf } from '../store/codec.js';
import type { Submission } from '../store/entry.js';
import { sha256Hex } from '../verify/schemes/shared/digest.js';
import { usableId } from '../verify/schemes/shared/fields.js';
import { actionOf } from '../verify/verify-request.js';
import type { ReceiverSettings } from './settings.js';

/** An event on its way in. */
export interface Arrival extends Submission {
  /** Nothing handles its type, so it is stored as ignored. */
  ignored?: boolean;
  /** Why it cannot run as it is, so that it is stored as dead. `option` is the function that failed. */
  failure?: { error: unknown; option?: string };
}

const READS_REQUEST =
  'An event that was not delivered has no headers and other bytes, so its id would differ from its ' +
  "delivery's, and both would run. Make `eventId` read only `payload`.";

const MAX_TAGS = 20;
const MAX_TAG_LENGTH = 200;

/** @internal Blank entries are dropped and numbers become text. `problem` says why any other was. */
export function cleanTags(given: unknown): { tags: string[]; problem?: string } {
  const tags = new Set<string>();
  let problem: string | undefined;
  for (const tag of (Array.isArray(given) ? given : [given]) as unknown[]) {
    if (tag === undefined || tag === null || tag === false) continue;
    const isNumber = typeof tag === 'bigint' || Number.isFinite(tag);
    const text = typeof tag === 'string' ? tag.trim() : isNumber ? `${tag as number}` : undefined;
    if (text === undefined) problem = 'A tag must be text or a number.';
    else if (text.length > MAX_TAG_LENGTH)
      problem = `A tag has ${MAX_TAG_LENGTH} characters at most.`;
    else if (text === '' || tags.has(text)) continue;
    else if (tags.size === MAX_TAGS) problem = `An event has ${MAX_TAGS} tags at most.`;
    else tags.add(text);
  }
  return { tags: [...tags], problem };
}

/** A blank one stands for none. */
function idOf(given: unknown, what: string): string | undefined {
  const id = usableId(typeof given === 'bigint' ? String(given) : given);
  const isBlank = typeof given === 'string' || (given ?? false) === false;
  if (id !== undefined || isBlank) return id;
  throw new TypeError(`${what} must be a string or a whole number.`);
}

function latestOf(given: unknown): Submission['latest'] {
  const { key: givenKey, version: givenVersion } =
    isRecord(given) && 'key' in given ? given : { key: given, version: undefined };
  const key = idOf(givenKey, 'A key');
  if (key === undefined) return undefined;
  if (givenVersion === undefined || givenVersion === null) return { key };
  const version = isDate(givenVersion) ? givenVersion.getTime() : givenVersion;
  if (typeof version === 'number' && Number.isFinite(version)) return { key, version };
  throw new TypeError('A version must be a finite number or a valid Date.');
}

/** Stands for all that makes this event differ from another with its id. */
function contentHash({ scheme }: ReceiverSettings, event: WebhookEvent): string {
  const { id, payload, rawBody, headers } = event;
  const content = scheme.content?.(payload);
  const hash = hashOf(content === undefined ? rawBody : stringifyJson(content));
  // With no id in the body, only a header can say that two equal bodies are two events.
  const sentId = headers['webhook-id'] ?? headers['idempotency-key'];
  return sentId && id === sha256Hex(rawBody) ? hashOf(hash + sentId) : hash;
}

/**
 * If the scheme's ids can repeat, a hash of the content tells a duplicate from another event. One with an
 * `origin` was not delivered, and has other bytes than its delivered copy, so it is never compared.
 */
export function arrivalOf(
  settings: ReceiverSettings,
  event: WebhookEvent,
  bodyIsPayload: boolean,
  origin?: Arrival['origin'],
): Arrival {
  const { scheme, eventId, retentionMs, keepPayloads: keep } = settings;
  const hash =
    scheme.idsMayRepeat && !eventId && !origin ? contentHash(settings, event) : undefined;
  const action = actionOf(scheme, event);
  return { event, bodyIsPayload, action, retentionMs, keep, hash, origin };
}

/** Gives the event the id that `eventId` chooses. If that fails, the scheme's id and a hash must do. */
export async function identify(settings: ReceiverSettings, arrival: Arrival): Promise<void> {
  const { eventId } = settings;
  const { event, origin } = arrival;
  let readsRequest = false;
  const watching: ProxyHandler<WebhookEvent> = {
    get(_, name: keyof WebhookEvent) {
      readsRequest ||= name === 'headers' || name === 'rawBody';
      return event[name];
    },
  };
  try {
    const chosen = eventId && (await eventId(origin ? new Proxy(event, watching) : event));
    event.id = idOf(chosen, 'An id') ?? event.id;
  } catch (error) {
    arrival.failure = { error, option: 'eventId' };
    if (!origin) arrival.hash = contentHash(settings, event);
  }
  if (readsRequest) throw invalidOptions(READS_REQUEST);
}

/** Tags only help to find an event, so it is stored without those that cannot be had. */
export async function addTags(
  settings: ReceiverSettings,
  arrival: Arrival,
  payload: unknown,
): Promise<void> {
  try {
    const { tags, problem } = cleanTags(await settings.tags?.({ ...arrival.event, payload }));
    arrival.tags = tags;
    if (problem) throw new TypeError(problem);
  } catch (error) {
    // A function that was written for the handled types may well fail on another.
    if (arrival.ignored) return;
    const fields = { receiver: settings.name, err: describeError(error) };
    settings.log.error?.(fields, 'webhook `tags` function failed');
  }
}

/** To run an event without the key that it should have could put it out of order, so that is a failure. */
async function addOrder(
  { latestBy, orderBy }: ReceiverSettings,
  arrival: Arrival,
  payload: unknown,
): Promise<Arrival['failure']> {
  const event = { ...arrival.event, payload };
  let option = 'latestBy';
  try {
    arrival.latest = latestOf(await latestBy?.(event));
    option = 'orderBy';
    if (!arrival.latest) arrival.orderKey = idOf(await orderBy?.(event), 'A key');
    return undefined;
  } catch (error) {
    return { error, option };
  }
}

/** Adds the tags and the order key. The user's functions see the payload after its schema. */
export async function describe(
  settings: ReceiverSettings,
  table: HandlerTable,
  arrival: Arrival,
): Promise<void> {
  if (!settings.tags && !settings.orderBy && !settings.latestBy) return;
  let mismatch: Arrival['failure'];
  const payload = await table.validate(arrival.event).catch((error: unknown) => {
    mismatch = { error };
    return arrival.event.payload;
  });
  if (settings.tags) await addTags(settings, arrival, payload);
  if (arrival.ignored || arrival.failure) return;
  const failure = await addOrder(settings, arrival, payload);
  // A payload that fails its schema is the likelier cause, and the more useful to be told of.
  arrival.failure = failure && (mismatch ?? failure);
}
