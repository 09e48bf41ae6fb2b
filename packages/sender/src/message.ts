import { randomUUID } from 'node:crypto';
import { isDate, isMap, isPromise, isSet, isUint8Array } from 'node:util/types';
import type { WebhookEvent } from '@tmailr-webhook/core';
import {
  cleanTags,
  demand,
  describeError,
  hashOf,
  invalidOptions,
  isRecord,
  isText,
  refuseUnknown,
  type Submission,
  tryParseJson,
  usableId,
} from '@tmailr-webhook/core/internal';

/** What `send` takes. The endpoint receives `{ id, type, created_at, data }`. */
export interface OutgoingEvent {
  /** Such as `'invoice.paid'`. */
  type: string;
  /** Any value that JSON can hold. */
  data: unknown;
  /** Names this one event, and makes `send` safe to repeat. Up to 255 visible ASCII characters. Default: `evt_` and a UUID. */
  id?: string;
  /** What it is about, to find it by in the log. Up to 20. Blank ones are dropped. */
  tags?: readonly (string | number | null | undefined)[];
  /** Each endpoint gets the events with one key one at a time, in the order they were stored. */
  orderKey?: string | number;
}

/** For a wire format of your own. The endpoint receives `body` byte for byte, and the id in `webhook-id`. */
export interface OutgoingBody extends Omit<OutgoingEvent, 'data'> {
  body: string | Uint8Array;
}

export type Message = OutgoingEvent | OutgoingBody;

const FIELDS = ['type', 'data', 'body', 'id', 'tags', 'orderKey'];

/** The id is sent in a header. */
const ID = /^[!-~]{1,255}$/;

/** Names a value that `JSON.stringify` would write as something else. `given` is before `toJSON`. */
function lossOf(given: unknown, value: unknown): string | undefined {
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  if (value === null && isDate(given)) return 'an invalid Date';
  if (isMap(value) || isSet(value) || isPromise(value)) return `a ${value.constructor.name}`;
  return undefined;
}

function refuseLosses(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const what = lossOf(this[key], value);
  if (what === undefined) return value;
  throw new TypeError(`${key === '' ? 'it' : JSON.stringify(key)} is ${what}`);
}

function jsonOf(data: unknown): string {
  try {
    const json = JSON.stringify(data) as string | undefined;
    if (json === undefined) throw new TypeError('it is missing (use null for no data)');
    // NaN, a Map and the like are written as null or {}. Only if one of those appears is the slow check needed.
    return /null|\{\}/.test(json) ? JSON.stringify(data, refuseLosses) : json;
  } catch (error) {
    throw invalidOptions(
      `\`data\` must be a value that JSON can hold: ${describeError(error).message}.`,
    );
  }
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

type Content = Pick<Prepared, 'hash' | 'bodyAt'>;

function contentOfData(id: string, type: string, data: unknown): Content {
  const json = jsonOf(data);
  return {
    // A repeat may have its keys in another order, as a row read back from a JSON column does.
    hash: hashOf(`data:${JSON.stringify(JSON.parse(json), withSortedKeys)}`),
    bodyAt(createdAt) {
      const envelope = JSON.stringify({ id, type, created_at: createdAt.toISOString() });
      return Buffer.from(`${envelope.slice(0, -1)},"data":${json}}`);
    },
  };
}

function contentOfBody(body: unknown): Content {
  demand(typeof body === 'string' || isUint8Array(body), 'body', 'a string or a Buffer');
  const bytes = Buffer.from(body);
  return { hash: hashOf(bytes), bodyAt: () => bytes };
}

/** @internal What all the deliveries of one `send` have in common. */
export interface Prepared extends Omit<Submission, 'event'> {
  event: Omit<WebhookEvent, 'payload'>;
  /** Of `data` or `body`, and so the same for a repeat. */
  hash: string;
  /** The bytes that it would have, had it been sent at that time. */
  bodyAt: (createdAt: Date) => Buffer;
}

/** @internal Fixes the bytes that every endpoint gets on every attempt. */
export function messageOf(event: Message): Prepared {
  demand(isRecord(event), 'event', "an object such as { type: 'invoice.paid', data }");
  refuseUnknown(event, FIELDS, 'A message');
  const {
    type,
    data,
    body,
    id = `evt_${randomUUID()}`,
  } = event as OutgoingEvent & { body?: unknown };
  demand(isText(type), 'type', 'a string that is not blank');
  demand(
    typeof id === 'string' && ID.test(id),
    'id',
    'a string of 1 to 255 visible ASCII characters, with no spaces',
  );
  const orderKey = usableId(event.orderKey);
  const isBlank = typeof (event.orderKey ?? '') === 'string';
  demand(orderKey !== undefined || isBlank, 'orderKey', 'a string or a whole number');
  const { tags, problem } = cleanTags(event.tags);
  if (problem) throw invalidOptions(`In \`tags\`: ${problem}`);

  const receivedAt = new Date();
  const isOwnFormat = body !== undefined;
  demand(!isOwnFormat || data === undefined, 'body', 'given in place of `data`, not beside it');
  const content = isOwnFormat ? contentOfBody(body) : contentOfData(id, type, data);
  const rawBody = content.bodyAt(receivedAt);
  const headers: Record<string, string> = isOwnFormat ? { 'webhook-id': id } : {};
  return {
    event: { id, type, rawBody, headers, receivedAt },
    bodyIsPayload: !isOwnFormat || tryParseJson(rawBody) !== undefined,
    tags,
    orderKey,
    ...content,
  };
}

/** Only a listener or a debug log reads a delivery's payload, so it is parsed on first use. */
const PAYLOAD: PropertyDescriptor & ThisType<WebhookEvent> = {
  configurable: true,
  enumerable: true,
  get() {
    return (this.payload = tryParseJson(this.rawBody));
  },
  set(value: unknown) {
    Reflect.defineProperty(this, 'payload', { value, writable: true });
  },
};

/** @internal The event that one endpoint gets. */
export function eventFor(tenant: string, { event, bodyIsPayload }: Prepared): WebhookEvent {
  const { id, type, rawBody, headers, receivedAt } = event;
  const own = { id, type, tenant, rawBody, headers, receivedAt };
  if (!bodyIsPayload) return { ...own, payload: null };
  return Object.defineProperty(own, 'payload', PAYLOAD) as WebhookEvent;
}

/** @internal The distinct endpoint ids that a `send` names. */
export function recipientsOf(to: string | readonly string[]): string[] {
  const ids: unknown[] = Array.isArray(to) ? [...new Set(to)] : [to];
  demand(ids.every(isText), 'endpoint', "an endpoint's id that is not blank, or a list of them");
  return ids;
}
