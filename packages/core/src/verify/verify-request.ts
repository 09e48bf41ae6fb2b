import type { WebhookError } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import { parseJson, stringifyJson } from '../base/json.js';
import { SCHEMES } from './schemes/registry.js';
import type { Identity, Scheme, SchemeRequest, SigningTime } from './schemes/scheme.js';
import { sha256Hex } from './schemes/shared/digest.js';
import { usableId, usableType } from './schemes/shared/fields.js';
import { hasHeader, missing } from './schemes/shared/reading.js';
import { checkWindow } from './window.js';

export interface Verifier {
  scheme: Scheme;
  toleranceSeconds: number;
  now: () => number;
}

export interface Identified {
  event: WebhookEvent;
  /** All that the scheme said of it. */
  identity: Identity;
}

export interface Verified extends Identified {
  /** False where the payload is not the body's JSON, as with a form. */
  bodyIsPayload: boolean;
}

type RequestHeaders = SchemeRequest['headers'];

// GitHub and Meta send a SHA-1 signature beside the one that is checked.
const SHA1_HEADER = 'x-hub-signature';

/** Whether the body is worth reading. It always is if the signature is in there. */
export function hasSignature({ signatureHeaders }: Scheme, headers: RequestHeaders): boolean {
  return signatureHeaders.length === 0 || signatureHeaders.some((name) => hasHeader(headers, name));
}

function otherSchemeHint(scheme: Scheme, headers: RequestHeaders): string {
  const names = Object.values(SCHEMES)
    .filter((other) => other !== scheme && other.signatureHeaders.length > 0)
    .filter((other) => hasSignature(other, headers))
    .map((other) => `'${other.name}'`);
  if (names.length > 0) return ` It is signed like scheme: ${names.join(' or ')}.`;
  return hasHeader(headers, SHA1_HEADER) ? ` The SHA-1 header, ${SHA1_HEADER}, is not read.` : '';
}

export function missingSignature(scheme: Scheme, headers: RequestHeaders): WebhookError {
  const wanted = scheme.signatureHeaders.join(' or ');
  return missing(`The request has no ${wanted} header.${otherSchemeHint(scheme, headers)}`);
}

/** Checks the signature, then the window, and only then builds the payload. */
export function verifyRequest(
  verifier: Verifier,
  keys: readonly unknown[],
  request: SchemeRequest,
): Verified {
  const { scheme } = verifier;
  if (!hasSignature(scheme, request.headers)) throw missingSignature(scheme, request.headers);
  return eventOf(verifier, request, scheme.verify(request, keys) as SigningTime | undefined);
}

/** As `verifyRequest`, for a scheme that finds its own keys. */
export async function verifyKeyless(verifier: Verifier, request: SchemeRequest): Promise<Verified> {
  const { scheme, toleranceSeconds, now } = verifier;
  if (!hasSignature(scheme, request.headers)) throw missingSignature(scheme, request.headers);
  const time = await scheme.verify(request, [], { now: now(), toleranceSeconds });
  return eventOf(verifier, request, time);
}

function eventOf(
  { scheme, toleranceSeconds, now: clock }: Verifier,
  request: SchemeRequest,
  time: SigningTime | undefined,
): Verified {
  const { headers, body } = request;
  const now = clock();
  const signedAt =
    time === undefined ? undefined : checkWindow(time, now, toleranceSeconds, scheme.graceSeconds);

  const parsed = scheme.parse?.(request);
  const bodyIsPayload = parsed === undefined;
  const payload = bodyIsPayload ? parseJson(body) : parsed;
  const identity = scheme.identify(payload, request);
  const event: WebhookEvent = {
    id: usableId(identity.id) ?? sha256Hex(body),
    type: usableType(identity.type) ?? '',
    payload,
    rawBody: body,
    headers: eventHeaders(scheme, headers),
    receivedAt: new Date(now),
  };
  if (signedAt) event.signedAt = signedAt;
  return { event, identity, bodyIsPayload };
}

/** One event for each item of a batch, or `undefined` if this payload is not one. */
export function splitEvent(
  scheme: Scheme,
  event: WebhookEvent,
  request: SchemeRequest,
): Identified[] | undefined {
  let hash: string | undefined;
  return scheme.split?.(event.payload, request)?.map(({ payload, ...identity }, index) => ({
    identity,
    event: {
      ...event,
      id: usableId(identity.id) ?? `${(hash ??= sha256Hex(request.body))}:${index}`,
      type: usableType(identity.type) ?? '',
      payload,
      rawBody: Buffer.from(stringifyJson(payload)),
    },
  }));
}

/** The finer kind within an event's type, where its scheme has one. */
export function actionOf(scheme: Scheme, { payload }: WebhookEvent): string | undefined {
  return usableType(scheme.action?.(payload));
}

/** Signatures that no scheme lists: GitHub's and Meta's SHA-1, and Adyen's optional header. */
const OTHER_SIGNATURES = ['x-hub-signature', 'hmacsignature'];

// Providers and gateways name their credentials as they please, so these go by the usual words.
// A bare "key" is not one of them: `idempotency-key` and `x-event-key` are no secrets.
const CREDENTIAL_NAME = new RegExp(
  [
    'authorization|authentication|(^|[-_])auth$',
    'secret|passw(or)?d|passphrase|credential|cookie|session[-_]?(id|key)?$',
    '(?<!idempotency[-_]?)token($|[-_])|jwt|oidc|assertion|protection-bypass|^x-vercel-sc-headers$',
    '(api|access|admin|app|application|auth|client|functions|license|master|private|service|signing|subscription|webhook)[-_]?key',
  ].join('|'),
);
const CREDENTIAL_VALUE = /^(bearer [\w.~+/-]{8,}|basic [a-z\d+/]{12,})=*$/i;

/** The headers that an event may keep, and so a store, a log or a page: none that proves anything. */
function eventHeaders(
  { signatureHeaders }: Scheme,
  headers: SchemeRequest['headers'],
): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const name of Object.keys(headers)) {
    const value = headers[name];
    if (value === undefined || signatureHeaders.includes(name)) continue;
    if (OTHER_SIGNATURES.includes(name) || CREDENTIAL_NAME.test(name)) continue;
    const text = Array.isArray(value) ? value.join(', ') : value;
    if (!CREDENTIAL_VALUE.test(text)) kept[name] = text;
  }
  return kept;
}
