import type { WebhookEvent } from '../event.js';
import { parseJson } from '../schemes/shared/json.js';
import type { Content } from './backend.js';

// The JSON written here is part of the stored format.

/** @internal What the log knows of an event after its content has gone. */
export type Summary = Pick<WebhookEvent, 'id' | 'type' | 'tenant' | 'receivedAt'>;

/** One finished attempt. A receiver records failures; a sender records every attempt. */
export interface Attempt {
  /** Counted from 1, and from 1 again after a replay. */
  attempt: number;
  at: Date;
  /** Absent on success. */
  error?: string;
  /** The error's `code`, if it has one. */
  code?: string;
  durationMs?: number;
  /** Deliveries only: the endpoint's status. */
  status?: number;
  /** Deliveries only: the start of the endpoint's answer. */
  response?: string;
}

interface Meta {
  headers: Record<string, string>;
  signedAt?: number;
  payload?: unknown;
  /** Whether other events may be waiting for this one to finish. */
  ordered?: boolean;
}

/** @internal An attempt as it is stored. A `Date` would make `JSON.stringify` several times slower. */
export type StoredAttempt = Omit<Attempt, 'at'> & { at: string };

const MAX_HISTORY = 50;

export function encodeSummary({ id, type, tenant, receivedAt }: Summary): string {
  return JSON.stringify({ id, type, tenant, at: receivedAt.getTime() });
}

export function decodeSummary(text: string): Summary {
  const { id, type, tenant, at } = JSON.parse(text) as Omit<Summary, 'receivedAt'> & { at: number };
  const summary: Summary = { id, type, receivedAt: new Date(at) };
  if (tenant !== undefined) summary.tenant = tenant;
  return summary;
}

/** A worker knows no scheme, so a payload that is not simply the body's JSON is stored too. */
export function encodeContent(
  event: WebhookEvent,
  bodyIsPayload: boolean,
  ordered = false,
): Content {
  const meta: Meta = {
    headers: event.headers,
    signedAt: event.signedAt?.getTime(),
    payload: bodyIsPayload ? undefined : event.payload,
    ordered: ordered || undefined,
  };
  return { meta: JSON.stringify(meta), body: event.rawBody };
}

export function decodeEvent(
  summary: string,
  { meta, body }: Content,
): { event: WebhookEvent; ordered: boolean } {
  const {
    headers,
    signedAt,
    payload = parseJson(body),
    ordered = false,
  } = JSON.parse(meta) as Meta;
  const event: WebhookEvent = Object.assign(decodeSummary(summary), {
    payload,
    rawBody: body,
    headers,
  });
  if (signedAt !== undefined) event.signedAt = new Date(signedAt);
  return { event, ordered };
}

const storedAttempts = (text: string) => JSON.parse(text || '[]') as StoredAttempt[];

export function decodeHistory(text: string): Attempt[] {
  return storedAttempts(text).map((attempt) => ({ ...attempt, at: new Date(attempt.at) }));
}

/** @internal Keeps the latest attempts only, since replays could add to them without end. */
export function appendHistory(text: string, attempt: StoredAttempt): string {
  const attempts = storedAttempts(text).slice(1 - MAX_HISTORY);
  attempts.push(attempt);
  return JSON.stringify(attempts);
}
