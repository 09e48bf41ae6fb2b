import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import type { Answer } from '../http/answers.js';
import { BodyReader } from '../http/body.js';
import { type Delivery, queryOf } from '../http/delivery.js';
import { isConsumed, keptBody } from '../http/kept-body.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import type { SchemeRequest } from '../schemes/scheme.js';
import { hasSignature, missingSignature, verifyRequest } from '../signature/verify-request.js';
import type { Keyring } from './keyring.js';

/** The most that is read of a request with no signature, to see whether it is a scheme's probe. */
const MAX_PROBE_BYTES = 4096;

export interface Verified {
  event: WebhookEvent;
  bodyIsPayload: boolean;
  request: SchemeRequest;
}

/** Calls one of the user's own functions on a verified event, which may lack what it expects. */
export async function fromPayload(option: string, read: () => unknown): Promise<unknown> {
  try {
    return await read();
  } catch (cause) {
    throw new WebhookError(
      'invalid_payload',
      'The payload lacks something that this receiver needs.',
      {
        hint: `The \`${option}\` function threw.`,
        cause,
      },
    );
  }
}

/** Reads and verifies requests. Nothing unverified gets past it. */
export class Gate {
  readonly #settings: ReceiverSettings;
  readonly #keyring: Keyring;
  readonly #reader: BodyReader;

  constructor(settings: ReceiverSettings, keyring: Keyring) {
    this.#settings = settings;
    this.#keyring = keyring;
    this.#reader = new BodyReader(settings);
  }

  /** Gives a verified event to `next`, or answers a handshake, or throws. */
  async pass<T>(
    delivery: Delivery,
    next: (verified: Verified) => Promise<T>,
  ): Promise<T | { answer: Answer }> {
    const { scheme, maxBodyBytes } = this.#settings;
    const { stream, kept, rawBodyFix } = delivery;
    const headers = delivery.headers as SchemeRequest['headers'];
    const signed = hasSignature(scheme, headers);
    if (!signed && !(scheme.probe && Number(headers['content-length']) <= MAX_PROBE_BYTES)) {
      throw missingSignature(scheme, headers);
    }

    const limit = signed ? maxBodyBytes : MAX_PROBE_BYTES;
    const consumed = !stream || isConsumed(stream);
    const body = consumed
      ? keptBody(kept, headers, limit, rawBodyFix)
      : await this.#reader.read(stream, headers, limit);
    try {
      const request = { headers, body, url: this.#publicUrl(delivery) };
      if (!signed) return { answer: this.#probe(request) };
      const found = this.#keyring(delivery);
      const { keys, tenant } = 'keys' in found ? found : await found;
      const verified = this.#verify(request, keys, tenant);
      const answer = scheme.handshake?.(verified.event.payload);
      return answer ? { answer } : await next(verified);
    } finally {
      if (!consumed) this.#reader.release(body);
    }
  }

  #probe(request: SchemeRequest): Answer {
    const { scheme } = this.#settings;
    const answer = scheme.probe?.(request);
    if (answer) return answer;
    throw missingSignature(scheme, request.headers);
  }

  #verify(request: SchemeRequest, keys: readonly unknown[], tenant?: string): Verified {
    try {
      const { event, bodyIsPayload } = verifyRequest(this.#settings, keys, request);
      // A user's own scheme might pass an empty list of keys.
      if (keys.length === 0)
        throw new WebhookError('signature_mismatch', 'The signature does not match.');
      if (tenant !== undefined) event.tenant = tenant;
      return { event, bodyIsPayload, request };
    } catch (error) {
      if (keys.length === 0 && error instanceof WebhookError) {
        error.hint = 'The `secret` resolver gave no secret for this request.';
      }
      throw error;
    }
  }

  #publicUrl({ headers, url, params, raw }: Delivery): string | undefined {
    const option = this.#settings.url;
    if (typeof option === 'function') return option({ headers, url, params, raw });
    return option && option + queryOf(url);
  }
}
