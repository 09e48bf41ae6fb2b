import type { KeyObject } from 'node:crypto';
import type { Scheme } from './scheme.js';
import { p256PrivateKey, p256PublicKey } from './shared/asymmetric-keys.js';
import { field } from './shared/fields.js';
import { publicKeyScheme } from './shared/public-key-scheme.js';

export const sendgrid: Scheme<KeyObject> = {
  name: 'sendgrid',
  graceSeconds: 24 * 3600,
  ...publicKeyScheme({
    header: 'x-twilio-email-event-webhook-signature',
    timestampHeader: 'x-twilio-email-event-webhook-timestamp',
    digest: 'sha256',
    encoding: 'base64',
    publicKey: {
      read: p256PublicKey,
      expected:
        "A sendgrid secret is the webhook's verification key: a P-256 public key in base64 or PEM.",
    },
    privateKey: {
      read: p256PrivateKey,
      expected: 'To sign as sendgrid, the secret must be a P-256 private key in PEM.',
    },
  }),

  // A batch has no id or type. Its items do.
  identify: () => ({}),

  split(payload) {
    if (!Array.isArray(payload)) return undefined;
    return payload.map((item: unknown) => ({
      id: field(item, 'sg_event_id'),
      type: field(item, 'event'),
      payload: item,
    }));
  },
};
