import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../test/support/wait.js';
import { type Kind, type Sent, streamOf } from './events.js';
import type { Rig } from './rig.js';

/** The events after a fault strikes are let go in this many steps, so that they outlast its start. */
const SLOW_STEPS = 30;

export interface Plan {
  events: number;
  /** One stream of events for each entry, all sent at once. */
  streams: Kind[];
  /** Dealt before the first round. Until it is over, only basic events are sent. */
  upgrade?: (rig: Rig) => Promise<unknown>;
  /** One round. */
  faults: ((rig: Rig, round: number) => Promise<unknown>)[];
  rounds: number;
  /** Whether each fault meets a backlog of rate-limited events. */
  bursts: boolean;
  /** Whether to weigh a process's heap after each fault, from the second round on. */
  heap?: boolean;
}

/**
 * Sends every event while dealing the faults, and gives those that were acknowledged. `send`
 * resolves on an acknowledgement, and only then is the stream's next event sent. Each fault has its
 * own share of the events and strikes halfway through it, so it meets traffic on any machine.
 */
export async function storm(
  rig: Rig,
  { events, streams, upgrade, faults, rounds, bursts, heap }: Plan,
  send: (event: Sent, signal: AbortSignal) => Promise<unknown>,
) {
  const deals = Array.from({ length: rounds }, (_, round) =>
    faults.map((fault) => ({ fault, round })),
  ).flat();
  if (upgrade) deals.unshift({ fault: upgrade, round: 0 });
  const share = Math.floor(events / deals.length);
  const burst = bursts ? Math.max(30, Math.floor(share / 200)) : 0;

  const acknowledged: Sent[] = [];
  const over = new AbortController();
  let basic = upgrade !== undefined;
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

  function sendBurst(turn: number) {
    const ids = Array.from({ length: burst }, (_, n) => `b${turn}.${n}`);
    begun += burst;
    allowed += burst;
    return Promise.all(ids.map((id) => deliver({ id, type: 'limited', key: id, turn: 0 })));
  }

  const reach = (count: number) => rig.whileFalling(() => count - acknowledged.length);

  async function allowSlowly(count: number) {
    for (let steps = SLOW_STEPS; steps > 0; steps--) {
      allow(allowed + Math.ceil((count - allowed) / steps));
      await sleep(50);
    }
  }

  async function deal() {
    for (const [turn, { fault, round }] of deals.entries()) {
      const half = Math.floor((turn + 0.5) * share);
      const end = turn + 1 < deals.length ? (turn + 1) * share : events;
      allow(half);
      await reach(half - burst);
      await Promise.all([
        basic || sendBurst(turn),
        reach(half).then(() => Promise.all([fault(rig, round), allowSlowly(end)])),
      ]);
      basic = false;
      if (heap && round > 0) await rig.weighHeap();
      rig.log(`${acknowledged.length} acknowledged, after ${fault.name}`);
    }
    await reach(events);
  }

  await Promise.race([deal(), ...streams.map(sendStream)]).finally(() => over.abort());
  return acknowledged;
}
