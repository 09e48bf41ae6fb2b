import { setTimeout as sleep } from 'node:timers/promises';
import { sign } from 'tmailr-webhook';
import type { Rig } from './rig.js';
import { storm, type Size } from './storm.js';

const TIMEOUT_MS = 2500;

async function untilAcknowledged({ processes, secret }: Rig, event: object, over: AbortSignal) {
  for (;;) {
    over.throwIfAborted();
    const { url } = processes[Math.floor(Math.random() * processes.length)];
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const acknowledged = await fetch(url, {
      method: 'POST',
      signal,
      ...sign({ secret, body: event }),
    })
      .then((answer) => answer.text().then(() => answer.ok))
      .catch(() => false);
    if (acknowledged) return;
    await sleep(50);
  }
}

/**
 * Starts three receivers and plays their sender, which retries until it gets a 2xx. A fifth of the
 * events are sent twice: half of those at the same moment, and half after the first answer.
 */
export async function deliverTo(script: string, rig: Rig, size: Size) {
  await Promise.all([1, 2, 3].map(() => rig.start(script)));
  return storm(rig, size, async (event, over) => {
    const send = () => untilAcknowledged(rig, event, over);
    const tenth = event.turn % 10;
    await Promise.all([send(), tenth === 0 && send()]);
    if (tenth === 5) await send();
  });
}
