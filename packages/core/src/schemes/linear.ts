import { invalidOptions } from '../errors.js';
import { isRecord } from '../options/checks.js';
import { hmacScheme } from './hmac.js';
import type { Scheme } from './scheme.js';
import { sha256Hex } from './shared/digest.js';
import { malformed } from './shared/failures.js';
import { field } from './shared/fields.js';
import { parseJson, stringifyJson, tryParseJson } from './shared/json.js';

const base = hmacScheme({ name: 'linear', header: 'linear-signature', prefix: '' });

export const linear: Scheme<Buffer> = {
  ...base,
  graceSeconds: 8 * 3600,

  verify(request, keys) {
    base.verify(request, keys);
    const milliseconds = field(parseJson(request.body), 'webhookTimestamp');
    if (typeof milliseconds === 'number') return { milliseconds };
    throw malformed("The body's webhookTimestamp must be a number of Unix milliseconds.");
  },

  // The delivery header is unsigned. This id survives a retry, and a replay cannot change it.
  identify(payload) {
    const { webhookTimestamp, ...unstamped } = payload as Record<string, unknown>;
    return { id: sha256Hex(stringifyJson(unstamped)), type: field(payload, 'type') };
  },

  /** A body that has its own `webhookTimestamp` is signed as it is. */
  sign(message) {
    const payload = tryParseJson(message.body);
    if (!isRecord(payload)) throw invalidOptions('To sign as linear, body must be a JSON object.');
    if (payload.webhookTimestamp !== undefined) return base.sign(message);
    const stamped = stringifyJson({ ...payload, webhookTimestamp: message.now });
    return base.sign({ ...message, body: Buffer.from(stamped) });
  },
};
