import { timingSafeEqual } from 'node:crypto';
import type { Answer } from '../http/answers.js';
import { hmacScheme } from './hmac.js';
import type { Scheme } from './scheme.js';
import { sha256Hex } from './shared/digest.js';
import { field } from './shared/fields.js';

/** Compares digests, so that the time taken gives away neither the token nor its length. */
function sameToken(offered: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256Hex(offered)), Buffer.from(sha256Hex(expected)));
}

function plainText(status: number, body: string): Answer {
  const type = 'text/plain; charset=utf-8';
  return { status, headers: { 'content-type': type, 'x-content-type-options': 'nosniff' }, body };
}

export const meta: Scheme<Buffer> = {
  ...hmacScheme({ name: 'meta', header: 'x-hub-signature-256', prefix: 'sha256=' }),

  identify: (payload) => ({ type: field(payload, 'object') }),

  getHandshake(query, { verifyToken }) {
    if (query.get('hub.mode') !== 'subscribe') return undefined;
    return verifyToken && sameToken(query.get('hub.verify_token') ?? '', verifyToken)
      ? plainText(200, query.get('hub.challenge') ?? '')
      : plainText(403, "hub.verify_token is not this receiver's verifyToken option.");
  },
};
