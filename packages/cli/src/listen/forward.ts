// `listen --forward`: a background handler that passes each event on to the user's app.
import type { Handler, Scheme } from '@tmailr-webhook/core';
import { credentialsIn, readSecretFile } from '../io/secret.js';
import { privateKeyAdvice } from '../providers/profiles.js';
import { resent } from '../wire/events.js';
import { isSuccess, post, summary } from '../wire/post.js';
import { addressFor, signed, type Signer, signerOf } from '../wire/signer.js';
import { signatureOf } from '../wire/spoil.js';

/** Signs with the secret in `file`, or else with the one that verifies. */
export async function forwardingSigner(
  url: string,
  scheme: Scheme,
  secret: string,
  file?: string,
): Promise<Signer> {
  const advice = privateKeyAdvice(scheme, secret);
  if (file === undefined && advice) {
    throw new Error(
      `--forward needs --forward-secret-file, with a private key whose public key your app has. ${advice}`,
    );
  }
  const signing = file === undefined ? secret : await readSecretFile(file, '--forward-secret-file');
  return signerOf(scheme, signing.trim(), url);
}

/** Posts each event with a new signature. Anything but a 2xx is a failed attempt. */
export function forwarder(target: string, signer: Signer, timeoutMs: number): Handler {
  return async (event, { signal }) => {
    const message = signed({ ...signer, url: target }, resent(signer.scheme, event));
    const url = addressFor(signer.scheme, target, message.body);
    const reply = await post(url, message, { timeoutMs, signal });
    if (isSuccess(reply)) return;
    // The error is stored, and an app may answer with the request that it got.
    const hidden = [signer.secret, signatureOf(signer.scheme, message), ...credentialsIn(target)];
    throw new Error(`Forwarding got ${summary(reply, ...hidden)}`);
  };
}
