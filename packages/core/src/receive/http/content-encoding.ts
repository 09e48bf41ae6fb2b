import type { IncomingHttpHeaders } from 'node:http';
import type { Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { WebhookError } from '../../base/errors.js';

export interface Codec {
  create(options: { chunkSize: number }): Transform;
  /** The most that one decoder allocates, however short its input. */
  memoryBytes: number;
  /** How many may run at once for one receiver. */
  concurrency: number;
}

const GZIP: Codec = { create: createGunzip, memoryBytes: 128 * 1024, concurrency: 4 };

const CODECS = new Map<string, Codec>([
  ['gzip', GZIP],
  ['x-gzip', GZIP],
  ['deflate', { ...GZIP, create: createInflate }],
  ['br', { create: createBrotliDecompress, memoryBytes: 17 * 1024 * 1024, concurrency: 1 }],
]);

/** Senders put a charset or a MIME transfer encoding here by mistake. The signature still decides. */
const NOT_COMPRESSED =
  /^(|identity|none|binary|[78]bit|(charset=)?(utf-?8|(us-)?ascii|iso-?8859-\d+|latin-?1|windows-\d+))$/;

/** The compressions that `Content-Encoding` names. */
export function compressionsOf(headers: IncomingHttpHeaders): string[] {
  const labels = headers['content-encoding']?.toLowerCase().split(/[,;]/) ?? [];
  return labels.map((label) => label.trim()).filter((label) => !NOT_COMPRESSED.test(label));
}

/** `undefined` for a plain body. Throws `unsupported_encoding`. */
export function codecOf(headers: IncomingHttpHeaders): Codec | undefined {
  const label = compressionsOf(headers).join(', ');
  const codec = CODECS.get(label);
  if (codec || label === '') return codec;
  throw new WebhookError(
    'unsupported_encoding',
    'Content-Encoding must be gzip, deflate, br or absent.',
    {
      hint:
        `The provider, or a proxy on the way, set Content-Encoding to ${JSON.stringify(label.slice(0, 40))}. ` +
        'If the body is not compressed, have it leave the header out, or drop the header in your proxy.',
    },
  );
}

/** Lets a few of a codec's decoders run at once. The other bodies wait their turn. */
export class Decoders {
  readonly codec: Codec;
  readonly #running = new Set<() => void>();
  readonly #waiting = new Set<() => void>();

  constructor(codec: Codec) {
    this.codec = codec;
  }

  /** Calls `start` when its turn comes. */
  join(start: () => void): void {
    this.#waiting.add(start);
    this.#startNext();
  }

  /** Ends a turn, or the wait for one. */
  leave(start: () => void): void {
    this.#waiting.delete(start);
    this.#running.delete(start);
    this.#startNext();
  }

  #startNext(): void {
    const [next] = this.#waiting;
    if (!next || this.#running.size >= this.codec.concurrency) return;
    this.#waiting.delete(next);
    this.#running.add(next);
    next();
  }
}
