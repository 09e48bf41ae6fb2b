import { hash } from 'node:crypto';
import { WebhookError } from './errors.js';

// TextDecoder drops a leading byte order mark.
const utf8 = new TextDecoder();

export function textOf(body: Buffer): string {
  return utf8.decode(body);
}

export function parseJson(body: Buffer | string): unknown {
  try {
    return JSON.parse(typeof body === 'string' ? body : textOf(body));
  } catch {
    throw new WebhookError('invalid_payload', 'The body is not JSON.');
  }
}

/** For a provider's value: `JSON.parse` takes deeper nesting than `JSON.stringify` can write. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    throw new WebhookError('invalid_payload', 'The body is nested too deeply.');
  }
}

/** The id of an event that has none of its own, where a retry may come in other bytes. */
export function jsonHash(value: unknown): string {
  return hash('sha256', stringifyJson(value));
}

/** `undefined` if the body is not JSON. */
export function tryParseJson(body: Buffer): unknown {
  try {
    return parseJson(body);
  } catch {
    return undefined;
  }
}
