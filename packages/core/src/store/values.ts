// Reading and changing the small JSON values that the processes of one name share.
import { WebhookError } from '../base/errors.js';
import type { Label, ValuesBackend } from './backend/index.js';

const MAX_TRIES = 20;
/** The most that a backend reads or swaps in one call. */
const MAX_KEYS = 500;

type Place = [scope: Label, set: Label];

/** @internal */
export const parseValue = <Value>(text: string | undefined): Value | undefined =>
  text === undefined ? undefined : (JSON.parse(text) as Value);

/** @internal What a key is to hold. With no `to`, it is deleted. */
export interface Update {
  to?: string;
  ttlMs?: number;
}

/** @internal One value, parsed. */
export async function readValue<Value>(
  store: ValuesBackend,
  [scope, set]: Place,
  key: Label,
): Promise<Value | undefined> {
  return parseValue((await store.read(scope, set, [key])).values.get(key));
}

/** @internal A whole set, parsed, and the time on the store's clock. */
export async function readSet<Value>(
  store: ValuesBackend,
  [scope, set]: Place,
): Promise<{ now: number; all: Value[] }> {
  const { now, values } = await store.read(scope, set);
  return { now, all: [...values.values()].map((text) => JSON.parse(text) as Value) };
}

/** @internal The time on the store's clock, which comes with any read, even of a key that is never set. */
export async function storeTime(store: ValuesBackend, scope: Label): Promise<number> {
  return (await store.read(scope, 'flags', ['now'])).now;
}

/**
 * @internal Changes shared values, each by compare-and-swap. `update` gets a key's value and
 * the store's time, and gives nothing to leave it alone. It is called again if another process got in
 * first, or if the reply to its own swap was lost, so applying it twice must do no harm.
 */
export async function updateValues(
  store: ValuesBackend,
  [scope, set]: Place,
  keys: Label[],
  update: (key: Label, value: string | undefined, now: number) => Update | undefined,
): Promise<void> {
  for (let start = 0; start < keys.length; start += MAX_KEYS) {
    let left = keys.slice(start, start + MAX_KEYS);
    for (let tries = 0; left.length > 0; tries++) {
      if (tries === MAX_TRIES) {
        throw new WebhookError('store_unavailable', `Other processes kept changing the ${set}.`);
      }
      const { now, values } = await store.read(scope, set, left);
      const swaps = left.flatMap((key) => {
        const from = values.get(key);
        const next = update(key, from, now);
        return next && next.to !== from ? { key, from, ...next } : [];
      });
      const applied = swaps.length > 0 ? await store.swap(scope, set, swaps) : [];
      left = swaps.filter((_, index) => !applied[index]).map(({ key }) => key);
    }
  }
}
