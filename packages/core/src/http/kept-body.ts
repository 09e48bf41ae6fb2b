import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { WebhookError } from '../errors.js';
import { encodingOf, tooLarge } from './body.js';

const BYTE_ORDER_MARK = '\uFEFF';

/** Whether something that ran earlier has read from the stream, or turned it into text. */
export function isConsumed(stream: Readable): boolean {
  return stream.readableDidRead || stream.readableEnded || Boolean(stream.readableEncoding);
}

/** Text stands for the bytes only if it comes to the length that was sent. */
function bytesOf(text: string, headers: IncomingHttpHeaders): Buffer | undefined {
  const sent = encodingOf(headers) === 'identity' ? headers['content-length'] : undefined;
  if (sent === undefined) return Buffer.from(text);
  // Text parsers drop a byte order mark, which was signed with the rest.
  const whole = [text, BYTE_ORDER_MARK + text].find(
    (form) => Buffer.byteLength(form) === Number(sent),
  );
  return whole === undefined ? undefined : Buffer.from(whole);
}

/** The bytes that an earlier parser kept. A parsed body is never serialised again. */
export function keptBody(
  candidates: unknown[],
  headers: IncomingHttpHeaders,
  limit: number,
  fix: string,
): Buffer {
  for (const kept of candidates) {
    const body = typeof kept === 'string' ? bytesOf(kept, headers) : kept;
    if (!Buffer.isBuffer(body)) continue;
    if (body.length > limit) throw tooLarge(limit);
    return body;
  }
  if (headers['content-length'] === '0') return Buffer.alloc(0);
  throw rawBodyUnavailable(fix);
}

/** @internal */
export function rawBodyUnavailable(fix: string): WebhookError {
  return new WebhookError(
    'raw_body_unavailable',
    'The body was read before it could be verified.',
    { hint: fix },
  );
}
