import { isRecord } from '../../options/checks.js';

/** Only an object has fields, and only its own. */
export function field(payload: unknown, name: string): unknown {
  return isRecord(payload) && Object.hasOwn(payload, name) ? payload[name] : undefined;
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
