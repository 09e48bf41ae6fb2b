import { isUtf8 } from 'node:buffer';
import { sign, type SignOptions } from '@tmailr-webhook/core';
import { invalidOptions } from '@tmailr-webhook/core/internal';

export interface SignedRequestOptions extends Omit<SignOptions, 'body' | 'secret'> {
  /** The event, which is written as the scheme's sender would write it. */
  payload?: unknown;
  /** Instead of `payload`: the exact text or bytes to sign. */
  body?: string | Uint8Array;
  /** Default: the environment's `TMAILR_WEBHOOK_SECRET`. */
  secret?: SignOptions['secret'];
}

export interface SignedRequest<Body = string> {
  headers: Record<string, string>;
  body: Body;
}

/**
 * A signed request, ready for supertest, `fastify.inject` or `fetch`. The body is a string, unless
 * you give bytes that are not UTF-8.
 *
 * @example
 * const { headers, body } = signedRequest({ payload: { id: 'evt_1', type: 'message.received' } });
 * await request(app).post('/webhooks').set(headers).send(body).expect(200);
 */
export function signedRequest(options: SignedRequestOptions & { body?: string }): SignedRequest;
export function signedRequest(
  options: SignedRequestOptions,
): SignedRequest<string | Buffer<ArrayBuffer>>;
export function signedRequest(options: SignedRequestOptions = {}): SignedRequest<string | Buffer> {
  const { payload, body, secret = process.env.TMAILR_WEBHOOK_SECRET, ...rest } = options;
  if ((payload === undefined) === (body === undefined)) {
    throw invalidOptions('Give signedRequest either payload (a value) or body (text or bytes).');
  }
  if (!secret) throw invalidOptions('Give signedRequest a secret, or set TMAILR_WEBHOOK_SECRET.');

  const signed = sign({ ...rest, secret, body: body ?? payload });
  // supertest would rewrite a Buffer sent as JSON or as a form, and so break its signature.
  if (isUtf8(signed.body)) return { headers: signed.headers, body: signed.body.toString() };
  return { ...signed, headers: { ...signed.headers, 'content-type': 'application/octet-stream' } };
}
