import { hash } from 'node:crypto';
import { invalidOptions, WebhookError } from '../base/errors.js';
import { isRecord, isText } from '../base/checks.js';
import type { ReceiverSettings } from './settings.js';
import type { ReceiverOptions, RequestInfo, SecretResolver } from './options.js';
import { keysOf, refuseSecret, secretsOf } from '../verify/secrets.js';
import { within } from '../base/time.js';
import type { Credentials } from './name-clash.js';

/** With no keys, every signature is a mismatch, so an unknown tenant looks like a wrong secret. */
export interface Keys {
  keys: readonly unknown[];
  tenant?: string;
}

export type Keyring = (request: RequestInfo) => Keys | Promise<Keys>;

function secretsInEnvironment(): string[] {
  const { TMAILR_WEBHOOK_SECRET: current, TMAILR_WEBHOOK_SECRET_PREVIOUS: previous } = process.env;
  if (isText(current)) return isText(previous) ? [current, previous] : [current];
  throw invalidOptions(
    'There is no secret. Set TMAILR_WEBHOOK_SECRET, or pass the `secret` option.',
  );
}

function resolving(
  resolver: SecretResolver,
  { scheme, storeTimeoutMs }: ReceiverSettings,
): Keyring {
  const late = () => new Error('The secret resolver did not answer within `storeTimeoutMs`.');
  return async ({ headers, url, params, raw }) => {
    try {
      const found: unknown = await within(
        storeTimeoutMs,
        resolver({ headers, url, params, raw }),
        late,
      );
      const scoped = isRecord(found) && !(found instanceof Uint8Array) && !Buffer.isBuffer(found);
      const { tenant, secret } = scoped ? found : { tenant: undefined, secret: found };
      if (secret === undefined || secret === null) return { keys: [] };
      if (scoped && !isText(tenant))
        throw new Error("The resolver's `tenant` must be a string that is not blank.");
      return { keys: keysOf(scheme, secret), tenant: tenant as string | undefined };
    } catch (cause) {
      throw new WebhookError(
        'secret_unavailable',
        'The secret could not be looked up. Try again.',
        { cause },
      );
    }
  };
}

const printOf = (secret: string | Buffer): string => hash('sha256', secret);

/** Secrets live only in the keyring's closure, out of reach of `util.inspect`. */
export function createKeyring(
  options: ReceiverOptions,
  settings: ReceiverSettings,
): { keyring: Keyring; credentials: Credentials } {
  const { scheme, name } = settings;
  if (!scheme.key) {
    refuseSecret(scheme, options.secret);
    const credentials = { prints: [printOf(scheme.name)], areFixed: false };
    return { keyring: () => ({ keys: [] }), credentials };
  }
  // `secret: process.env.UNSET` is a mistake, and must not fall back to another provider's secret.
  const secret = 'secret' in options ? options.secret : secretsInEnvironment();
  if (typeof secret === 'function') {
    const credentials = { prints: [printOf(String(secret))], areFixed: false };
    return { keyring: resolving(secret, settings), credentials };
  }
  try {
    const fixed = { keys: keysOf(scheme, secret) };
    const credentials = { prints: secretsOf(secret).map(printOf), areFixed: true };
    return { keyring: () => fixed, credentials };
  } catch (error) {
    // An app may have several receivers, and a framework's stack trace shows none of its lines.
    if (error instanceof WebhookError) error.message += ` The receiver's name is ${name}.`;
    throw error;
  }
}
