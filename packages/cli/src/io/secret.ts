// Reads the user's secret, and keeps it and other credentials out of what the command prints.
import { urlToHttpOptions } from 'node:url';
import type { Scheme } from '@tmailr-webhook/core';
import { isText } from '@tmailr-webhook/core/internal';
import { readInput, textOf } from './input.js';

export interface GivenSecret {
  /** Trimmed, and not empty. */
  secret: string;
  /** With the whitespace that it came with. */
  untrimmed: string;
  /** All that verify: during a rotation, the previous secret too. */
  accepted: string[];
}

/** What surrounds a secret that was copied from somewhere with more than its value. */
const WRAPPINGS: [form: RegExp, what: string][] = [
  // Base64 has `=` only at its end, and a secret of the user's choice is unlikely to begin as these do.
  [
    /^((export|set) +\w+=|\$env:|([A-Z][A-Z\d_]+|\w*[Ss]ecret) *=(?!=*$)|[A-Z]+_[A-Z\d_]*=$)/,
    'a NAME=value line, as from a .env file',
  ],
  [/^\w*secret\w*: /i, 'a NAME: value line'],
  [/^\{\s*".*\}$/s, 'JSON'],
  [/^["'“‘`].*["'”’`][,;]?$/s, 'quotation marks around the secret'],
  [/\p{Cf}/u, 'an invisible character'],
];

/** Refuses a secret with a wrapping. It would sign without an error, and every signature would be wrong. */
function checkBare(secret: string, label: string): void {
  const [, what] = WRAPPINGS.find(([form]) => form.test(secret)) ?? [];
  if (!what) return;
  throw new Error(
    `Found ${what} in ${label}. It must hold the secret alone. If all of that is the secret, give it in TMAILR_WEBHOOK_SECRET.`,
  );
}

/** Errors name the flag and not the file, in case the secret itself was given for its name. */
export async function readSecretFile(file: string, flag: string, asItIs = false): Promise<string> {
  const label = `the file given to ${flag}`;
  const text = textOf(await readInput(file, label), label);
  const secret = text.trim();
  if (secret === '') throw new Error(`There is no secret in ${label}: it is empty.`);
  if (/[\r\n]/.test(secret) && !secret.startsWith('-----BEGIN ')) {
    throw new Error(`There are several lines in ${label}. It must hold the secret alone.`);
  }
  if (!asItIs) checkBare(secret, label);
  return text;
}

/** `asItIs` leaves a mistake in the file for `verify --explain` to find. */
export async function readSecret(file: string | undefined, asItIs = false): Promise<GivenSecret> {
  const { TMAILR_WEBHOOK_SECRET: current, TMAILR_WEBHOOK_SECRET_PREVIOUS: previous } = process.env;
  const untrimmed =
    file === undefined ? current : await readSecretFile(file, '--secret-file', asItIs);
  if (!isText(untrimmed)) {
    throw new Error(
      'There is no secret. Set TMAILR_WEBHOOK_SECRET or pass --secret-file. `tmailr-webhook secret` makes one.',
    );
  }
  const secret = untrimmed.trim();
  const rotating = file === undefined && isText(previous);
  return { secret, untrimmed, accepted: rotating ? [secret, previous.trim()] : [secret] };
}

/** The secret to verify with, which is empty for a scheme that finds its own keys. */
export async function receiverSecret(
  scheme: Scheme,
  file?: string,
  asItIs = false,
): Promise<GivenSecret> {
  return scheme.key ? readSecret(file, asItIs) : { secret: '', untrimmed: '', accepted: [] };
}

/** Hides the user and password of any URL in a text, however badly the URL is formed. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/).*@/gs, '$1***@').replace(/(password=)[^&']*/gi, '$1***');
}

/** The ways in which an endpoint might write a secret into its answer. */
export function spellingsOf(secret: string): string[] {
  const bare = secret.replace(/^whsec_(?=.{8})/, '');
  const inJson = JSON.stringify(bare).slice(1, -1);
  return [secret, bare, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(bare)];
}

export function withoutSecrets(text: string, secrets: string[]): string {
  return secrets
    .filter(Boolean)
    .flatMap(spellingsOf)
    .reduce((rest, spelling) => rest.replaceAll(spelling, '***'), text);
}

/** The parts of an address that may be credentials, as a request sends them: its query and Basic token. */
export function credentialsIn(url: string): string[] {
  const parsed = new URL(url);
  const { auth } = urlToHttpOptions(parsed);
  return [parsed.search.slice(1), Buffer.from(auth ?? '').toString('base64')];
}
