// The providers that sign as Standard Webhooks. Each has its own name, to keep its ids apart.
import type { Scheme } from './scheme.js';
import { isOneOf } from './shared/digest.js';
import { field, usableId, usableType } from './shared/fields.js';
import { provider } from './shared/provider.js';
import { header } from './shared/reading.js';
import { tokenHeader } from './shared/tokens.js';
import { type StandardKey, standardKey, standardWebhooks } from './standard-webhooks.js';

function onSvix(name: string): Scheme<StandardKey> {
  return {
    ...standardWebhooks,
    name,
    storeTimeoutMs: 12_000,
    retentionMs: 91 * 86_400_000,
    signatureHeaders: ['svix-signature', 'webhook-signature'],
    sign(message) {
      const { headers, body } = standardWebhooks.sign(message);
      const renamed = Object.entries(headers).map(
        ([key, value]) => [key.replace('webhook-', 'svix-'), value] as const,
      );
      return { headers: Object.fromEntries(renamed), body };
    },
  };
}

export const resend: Scheme<StandardKey> = onSvix('resend');
export const clerk: Scheme<StandardKey> = onSvix('clerk');

/** Polar's key is the secret's text or, for some secrets, the base64 in it. Both are tried. */
export const polar: Scheme<StandardKey[]> = provider({
  name: 'polar',
  storeTimeoutMs: 8000,
  signing: {
    signatureHeaders: ['webhook-signature'],
    key(secret) {
      const isBase64 =
        typeof secret === 'string' && /^(whsec_)?[A-Za-z\d+/]{2,}={0,2}$/.test(secret);
      const forms = isBase64 ? [Buffer.from(secret), secret] : [Buffer.from(secret)];
      return forms.map((form) => standardKey(form));
    },
    verify: (request, keys) => standardWebhooks.verify(request, keys.flat()),
    sign: ({ secrets: [first, ...others], ...message }) =>
      standardWebhooks.sign({
        ...message,
        secrets: [Buffer.from(first), ...others.map((secret) => Buffer.from(secret))],
      }),
  },
  id: { header: 'webhook-id' },
  type: 'type',
});

const GITLAB_TOKEN = 'x-gitlab-token';
const gitlabToken = tokenHeader(GITLAB_TOKEN);
const isSigningToken = (secret: string | Buffer) => secret.toString().startsWith('whsec_');

type GitlabKey = { signing: StandardKey; token?: never } | { signing?: never; token: Buffer };

/** The secret picks the method, so a signing token never passes as a plain one. */
export const gitlab: Scheme<GitlabKey> = provider<GitlabKey>({
  name: 'gitlab',
  storeTimeoutMs: 8000,
  signing: {
    signatureHeaders: ['webhook-signature', GITLAB_TOKEN],
    key: (secret) =>
      isSigningToken(secret)
        ? { signing: standardKey(secret.toString().trim()) }
        : { token: Buffer.from(secret) },

    verify(request, keys) {
      const tokens = keys.map(({ token }) => token).filter((key) => key !== undefined);
      const signing = keys.map((key) => key.signing).filter((key) => key !== undefined);
      if (signing.length === 0) return gitlabToken.verify(request, tokens);
      // While moving from a token to a signing token, the receiver has both and either will do.
      if (isOneOf(header(request.headers, GITLAB_TOKEN), tokens)) return undefined;
      return standardWebhooks.verify(request, signing);
    },

    sign(message) {
      const [first, ...others] = message.secrets;
      if (!isSigningToken(first)) return gitlabToken.sign(message);
      const secrets = [first.toString().trim(), ...others.filter(isSigningToken)] as const;
      return standardWebhooks.sign({ ...message, secrets });
    },
  },
  id: { header: 'webhook-id' },
  maxBodyBytes: 25 * 1024 * 1024,

  identify: (payload, { headers }) => ({
    id: usableId(headers['webhook-id']) ?? headers['idempotency-key'],
    // A system hook's header is the same for all of its types.
    type:
      usableType(field(payload, 'object_kind')) ??
      usableType(field(payload, 'event_name')) ??
      headers['x-gitlab-event'],
  }),
});
