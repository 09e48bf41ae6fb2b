import type { Scheme, SignedMessage } from '@tmailr-webhook/core';
import { tryParseJson } from '@tmailr-webhook/core/internal';
import { signed, type Signer, type Unsigned } from '../wire/signer.js';
import * as spoil from '../wire/spoil.js';

interface Context {
  signer: Signer;
  tolerance: number;
  /** The event that the `valid` probe sends. */
  first: Unsigned;
  /** An event that no other probe sends, so that deduplication cannot hide a fault. */
  event: Unsigned;
}

interface Made {
  message: SignedMessage;
  /** The same request with the signature that the endpoint should compute, and keep to itself. */
  right?: SignedMessage;
}

/** One request, and what a correct endpoint does with it. */
export interface Probe {
  name: string;
  title: string;
  expects: 'success' | 'refusal';
  /** It is skipped for a scheme that lacks this. */
  needs?: 'signsTime' | 'entries';
  /** Absent where it depends on the answer. */
  fix?: string;
  make(context: Context): Made;
}

/** The same values, written as no serialiser would write them. */
function respelt(body: Buffer): Buffer {
  const payload = tryParseJson(body);
  if (payload === undefined) return Buffer.from(body.toString().replaceAll('+', '%20'));
  const json = JSON.stringify(payload, null, '\t')
    .replaceAll('\n', ' \r\n ')
    .replaceAll('/', '\\/')
    .replace(/(?<=^[^"]*")\w/, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
  return Buffer.from(`${json}\n`);
}

/** A well-signed request, and what `spoilIt` makes of it. */
function spoilt(
  { signer, event }: Context,
  spoilIt: (scheme: Scheme, right: SignedMessage) => SignedMessage,
): Made {
  const right = signed(signer, event);
  return { message: spoilIt(signer.scheme, right), right };
}

/** A signed request whose signature entry, such as `v1=abc`, is replaced by those of `change`. */
function withEntries(context: Context, change: (entry: string) => string[]): Made {
  const { separator = ',', label = '' } = context.signer.profile.entries ?? {};
  const rewrite = (header: string) =>
    header
      .split(separator)
      .flatMap((entry) => (entry.startsWith(label) ? change(entry) : entry))
      .join(separator);
  return spoilt(context, (scheme, right) => spoil.withProof(scheme, right, rewrite));
}

const NEEDS_A_MATCH =
  'Answer 401 unless a signature of the known version matches. It is not enough that none is wrong.';

export const PROBES: Probe[] = [
  {
    name: 'valid',
    title: 'accepts a valid event',
    expects: 'success',
    make: ({ signer, first }) => ({ message: signed(signer, first) }),
  },
  {
    name: 'raw_body',
    title: 'accepts odd spacing and escapes',
    expects: 'success',
    fix: 'Verify the raw bytes of the body. Parsing, re-serialising or trimming it changes them.',
    make({ signer, event }) {
      const plain = signed(signer, event);
      const body = respelt(plain.body);
      if (signer.profile.covers !== 'bytes') return { message: { ...plain, body } };
      return { message: signed(signer, { ...event, body }) };
    },
  },
  {
    name: 'unsigned',
    title: 'refuses an unsigned event',
    expects: 'refusal',
    fix: 'Answer 401 when the signature is absent, before anything tries to read it.',
    make: (context) => spoilt(context, spoil.unsigned),
  },
  {
    name: 'tampered',
    title: 'refuses a tampered event',
    expects: 'refusal',
    fix: 'Compute the signature yourself, and answer 401 unless it equals the one that was sent.',
    make({ signer, event }) {
      const now = Date.now();
      const message = spoil.tampered(signer, signed(signer, event, now));
      return { message, right: signed(signer, { ...event, body: message.body }, now) };
    },
  },
  {
    name: 'stale',
    title: 'refuses a stale timestamp',
    expects: 'refusal',
    needs: 'signsTime',
    fix: 'Answer 401 when the signed time is older than your tolerance, or a captured request works for ever.',
    make: ({ signer, event, tolerance }) => ({
      message: signed(signer, event, spoil.staleTime(signer.scheme, tolerance)),
    }),
  },
  {
    name: 'future',
    title: 'refuses a future timestamp',
    expects: 'refusal',
    needs: 'signsTime',
    fix: 'Hold the signed time to your tolerance in both directions, and answer 401 outside it.',
    make: ({ signer, event, tolerance }) => ({
      message: signed(signer, event, spoil.futureTime(tolerance)),
    }),
  },
  {
    name: 'wrong_length',
    title: 'refuses a wrong-length signature',
    expects: 'refusal',
    fix: "Compare the lengths first, and answer 401 if they differ. Node's timingSafeEqual throws, and a prefix is no match.",
    make: (context) => spoilt(context, spoil.cutShort),
  },
  {
    name: 'no_entry',
    title: 'refuses a header with no signature in it',
    expects: 'refusal',
    needs: 'entries',
    fix: NEEDS_A_MATCH,
    make: (context) => withEntries(context, () => []),
  },
  {
    name: 'other_version',
    title: 'refuses a header with only an unknown version',
    expects: 'refusal',
    needs: 'entries',
    fix: NEEDS_A_MATCH,
    make: (context) => withEntries(context, (entry) => [spoil.altered(entry).replace('1', '9')]),
  },
  {
    name: 'several',
    title: 'accepts one right signature among several',
    expects: 'success',
    needs: 'entries',
    fix: 'Try every signature in the header, not the first or the last. A provider signs with each of its secrets during a rotation.',
    make(context) {
      const among = (entry: string) => [spoil.altered(entry), entry, spoil.altered(entry)];
      return { message: withEntries(context, among).message };
    },
  },
  {
    name: 'duplicate',
    title: 'acknowledges a duplicate',
    expects: 'success',
    fix: 'Answer 2xx to an id that you have handled, and do nothing. Any other answer brings another retry.',
    make: ({ signer, first }) => ({ message: signed(signer, first) }),
  },
];
