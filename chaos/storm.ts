import { until } from '../test/support/wait.js';
import { FAULTS } from './faults.js';
import type { Rig } from './rig.js';

const KEYS = 50;
const STUCK_MS = 90_000;

export interface Size {
  events: number;
  /** How many times each fault is dealt. */
  rounds: number;
}

export interface Sent {
  id: string;
  type: string;
  key: string;
  /** Its place within its key. */
  turn: number;
}

/**
 * Sends every event while dealing the faults, and gives those that were acknowledged. `send`
 * resolves on an acknowledgement, and only then is the key's next event sent. Each fault has its
 * own share of the events and strikes halfway through it, so it meets traffic on any machine.
 */
export async function storm(
  rig: Rig,
  { events, rounds }: Size,
  send: (event: Sent, signal: AbortSignal) => Promise<unknown>,
) {
  const faults = Array.from({ length: rounds }, () => FAULTS).flat();
  const share = events / faults.length;
  const acknowledged: Sent[] = [];
  const over = new AbortController();
  let allowed = 0;
  let begun = 0;

  async function sendKey(first: number) {
    for (let index = first; index < events; index += KEYS) {
      while (begun >= allowed)
        await until(() => begun < allowed || over.signal.throwIfAborted(), Infinity);
      begun++;
      const event = {
        id: `evt_${index}`,
        type: 'chaos',
        key: `key_${first}`,
        turn: Math.floor(index / KEYS),
      };
      await send(event, over.signal);
      acknowledged.push(event);
    }
  }

  async function reach(count: number) {
    await until(() => rig.assertAlive() ?? acknowledged.length >= count, STUCK_MS);
  }

  async function deal() {
    for (const [turn, fault] of faults.entries()) {
      allowed = Math.ceil((turn + 1) * share);
      await reach((turn + 0.5) * share);
      await fault(rig, rig.processes[turn % rig.processes.length]);
    }
    await reach(events);
  }

  await Promise.all([deal(), ...Array.from({ length: KEYS }, (_, key) => sendKey(key))]).finally(
    () => over.abort(),
  );
  return acknowledged;
}
