import { RATE_LIMIT, type Sent } from './events.js';

/** Less than the smallest object for each event, over the events that one process takes in a long run. */
const HEAP_GROWTH_BYTES = 2 * 2 ** 20;

/** One line of the journal that the processes share. */
export interface Entry {
  /**
   * - `effect`: one made outside a transaction.
   * - `step`, `stepped`: the step named in `detail` is running, or has been recorded.
   * - `start`: a rate-limited event started, at the time in `detail`.
   * - `cut`: the attempt was found to have lost its lease.
   * - `again`: a `write` or `added` event is on an attempt other than its first.
   */
  what: 'effect' | 'step' | 'stepped' | 'start' | 'cut' | 'again';
  id: string;
  attempt: number;
  detail?: string;
}

/** How many acknowledged bodies the store gave back, byte for byte or otherwise. */
export interface Payloads {
  intact: number;
  /** The event is there, without its payload. */
  dropped: number;
  /** The bytes differ, or the event is not there. */
  damaged: number;
  keptBytes: number;
  /** Absent on a store that keeps every payload. */
  maxKeptBytes?: number;
}

export interface Evidence {
  journal: Entry[];
  /** The ids of the effects made in transactions, in order. */
  committed: string[];
  /** Bytes in use after a full collection, in one process at rest, after each round. */
  heap: number[];
  drained: boolean;
  payloads?: Payloads;
}

/**
 * Without a transaction, nothing can stop a frozen process from making its effect when it thaws.
 * Such an effect comes after its attempt was cut, and counts as a repeat but never as a last value.
 */
function notedEffects(journal: Entry[]) {
  const cut = new Set<string>();
  const effects: { id: string; late: boolean }[] = [];
  for (const { what, id, attempt } of journal) {
    if (what === 'cut') cut.add(`${id} ${attempt}`);
    if (what === 'effect') effects.push({ id, late: cut.has(`${id} ${attempt}`) });
  }
  return effects;
}

/** Order goes by each event's first effect. A key's events are all noted or all committed. */
function auditEffects(acknowledged: Sent[], { journal, committed }: Evidence) {
  const sent = new Map(acknowledged.map((event) => [event.id, event]));
  const noted = notedEffects(journal);
  const handled = new Set<string>();
  const last = new Map<string, number>();
  const disordered = new Set<string>();
  const effects = [...noted, ...committed.map((id) => ({ id, late: false }))];
  for (const [index, { id, late }] of effects.entries()) {
    const event = sent.get(id);
    if (!event) throw new Error(`${id} had an effect, but was never acknowledged`);
    if (event.type === 'latest' ? late : handled.has(id)) continue;
    handled.add(id);
    // A Redis failover can forget a version that ran but was not yet acknowledged. A lower one may
    // then run before it is sent again, so there only the last value is judged.
    const mayFall = event.type === 'latest' && index < noted.length;
    if (event.turn < (last.get(event.key) ?? 0) && !mayFall) disordered.add(event.key);
    last.set(event.key, event.turn);
  }

  const unhandled = acknowledged.filter(({ id }) => !handled.has(id));
  const versioned = acknowledged.filter(({ type }) => type === 'latest');
  const stale = versioned.filter(({ key, turn }) => turn > (last.get(key) ?? -1));
  // Equal versions all run, so only a higher one excuses an event.
  const superseded = unhandled.filter((it) => it.type === 'latest' && it.turn < last.get(it.key));
  return {
    acknowledged: sent.size,
    lost: unhandled.length - superseded.length,
    disordered: disordered.size,
    stale: versioned.length > 0 ? new Set(stale.map(({ key }) => key)).size : undefined,
    committed: committed.length,
    repeated: committed.length - new Set(committed).size,
    repeatedOutside: noted.length - new Set(noted.map(({ id }) => id)).size,
  };
}

/** A run by an earlier attempt than the one that recorded the step is the one that was cut short. */
function auditSteps(acknowledged: Sent[], journal: Entry[]) {
  if (!acknowledged.some(({ type }) => type === 'steps')) return {};
  const recordedBy = new Map<string, number>();
  let stepsRerun = 0;
  for (const { what, id, attempt, detail } of journal) {
    if (what !== 'step' && what !== 'stepped') continue;
    const step = `${id} ${detail}`;
    if (what === 'step' && attempt >= recordedBy.get(step)) stepsRerun++;
    if (what === 'stepped' && !recordedBy.has(step)) recordedBy.set(step, attempt);
  }
  return { steps: recordedBy.size, stepsRerun };
}

/** The most starts in any window. */
function busiestWindow(journal: Entry[]) {
  const starts = journal.filter(({ what }) => what === 'start').map(({ detail }) => Number(detail));
  starts.sort((a, b) => a - b);
  let [first, most] = [0, 0];
  for (const [index, at] of starts.entries()) {
    while (at - starts[first] >= RATE_LIMIT.windowMs) first++;
    most = Math.max(most, index - first + 1);
  }
  return most;
}

/** Compares what was acknowledged with what the processes did. What was not tried is `undefined`. */
export function audit(acknowledged: Sent[], evidence: Evidence) {
  const { journal, heap, drained, payloads } = evidence;
  const limited = acknowledged.some(({ type }) => type === 'limited');
  return {
    ...auditEffects(acknowledged, evidence),
    ...auditSteps(acknowledged, journal),
    busiest: limited ? busiestWindow(journal) : undefined,
    heap: heap.length > 0 ? { from: heap[0], to: heap.at(-1) } : undefined,
    reruns: journal.filter(({ what }) => what === 'cut').length,
    attemptsAfterFirst: journal.filter(({ what }) => what === 'again').length,
    payloads,
    drained,
  };
}

/** Payloads may go only to keep within the bound, which then stays all but full. */
function payloadViolations({ dropped, damaged, keptBytes, maxKeptBytes = Infinity }: Payloads) {
  return [
    damaged > 0 && 'payloads damaged',
    dropped > 0 && keptBytes < 0.99 * maxKeptBytes && 'payloads dropped',
    keptBytes > maxKeptBytes && 'too much kept',
  ];
}

/**
 * What the findings break of the product's promises, or leave unproved. In a run that is `calm` nothing
 * crashes, so no event needs a second attempt.
 */
export function violations(found: ReturnType<typeof audit>, { calm = false } = {}) {
  const { limit } = RATE_LIMIT;
  return [
    found.lost > 0 && 'events lost',
    found.disordered > 0 && 'keys out of order',
    found.stale > 0 && 'stale values',
    found.repeated > 0 && 'effects repeated',
    found.stepsRerun > 0 && 'finished steps rerun',
    found.steps === 0 && 'no step finished',
    // The promise is the limit, give or take one.
    found.busiest > limit + 1 && 'rate limit exceeded',
    found.busiest < limit - 1 && 'rate limit never reached',
    found.heap?.to - found.heap?.from > HEAP_GROWTH_BYTES && 'heap grew',
    !found.drained && 'never drained',
    ...(found.payloads ? payloadViolations(found.payloads) : []),
    calm && found.attemptsAfterFirst > 0 && 'attempts wasted',
    !calm && found.reruns === 0 && 'no fault met a running event',
  ].filter(Boolean);
}
