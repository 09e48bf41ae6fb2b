import type { Handler, WebhookEvent } from '@tmailr-webhook/core';
import { dialectOf } from '@tmailr-webhook/core/internal';
import { credentialsIn } from '../io/redact.js';
import { isSuccess, post, summary } from '../wire/post.js';
import { signed, type Signer, unstamped } from '../wire/signer.js';
import { signatureOf } from '../wire/spoil.js';

/** Headers about the first hop, and Svix's names for those that are about to be signed anew. */
const NOT_FORWARDED =
  /^(host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|forwarded|accept-encoding|(content|proxy|x-forwarded|svix)-.*)$/;

function bodyOf({ scheme }: Signer, { rawBody, payload }: WebhookEvent): Buffer {
  // A batch was split into events, and the app expects a batch.
  const batch = dialectOf(scheme).rebatch?.(payload);
  return batch ? Buffer.from(JSON.stringify(batch)) : unstamped(scheme, rawBody);
}

/** Posts each event with a new signature. Anything but a 2xx is a failed attempt. */
export function forwarder(target: string, signer: Signer, timeoutMs: number): Handler {
  return async (event, { signal }) => {
    const body = bodyOf(signer, event);
    const url = dialectOf(signer.scheme).address?.(target, body) ?? target;
    const message = signed({ ...signer, url }, { body, id: event.id, type: event.type });
    const kept = Object.entries(event.headers).filter(([name]) => !NOT_FORWARDED.test(name));
    const headers = { ...Object.fromEntries(kept), ...message.headers };
    const reply = await post(url, { ...message, headers }, { timeoutMs, signal });
    if (isSuccess(reply)) return;
    // The error is stored, and an app may answer with the request that it got.
    const hidden = [signer.secret, signatureOf(signer.scheme, message), ...credentialsIn(target)];
    throw new Error(`Forwarding got ${summary(reply, ...hidden)}`);
  };
}
