import { setMaxListeners } from 'node:events';
import type { SignedMessage } from '@tmailr-webhook/core';
import { field, tryParseJson } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import { readEventLines } from '../capture/event-lines.js';
import { examples } from '../io/options.js';
import { duration, markFailed, note, plural, print, printJson, printTable } from '../io/output.js';
import { integer, rate } from '../io/values.js';
import { paced, progress, Tally } from '../wire/load.js';
import { adviceOn, addEndpointOptions, endpointAt, type EndpointFlags } from '../wire/endpoint.js';
import { type EventFlags, eventSource, newId, resent, withId } from '../wire/events.js';
import { isRefusal, isSuccess, type Reply, summary } from '../wire/post.js';
import { signed, type Signer, type Unsigned } from '../wire/signer.js';
import { staleTime, tampered } from '../wire/spoil.js';

interface Flags extends EndpointFlags, EventFlags {
  id?: string;
  events?: string;
  newIds?: boolean;
  duplicate?: boolean;
  stale?: boolean;
  tamper?: boolean;
  count: number;
  rate?: number;
  concurrency?: number;
  tolerance: number;
}

const CONCURRENCY = 16;

function checkFlags(
  { stale, id, count, events, newIds }: Flags,
  { scheme, signsTime }: Signer,
): void {
  if (stale && !signsTime) {
    throw new Error(`--stale needs a scheme with a timestamp, and ${scheme.name} has none.`);
  }
  if (id !== undefined && count > 1) {
    throw new Error('--id names one event, and --count makes many. Use one of them.');
  }
  if (newIds && events === undefined) throw new Error('--new-ids goes with --events.');
}

interface Plan {
  count: number;
  concurrency: number;
  eventAt(index: number): Unsigned;
}

async function planOf(flags: Flags): Promise<Plan> {
  const { scheme, count, id } = flags;
  if (flags.events === undefined) {
    const source = await eventSource(flags);
    const asGiven = count === 1 && id === undefined ? source.asGiven : undefined;
    const eventAt = () => asGiven ?? source.unique(id);
    return { count, concurrency: flags.concurrency ?? CONCURRENCY, eventAt };
  }
  const events = (await readEventLines(flags.events)).map((stored) => {
    const event = resent(scheme, stored);
    return flags.newIds ? withId(scheme, event, newId()) : event;
  });
  // One at a time, so that they arrive in the file's order.
  const eventAt = (index: number) => events[index] as Unsigned;
  return { count: events.length, concurrency: flags.concurrency ?? 1, eventAt };
}

/** What a receiver of ours says that it did with an event. */
const outcomeOf = ({ text }: Reply) => field(tryParseJson(Buffer.from(text)), 'status');

function messageFor(signer: Signer, event: Unsigned, flags: Flags): SignedMessage {
  const now = flags.stale ? staleTime(flags.scheme, flags.tolerance) : undefined;
  const message = signed(signer, event, now);
  return flags.tamper ? tampered(signer, message) : message;
}

function printTally(tally: Tally, ms: number): void {
  const perSecond = ((tally.requests * 1000) / ms).toFixed(1);
  print(`${plural(tally.requests, 'request')} in ${duration(ms)}, ${perSecond} a second`);
  const counts = Object.entries(tally.statuses).map(([name, count]) => [name, String(count)]);
  const times = Object.entries({ ...tally.latency() }).map(
    ([name, ms]) => `${name} ${duration(ms)}`,
  );
  printTable(times.length > 0 ? [...counts, ['latency', times.join(', ')]] : counts, '  ');
}

async function send(url: string, flags: Flags): Promise<void> {
  const { json } = flags;
  const endpoint = await endpointAt(url, flags);
  const { signer } = endpoint;
  checkFlags(flags, signer);
  const plan = await planOf(flags);
  const { count } = plan;
  const spoilt = flags.stale || flags.tamper;

  const stop = new AbortController();
  setMaxListeners(plan.concurrency, stop.signal);
  process.once('SIGINT', () => stop.abort());
  const tally = new Tally();
  const bar = progress(json ? 1 : count);
  const answers: string[] = [];
  let ignored = 0;
  let duplicates = 0;
  let wrong: Reply | undefined;
  const startedAt = performance.now();

  await paced({ ...plan, rate: flags.rate, signal: stop.signal }, async (index) => {
    const event = plan.eventAt(index);
    for (let copy = flags.duplicate ? 2 : 1; copy > 0; copy--) {
      const reply = await endpoint.post(messageFor(signer, event, flags));
      tally.add(reply);
      const outcome = outcomeOf(reply);
      if (outcome === 'ignored') ignored++;
      if (outcome === 'duplicate') duplicates++;
      if (count === 1) answers.push(summary(reply, signer.secret));
      if (!(spoilt ? isRefusal(reply) : isSuccess(reply))) wrong ??= reply;
    }
    bar.advance();
  }).finally(() => bar.clear());

  const ms = performance.now() - startedAt;
  const ok = !wrong && !stop.signal.aborted;
  if (json) {
    const { requests, statuses } = tally;
    const latencyMs = tally.latency();
    const durationMs = Math.round(ms);
    printJson({ ok, requests, statuses, ignored, duplicates, durationMs, latencyMs, answers });
  } else {
    for (const answer of answers) print(answer);
    printTally(tally, ms);
  }
  if (ignored > 0) {
    note(
      `The endpoint ignored ${plural(ignored, 'event')}, and ran no handler: it has none for that type. Compare the type with its \`handlers\` and \`events\`.`,
    );
  }
  if (duplicates > 0 && flags.events !== undefined && !flags.duplicate) {
    note(
      `The endpoint already had ${plural(duplicates, 'event')}. Add --new-ids to run them again.`,
    );
  }
  if (!ok) markFailed();
  if (!wrong) return;
  const got = summary(wrong, signer.secret);
  if (spoilt) note(`error: A stale or tampered event should get a 4xx, and got ${got}`);
  else note(`error: An event was not accepted (${got}). ${adviceOn(wrong, signer)}`);
}

export function addSend(program: Command): void {
  const command = program
    .command('send')
    .description('send signed events to your endpoint: one, a faulty one, or a load test')
    .option('--file <file>', 'the body to send; - is standard input')
    .option('--type <type>', 'make up an event of this type')
    .option('--id <id>', "the event's id (default: the file's own, or a new one)")
    .addOption(
      new Option(
        '--events <file>',
        'the events that `events export` wrote; - is standard input',
      ).conflicts(['file', 'type', 'id', 'count']),
    )
    .option('--new-ids', 'with --events, give each a new id so that it is no duplicate')
    .option('--duplicate', 'send each event twice')
    .option('--stale', 'sign with a timestamp that is too old')
    .option('--tamper', 'change the body after signing')
    .option('--count <n>', 'how many events, each with its own id', integer(1, 10_000_000), 1)
    .option('--rate <r>', 'events a second (default: as fast as they are answered)', rate)
    .option(
      '--concurrency <n>',
      `the most requests open at once (default: ${CONCURRENCY}, or 1 with --events)`,
      integer(1, 1000),
    )
    .addHelpText(
      'after',
      examples(
        'send http://localhost:3000/webhooks --type message.received',
        'send http://localhost:3000/webhooks --file event.json --duplicate',
        'send http://localhost:3000/webhooks --events events.jsonl --new-ids',
        'send http://localhost:3000/webhooks --count 5000 --rate 500',
      ),
    )
    .action(send);
  addEndpointOptions(command);
}
