import type { IncomingHttpHeaders } from 'node:http';
import { finished, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import getRawBody from 'raw-body';
import { Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';

export interface BodyLimits {
  readonly maxBodyBytes: number;
  readonly bodyTimeoutMs: number;
  readonly maxBufferedBytes: number;
}

/** Bodies up to this size are never refused for want of room, so large ones cannot crowd them out. */
const SMALL_BYTES = 64 * 1024;

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createGunzip],
  ['x-gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

export function encodingOf(headers: IncomingHttpHeaders): string {
  return headers['content-encoding']?.trim().toLowerCase() || 'identity';
}

export function tooLarge(limit: number): WebhookError {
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

  /** The decoded bytes. They count against the total until they are given to `release`. */
  read(stream: Readable, headers: IncomingHttpHeaders, limit: number): Promise<Buffer> {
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

  release(body: Buffer): void {
    this.#buffered -= body.length;
  }
}

const overloaded = (): WebhookError =>
  new WebhookError('store_unavailable', 'Too much is waiting to be stored. Try again.', {
    hint: 'The bodies of unanswered requests have reached `maxBufferedBytes`.',
  });
