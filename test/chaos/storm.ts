import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../support/wait.js';
import { type Kind, RATE_LIMIT, type Sent, streamOf } from './events.js';
import type { Rig } from './rig.js';

/** The events after a fault strikes are let go in this many steps, so that they outlast its start. */
const SLOW_STEPS = 20;
const STEP_MS = 50;

export interface Plan {
  events: number;
  /** One stream of events for each entry, all sent at once. */
  streams: Kind[];
  /** Dealt before the first round. */
  upgrade?: (rig: Rig) => Promise<unknown>;
  /** Whether only basic events are sent until the upgrade is over. */
  basic?: boolean;
  /** One round. */
  faults: ((rig: Rig, round: number) => Promise<unknown>)[];
  rounds: number;
  /** Whether each fault meets a backlog of rate-limited events. */
  limited: boolean;
  /** Whether to weigh a process's heap after each round. */
  heap?: boolean;
}

/**
 * Sends every event while dealing the faults, and gives those that were acknowledged. `send`
 * resolves on an acknowledgement, and only then is the stream's next event sent. Each fault has its
 * own share of the events and strikes halfway through it, so it meets traffic on any machine.
 */
export async function storm(
  rig: Rig,
  { events, streams, upgrade, basic = false, faults, rounds, limited, heap }: Plan,
  send: (event: Sent, signal: AbortSignal) => Promise<unknown>,
) {
  const deals = Array.from({ length: rounds }, (_, round) =>
    faults.map((fault) => ({ fault, round })),
  ).flat();
  if (upgrade) deals.unshift({ fault: upgrade, round: 0 });
  const share = Math.floor(events / deals.length);
  const burst = Math.max(2 * RATE_LIMIT.limit, Math.floor(share / 200));

  const acknowledged: Sent[] = [];
  const over = new AbortController();
  let allowed = 0;
  let begun = 0;
  let more = gate();

  async function deliver(event: Sent) {
    await send(event, over.signal);
    acknowledged.push(event);
  }

  async function sendStream(kind: Kind, index: number) {
    const next = streamOf(`s${index}`, kind);
    for (;;) {
      while (begun >= allowed) await more.opened;
      begun++;
      await deliver(next(basic));
    }
  }

  function allow(count: number) {
    allowed = count;
    more.open();
    more = gate();
  }

  /** These go beside the streams, and have no order. They reject only when the run is over. */
  function sendLimited(count: number) {
    if (basic || !limited) return;
    for (const end = allowed + count; allowed < end; allowed++) {
      const id = `limited.${begun++}`;
      deliver({ id, type: 'limited', key: id, turn: 0 }).catch(() => {});
    }
  }

  /** Each step has an event that must wait in the store, where a failover could lose it. */
  async function allowSlowly(count: number) {
    for (let steps = SLOW_STEPS; steps > 0; steps--) {
      sendLimited(1);
      allow(allowed + Math.floor((count - allowed) / steps));
      await sleep(STEP_MS);
    }
  }

  const reach = (count: number) => rig.whileFalling(() => count - acknowledged.length);

  async function deal() {
    for (const [turn, { fault, round }] of deals.entries()) {
      const half = Math.floor((turn + 0.5) * share);
      const end = turn + 1 < deals.length ? (turn + 1) * share : events;
      allow(half);
      await reach(half - burst);
      sendLimited(burst);
      await reach(half);
      await Promise.all([fault(rig, round), allowSlowly(end)]);
      basic = false;
      rig.log(`${acknowledged.length} acknowledged, after ${fault.name}`);
      if (heap && deals[turn + 1]?.round !== round) await reach(end).then(rig.weighHeap);
    }
    await reach(events);
  }

  await Promise.race([deal(), ...streams.map(sendStream)]).finally(() => over.abort());
  return acknowledged;
}
