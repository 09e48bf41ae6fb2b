import type { IncomingHttpHeaders } from 'node:http';
import { finished, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import getRawBody from 'raw-body';
import { Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';
import type { Delivery } from './delivery.js';

export interface BodyLimits {
  readonly maxBodyBytes: number;
  readonly bodyTimeoutMs: number;
  readonly maxBufferedBytes: number;
}

/** Decoded bytes, which count against `maxBufferedBytes` until they are released. */
export interface Body {
  bytes: Buffer;
  release(): void;
}

/** Bodies up to this size are never refused for want of room, so large ones cannot crowd them out. */
const SMALL_BYTES = 64 * 1024;

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createGunzip],
  ['x-gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

function encodingOf(headers: IncomingHttpHeaders): string {
  return headers['content-encoding']?.trim().toLowerCase() || 'identity';
}

function tooLarge(limit: number): WebhookError {
  return new WebhookError('body_too_large', `The body is over the limit of ${limit} bytes.`, {
    hint: 'If it is genuine, raise `maxBodyBytes`.',
  });
}

function decoderFor(headers: IncomingHttpHeaders): Transform | undefined {
  const encoding = encodingOf(headers);
  const create = DECODERS.get(encoding);
  if (create || encoding === 'identity') return create?.();
  throw new WebhookError(
    'unsupported_encoding',
    'Content-Encoding must be gzip, deflate, br or absent.',
  );
}

const unreadable = (cause: unknown): WebhookError =>
  new WebhookError('invalid_payload', 'The body was cut short, or could not be decompressed.', {
    cause,
  });

/** Reads request bodies, within limits on the size and time of each and on the size of all. */
export class BodyReader {
  readonly #limits: BodyLimits;
  readonly #timeouts = new Deadlines();
  #buffered = 0;

  constructor(limits: BodyLimits) {
    this.#limits = limits;
  }

  async read({ stream, headers, kept, rawBodyFix }: Delivery, limit: number): Promise<Body> {
    if (!stream || isConsumed(stream)) {
      return { bytes: keptBody(kept, headers, limit, rawBodyFix), release: () => undefined };
    }
    const bytes = await this.#read(stream, headers, limit);
    return { bytes, release: () => void (this.#buffered -= bytes.length) };
  }

  #read(stream: Readable, headers: IncomingHttpHeaders, limit: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const decoder = decoderFor(headers);
      const source = decoder ? stream.pipe(decoder) : stream;
      const length = decoder ? undefined : headers['content-length'];
      let received = 0;
      let settled = false;

      const settle = (result: Buffer | WebhookError): void => {
        if (settled) return;
        settled = true;
        this.#timeouts.clear(timeout);
        if (Buffer.isBuffer(result)) return resolve(result);
        this.#buffered -= received;
        if (decoder) stream.unpipe(decoder);
        decoder?.destroy();
        // raw-body cannot be cancelled, and would go on gathering what is sent after the refusal.
        source.removeAllListeners('data');
        reject(result);
      };
      const meter = (chunk: Buffer): void => {
        received += chunk.length;
        this.#buffered += chunk.length;
        if (received <= SMALL_BYTES || received > limit) return;
        if (this.#buffered > this.#limits.maxBufferedBytes) settle(overloaded());
      };
      const timeout = this.#timeouts.set(performance.now() + this.#limits.bodyTimeoutMs, () => {
        settle(new WebhookError('body_timeout', 'The body did not arrive in time.'));
      });

      // Earlier middleware may have paused it.
      source.on('data', meter).resume();
      decoder?.on('error', (error) => settle(unreadable(error)));
      if (decoder) finished(stream, (error) => error && settle(unreadable(error)));
      getRawBody(source, { limit, length }, (error, body) => {
        if (!error) return settle(body);
        settle(error.type === 'entity.too.large' ? tooLarge(limit) : unreadable(error));
      });
    });
  }
}

const overloaded = (): WebhookError =>
  new WebhookError('store_unavailable', 'Too much is waiting to be stored. Try again.', {
    hint: 'The bodies of unanswered requests have reached `maxBufferedBytes`.',
  });

const BYTE_ORDER_MARK = '\uFEFF';

/** Whether something that ran earlier has read from the stream, or turned it into text. */
function isConsumed(stream: Readable): boolean {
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
function keptBody(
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
