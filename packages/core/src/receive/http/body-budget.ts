import { ArraySet } from '../../base/array-set.js';
import { WebhookError } from '../../base/errors.js';

/** Bodies up to this size may go over the budget, so that large ones cannot crowd them out. */
const SMALL_BYTES = 64 * 1024;
/** How far over they may go, together. */
const SMALL_RESERVE_BYTES = 32 * 1024 * 1024;
/** An upload costs a socket and a request, even if it has sent nothing. */
const MAX_UPLOADS = 2048;
/** Anything less is not progress, or a byte now and then would keep an upload's place. */
const PROGRESS_BYTES = 16 * 1024;

export const overloaded = (hint: string): WebhookError =>
  new WebhookError('store_unavailable', 'Too much is waiting to be stored. Try again.', { hint });

/** A body that is still arriving or being decompressed. Nothing is known of who sent it. */
interface Upload {
  /** The memory that it has been charged for, and what it has received since it last made progress. */
  readonly share: { bytes: number; sinceProgress: number };
  cancel(error: WebhookError): void;
}

/**
 * Keeps the bodies in hand within `maxBufferedBytes`. A whole body keeps its room until its request
 * is answered. Uploads share what is left, and the one that has stalled longest gives way.
 */
export class BodyBudget {
  readonly maxBytes: number;
  /** In the order of their last progress. */
  readonly #uploads = new ArraySet<Upload>();
  #uploadBytes = 0;
  #wholeBytes = 0;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  add(upload: Upload): void {
    this.#uploads.add(upload);
    this.#makeRoom(upload);
  }

  remove(upload: Upload): void {
    if (this.#uploads.delete(upload)) this.#uploadBytes -= upload.share.bytes;
  }

  /** Counts memory that an upload has taken, at the cost of other uploads if need be. */
  charge(upload: Upload, bytes: number): void {
    if (!this.#uploads.has(upload)) return;
    upload.share.bytes += bytes;
    this.#uploadBytes += bytes;
    this.#makeRoom(upload);
  }

  received(upload: Upload, bytes: number): void {
    if ((upload.share.sinceProgress += bytes) < PROGRESS_BYTES) return;
    upload.share.sinceProgress = 0;
    if (this.#uploads.delete(upload)) this.#uploads.add(upload);
  }

  /** Throws if the whole bodies leave no room for one of this size. */
  demandRoom(size: number): void {
    const reserve = size <= SMALL_BYTES ? SMALL_RESERVE_BYTES : 0;
    if (this.#wholeBytes + size <= this.maxBytes + reserve) return;
    throw overloaded('The bodies of unanswered requests have reached `maxBufferedBytes`.');
  }

  /** Counts a whole body until the function that it returns is called. */
  keep(size: number): () => void {
    this.demandRoom(size);
    this.#wholeBytes += size;
    return () => void (this.#wholeBytes -= size);
  }

  #makeRoom(spared: Upload): void {
    // Uploads always have some room, or small ones would evict each other while the store is slow.
    const room = Math.max(this.maxBytes - this.#wholeBytes, this.maxBytes / 8);
    const fits = () => this.#uploadBytes <= room && this.#uploads.size <= MAX_UPLOADS;
    if (fits()) return;
    for (const upload of this.#uploads.values()) {
      if (upload === spared) continue;
      this.remove(upload);
      upload.cancel(
        overloaded(
          `Unfinished uploads filled \`maxBufferedBytes\`, or numbered over ${MAX_UPLOADS}. This one had stalled longest.`,
        ),
      );
      if (fits()) return;
    }
  }
}
