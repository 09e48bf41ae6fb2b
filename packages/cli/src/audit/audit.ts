// What `check` does: sends each probe to the endpoint and judges its status, then judges all the answers
// together for their speed and for leaks.
import { duration, shortened } from '../io/output.js';
import { spellingsOf } from '../io/secret.js';
import { adviceOn, type Endpoint } from '../wire/endpoint.js';
import type { EventSource } from '../wire/events.js';
import { isRefusal, isSuccess, type Reply, summary } from '../wire/post.js';
import type { Signer } from '../wire/signer.js';
import { signatureOf } from '../wire/spoil.js';
import { type Probe, PROBES } from './probes.js';

export interface Result {
  name: string;
  title: string;
  result: 'pass' | 'fail' | 'skip';
  detail: string;
  fix?: string;
}

export interface Limits {
  tolerance: number;
  within: number;
}

interface Exchange {
  probe: Probe;
  reply: Reply;
  /** The right signature, if the request had a wrong one. It must not be in the answer. */
  signature?: string;
}

type Check = Pick<Result, 'name' | 'title' | 'fix'>;

const QUICK: Check = {
  name: 'quick',
  title: 'answers quickly',
  fix: 'Store the event, answer, and do the work afterwards. A provider that gives up waiting sends it again.',
};
const DISCREET: Check = {
  name: 'no_secret',
  title: 'echoes no secret',
  fix: 'Answer with a fixed message. Keep the secret and the expected signature out of it, and rotate a secret that was exposed.',
};

const LACKS = { signsTime: 'signs no timestamp', entries: 'sends one signature' };

/** Shorter than this, a secret may be in an answer by chance. */
const DISTINCT_LENGTH = 12;

function judged({ name, title, fix }: Check, passed: boolean, detail: string): Result {
  if (passed) return { name, title, result: 'pass', detail };
  return { name, title, result: 'fail', detail, fix };
}

function skipped({ name, title }: Check, detail: string): Result {
  return { name, title, result: 'skip', detail };
}

function judge({ probe, reply }: Exchange, signer: Signer): Result {
  const passed = probe.expects === 'success' ? isSuccess(reply) : isRefusal(reply);
  const fix = (reply.status !== 429 && probe.fix) || adviceOn(reply, signer);
  // An answer's text is shown for the valid event alone, where it cannot give a signature away.
  const quoted = reply.status === undefined || probe.name === 'valid';
  const detail = quoted ? shortened(summary(reply, signer.secret), 80) : String(reply.status);
  return judged({ ...probe, fix }, passed, detail);
}

function speed(exchanges: Exchange[], within: number): Result {
  const slowest = Math.max(...exchanges.map(({ reply }) => reply.ms));
  if (slowest <= within && exchanges.every(({ reply }) => reply.status === undefined)) {
    return skipped(QUICK, 'there was no answer');
  }
  return judged(
    QUICK,
    slowest <= within,
    `slowest ${duration(slowest)}, limit ${duration(within)}`,
  );
}

function discretion(exchanges: Exchange[], secret: string): Result {
  const answered = exchanges.filter(({ reply }) => reply.status !== undefined);
  if (answered.length === 0) return skipped(DISCREET, 'there was no answer');
  for (const { probe, reply, signature } of answered) {
    const text = [...reply.headers, reply.text].join('\n');
    const holds = (value: string) => spellingsOf(value).some((form) => text.includes(form));
    const where = `is in the answer to the ${probe.name} request`;
    const doubt = secret.length < DISTINCT_LENGTH ? ' (one this short may match by chance)' : '';
    if (holds(secret)) return judged(DISCREET, false, `the secret ${where}${doubt}`);
    if (signature && holds(signature)) {
      return judged(DISCREET, false, `the expected signature ${where}`);
    }
  }
  return judged(DISCREET, true, `${answered.length} searched`);
}

/** Sends one request at a time, at most one for each probe. */
export async function audit(
  endpoint: Endpoint,
  source: EventSource,
  { tolerance, within }: Limits,
): Promise<Result[]> {
  const { signer } = endpoint;
  const has = { signsTime: signer.signsTime, entries: signer.profile.entries };
  const first = source.unique();
  const exchanges: Exchange[] = [];
  const results: Result[] = [];

  for (const probe of PROBES) {
    if (probe.needs && !has[probe.needs]) {
      results.push(skipped(probe, `${signer.scheme.name} ${LACKS[probe.needs]}`));
    } else if (results[0]?.result === 'fail') {
      // An endpoint that refuses everything has not shown that it checks anything.
      results.push(skipped(probe, 'needs a valid event to be accepted'));
    } else {
      const { message, right } = probe.make({ signer, tolerance, first, event: source.unique() });
      const expected = right && signatureOf(signer.scheme, right);
      // A signature that is in the body is no leak when the endpoint echoes that body.
      const signature = expected && !message.body.includes(expected) ? expected : undefined;
      const exchange = { probe, signature, reply: await endpoint.post(message) };
      exchanges.push(exchange);
      results.push(judge(exchange, signer));
    }
  }
  return [...results, speed(exchanges, within), discretion(exchanges, signer.secret)];
}

/** What no answer can show, so that a pass is not taken for more than it is. */
export function unseenBy({ scheme, signsTime, profile: { covers } }: Signer): string[] {
  return [
    'whether an event is handled or safely stored before its 2xx',
    'whether a duplicate is handled only once, across processes and restarts',
    'whether a refused request was acted on all the same',
    'whether signatures are compared in constant time',
    'whether the secret stays out of your logs',
    'what happens when the secret is unset, or during its rotation',
    signsTime
      ? 'where the window ends: the times tried are 5 minutes outside it'
      : `whether an old request can be replayed: ${scheme.name} signs no timestamp`,
    ...(covers === 'nothing' ? [`whether a body was changed: ${scheme.name} signs none`] : []),
  ];
}
