import type { Sent } from './storm.js';

/**
 * Compares what was acknowledged with the ids of the effects, in the order that they were made.
 * Order goes by each event's first effect: a later one is counted as a repeat.
 */
export function audit(acknowledged: Sent[], effects: string[]) {
  const sent = new Map(acknowledged.map((event) => [event.id, event]));
  const handled = new Set(effects);
  const latest = new Map<string, number>();
  const disordered = new Set<string>();
  for (const id of handled) {
    const event = sent.get(id);
    if (!event) throw new Error(`${id} had an effect, but was never acknowledged`);
    if (event.turn < (latest.get(event.key) ?? 0)) disordered.add(event.key);
    latest.set(event.key, event.turn);
  }
  return {
    acknowledged: sent.size,
    lost: sent.size - handled.size,
    disordered: disordered.size,
    repeated: effects.length - handled.size,
  };
}

export type Findings = ReturnType<typeof audit> & {
  transactional: boolean;
  drained: boolean;
  /** Attempts that a fault cut short. */
  reruns: number;
};

/** What the findings break of the product's promises. */
export function violations({
  lost,
  disordered,
  repeated,
  transactional,
  drained,
  reruns,
}: Findings) {
  return [
    lost > 0 && 'events lost',
    disordered > 0 && 'keys out of order',
    transactional && repeated > 0 && 'effects repeated',
    !drained && 'never drained',
    reruns === 0 && 'no fault met a running event',
  ].filter(Boolean);
}
