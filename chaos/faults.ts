import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS, type Rig } from './rig.js';

const killAll = ({ processes }: Rig) => Promise.all(processes.map((it) => it.restart()));

const kill = (_rig: Rig, victim) => victim.restart();

async function freeze(_rig: Rig, victim) {
  victim.freeze();
  await sleep(2 * LEASE_MS);
  victim.thaw();
}

async function cut(rig: Rig, victim) {
  if (!rig.database.cut) return kill(rig, victim);
  for (let count = 0; count < 3; count++) {
    rig.database.cut();
    await sleep(150);
  }
}

/** SQLite's nearest equal is the death of every process that has the file open. */
const restart = (rig: Rig) => rig.database.restart?.() ?? killAll(rig);

/** One round. */
export const FAULTS = [kill, freeze, cut, kill, restart];
