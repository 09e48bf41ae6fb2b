import type { Readable } from 'node:stream';
import { WebhookError } from '../../base/errors.js';
import { type BodyBudget, overloaded } from './body-budget.js';
import type { Decoders } from './content-encoding.js';

/** A backlog of hostile bodies is shed after this long, so that later ones do not wait it out. */
const DECODER_WAIT_MS = 3000;
const DECODER_CHUNK_BYTES = 64 * 1024;
/** Past this many, chunks must average `MIN_CHUNK_BYTES`: each costs time that other requests wait. */
const FREE_CHUNKS = 2 ** 17;
const MIN_CHUNK_BYTES = 64;
const EMPTY: Buffer = Buffer.alloc(0);

export const tooLarge = (limit: number): WebhookError =>
  new WebhookError('body_too_large', `The body is over the limit of ${limit} bytes.`, {
    hint: 'If it is genuine, raise `maxBodyBytes`.',
  });

const tooManyChunks = (): WebhookError =>
  new WebhookError('body_too_large', 'The body came in too many small chunks.');

export const cutShort = (cause?: unknown): WebhookError =>
  new WebhookError('invalid_payload', 'The body was cut short, or could not be decompressed.', {
    cause,
  });

/** One body on its way in. Its memory is charged to the budget, which may cancel it at any step. */
export class Upload {
  readonly share: { bytes: number; sinceProgress: number } = { bytes: 0, sinceProgress: 0 };
  readonly #budget: BodyBudget;
  readonly #limit: number;
  readonly #timer: NodeJS.Timeout;
  #cancelled?: WebhookError;
  #failStep?: (error: WebhookError) => void;

  constructor(budget: BodyBudget, timeoutMs: number, limit: number) {
    this.#budget = budget;
    this.#limit = limit;
    this.#timer = setTimeout(() => {
      this.cancel(new WebhookError('body_timeout', 'The body did not arrive in time.'));
    }, timeoutMs);
    budget.add(this);
  }

  cancel(error: WebhookError): void {
    this.#cancelled ??= error;
    this.#failStep?.(error);
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#budget.remove(this);
  }

  /**
   * Reads a stream to its end, into one buffer that doubles as it fills. A list of chunks would cost
   * hundreds of bytes for each, and a sender may make them one byte long.
   */
  gather(source: Readable, maxBytes: number, expected: number = NaN): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      let buffer = EMPTY;
      let size = 0;
      let chunks = 0;

      const append = (chunk: Buffer): void => {
        const needed = size + chunk.length;
        if (needed > maxBytes) throw tooLarge(this.#limit);
        if (++chunks > FREE_CHUNKS + needed / MIN_CHUNK_BYTES) throw tooManyChunks();
        this.#budget.received(this, chunk.length);
        if (needed > buffer.length) {
          this.#budget.demandRoom(Math.min(needed, this.#limit));
          const capacity = Math.max(needed, Math.min(2 * buffer.length, expected || maxBytes));
          this.#budget.charge(this, capacity - buffer.length);
          // Most bodies are one chunk, which needs no copy.
          buffer = size === 0 ? chunk : Buffer.concat([buffer.subarray(0, size)], capacity);
        }
        if (size > 0) chunk.copy(buffer, size);
        size = needed;
      };
      const onData = (chunk: Buffer | Uint8Array | string): void => {
        try {
          append(Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk));
        } catch (error) {
          fail(error as Error);
        }
      };
      const onEnd = (): void => {
        // The event outlives the request, so it gets no spare capacity or borrowed memory to pin.
        resolve(size === buffer.buffer.byteLength ? buffer : Buffer.from(buffer.subarray(0, size)));
        stop();
      };
      const onClose = (cause?: unknown): void => fail(cutShort(cause));
      const fail = (error: Error): void => {
        reject(error);
        stop();
        source.pause();
      };
      const stop = (): void => {
        buffer = EMPTY;
        this.#failStep = undefined;
        source.off('data', onData).off('end', onEnd).off('close', onClose).off('error', onClose);
      };

      // An error that comes after the body was read or refused must not be an uncaught one.
      source.on('error', ignore);
      if (this.#cancelled) throw this.#cancelled;
      if (source.destroyed) throw cutShort();
      this.#failStep = fail;
      // Earlier middleware may have paused it.
      source.on('data', onData).on('end', onEnd).on('close', onClose).on('error', onClose).resume();
    });
  }

  async decompress(bytes: Buffer, decoders: Decoders): Promise<Buffer> {
    const { codec } = decoders;
    let start!: () => void;
    const late = setTimeout(() => {
      this.cancel(overloaded('Too many compressed bodies were waiting to be decompressed.'));
    }, DECODER_WAIT_MS);
    let decoder;
    try {
      await new Promise<void>((resolve, reject) => {
        if (this.#cancelled) throw this.#cancelled;
        this.#failStep = reject;
        decoders.join((start = resolve));
      });
      clearTimeout(late);
      // Under a small budget, one decoder must not push out every other upload.
      this.#budget.charge(this, Math.min(codec.memoryBytes, this.#budget.maxBytes / 4));
      decoder = codec.create({ chunkSize: DECODER_CHUNK_BYTES });
      return await this.gather(decoder.end(bytes), this.#limit);
    } catch (error) {
      if (error instanceof WebhookError && error.code === 'invalid_payload') {
        error.hint =
          'The body is not what its Content-Encoding says. A proxy may have decompressed it and left the header.';
      }
      throw error;
    } finally {
      clearTimeout(late);
      decoder?.destroy();
      decoders.leave(start);
    }
  }
}

function ignore(): void {}
