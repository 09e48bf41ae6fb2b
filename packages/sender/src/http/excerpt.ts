// An endpoint's answer is kept in the delivery's history, and some endpoints echo the request. So any part
// of the answer that repeats a secret, a signature or a token of that request is redacted first.
import { unescape } from 'node:querystring';
import type { Request } from './request.js';
import { basicToken } from './address.js';

const MAX_LENGTH = 1024;
/** Any substring of a secret that is this long is hidden, which catches one that was cut short or escaped. */
const RUN = 8;
/** A shorter value, like the 2 of `?v=2`, is no token, and would match anywhere. */
const MIN_TOKEN_LENGTH = 4;
/** Chat and automation services put a token in the path. A shorter part of one is a word. */
const PATH_TOKEN = /[^/]{20,}/g;
const WORDS = /^[A-Z]?[a-z]{1,15}([ ._-][A-Z]?[a-z]{1,15})*$/;
const CREDENTIAL = /token|key|secret|pass|pwd|auth|sig|code|pin|cred|session|^.$/i;
const NEVER_SECRET = ['content-type', 'accept', 'user-agent'];

/** Whatever in a query is named like a credential, or does not read as ordinary words. */
function queryTokens({ search }: URL): string[] {
  return (search.match(/[^?&]+/g) ?? []).flatMap((pair) => {
    const [name = '', ...rest] = pair.split('=');
    const sent = rest.join('=');
    if (sent === '') return name;
    const value = unescape(sent.replaceAll('+', ' '));
    return CREDENTIAL.test(name) || !WORDS.test(value) ? [sent, value] : [];
  });
}

/** The texts of a request that must reach no record, even if the endpoint repeats them. */
function confidentialIn({ url, secrets, ownHeaders }: Request): string[] {
  const login = [url.username, url.password, basicToken(url) ?? ''].filter(Boolean);
  const headerTokens = ownHeaders.flatMap(([name, value]) =>
    NEVER_SECRET.includes(name) ? [] : [value, value.replace(/^(Bearer|Basic|Token) +/i, '')],
  );
  const tokens = [...(url.pathname.match(PATH_TOKEN) ?? []), ...queryTokens(url), ...headerTokens];
  return [
    ...secrets.map(String),
    ...login,
    ...login.map(unescape),
    ...tokens.filter(({ length }) => length >= MIN_TOKEN_LENGTH),
  ];
}

/** The ranges of `text` that repeat parts of `secret`, among those that begin in its first `length` characters. */
function stretchesOf(secret: string, text: string, length: number): [number, number][] {
  const run = Math.min(secret.length, RUN);
  const stretches: [number, number][] = [];
  for (let at = 0; run > 0 && at < length && at + run <= text.length; at++) {
    if (!secret.includes(text.slice(at, at + run).toLowerCase())) continue;
    const last = stretches.at(-1);
    if (last && at <= last[1]) last[1] = at + run;
    else stretches.push([at, at + run]);
  }
  return stretches;
}

/** Whether `found` is one plain word of a longer secret, as "production" is of `billing-production`. It may show. */
const isWordOf = (secret: string, found: string): boolean =>
  found !== secret && /^[a-z]+$/.test(found) && secret.split(/[^a-z\d]/).includes(found);

/** The start of an endpoint's text, with `[redacted]` for what it repeats of a request's secrets. */
export function excerpt(text: string, request: Request): string {
  if (text === '') return text;
  const length = Math.min(text.length, MAX_LENGTH);
  let hidden: Uint8Array | undefined;

  for (const secret of confidentialIn(request).map((it) => it.toLowerCase())) {
    for (const [from, to] of stretchesOf(secret, text, length)) {
      if (isWordOf(secret, text.slice(from, to).toLowerCase())) continue;
      (hidden ??= new Uint8Array(length)).fill(1, from, to);
    }
  }
  if (!hidden) return text.slice(0, length);

  let shown = '';
  for (let at = 0; at < length; at++) {
    if (!hidden[at]) shown += text.charAt(at);
    else if (!hidden[at - 1]) shown += '[redacted]';
  }
  return shown;
}
