import type { Backlog } from '../observe/telemetry.js';
import type { EventLog } from './event-log.js';

export async function backlogOf(log: EventLog): Promise<Backlog> {
  const { pending, dead } = await log.counts();
  const [oldest] = (await log.list({ state: 'pending', oldestFirst: true, limit: 1 })).items;
  const oldestSeconds = oldest ? Math.max(0, Date.now() - oldest.receivedAt.getTime()) / 1000 : 0;
  return { pending, dead, oldestSeconds };
}
