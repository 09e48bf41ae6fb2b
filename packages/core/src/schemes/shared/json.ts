import { WebhookError } from '../../errors.js';

// TextDecoder drops a leading byte order mark.
const utf8 = new TextDecoder();

export function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(body));
  } catch {
    throw new WebhookError('invalid_payload', 'The body is not JSON.');
  }
}
