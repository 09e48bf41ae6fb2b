import { invalidOptions } from '../../errors.js';
import type { Store } from '../contract.js';
import { storeOn } from '../store-on.js';
import { batchOperations } from './batches.js';
import { queueOperations } from './queue.js';
import { Space } from './space.js';

export interface MemoryStoreOptions {
  /** Events held at once, in any state. Default: 100,000. */
  maxEvents?: number;
  /** Their approximate size, payloads included. Default: 256 MiB. */
  maxBytes?: number;
}

function limit(name: string, value: number): number {
  if (value === Infinity || (Number.isInteger(value) && value > 0)) return value;
  throw invalidOptions(`memoryStore's ${name} must be a whole number above 0, or Infinity.`);
}

/**
 * A store for one process, lost when it exits. At a limit it forgets the oldest done ids. Full of
 * unfinished or dead events, it refuses new ones with `store_unavailable`.
 *
 * @example
 * tmailrWebhook({ store: memoryStore({ maxEvents: 1_000_000 }) });
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const { maxEvents = 100_000, maxBytes = 256 * 1024 * 1024 } = options;
  const space = new Space(limit('maxEvents', maxEvents), limit('maxBytes', maxBytes));
  return storeOn({ ...batchOperations(space), ...queueOperations(space) });
}
