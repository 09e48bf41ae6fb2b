import { isRecord } from '../../../base/checks.js';
import type { Identity, SchemeRequest } from '../scheme.js';
import { sha256Hex } from './digest.js';

/** Only an object has fields, and only its own. */
export function field(payload: unknown, name: string): unknown {
  return isRecord(payload) && Object.hasOwn(payload, name) ? payload[name] : undefined;
}

/** The value at a path such as `data.items.0.id`. Only a number steps into an array. */
export function valueAt(payload: unknown, path: string): unknown {
  let value = payload;
  for (const step of path.split('.')) {
    value = Array.isArray(value) ? (value[Number(step)] as unknown) : field(value, step);
  }
  return value;
}

/** A copy without one top-level field. The others keep their order. */
export function without(payload: unknown, name: string): unknown {
  if (!isRecord(payload)) return payload;
  const { [name]: _dropped, ...rest } = payload;
  return rest;
}

/** `undefined` for anything but an array. */
export function listOf(value: unknown): unknown[] | undefined {
  return Array.isArray(value) ? value : undefined;
}

/** A string that is not blank, kept as it is, or an integer that JSON holds exactly. */
export function usableId(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim() === '' ? undefined : value;
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export function usableType(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** The id and type of a body in the common style: `event_id` or `id`, and `type` or `event`. */
export function commonIdentity(payload: unknown): { id?: string; type?: string } {
  return {
    id: usableId(field(payload, 'event_id')) ?? usableId(field(payload, 'id')),
    type: usableType(field(payload, 'type')) ?? usableType(field(payload, 'event')),
  };
}

/**
 * As `commonIdentity`, for a scheme that does not sign the body. A header can then be trusted as much as
 * the body can, so with no id in the body, an id header tells two equal bodies apart.
 */
export function unsignedIdentity(payload: unknown, { headers, body }: SchemeRequest): Identity {
  const identity = commonIdentity(payload);
  const occurrence = usableId(headers['webhook-id']) ?? usableId(headers['idempotency-key']);
  if (identity.id !== undefined || occurrence === undefined) return identity;
  return { ...identity, occurrence, formerId: sha256Hex(body) };
}
